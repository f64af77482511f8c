// -k with --all, with --out, or repeated.
import { basename, relative, resolve } from 'node:path';
import { URL } from '../hosts/kustomize/kustomization.js';
import { dependenciesOf } from '../hosts/kustomize/repository/dependencies.js';
import { checkEachHasBuilds, findBuilds, type FoundBuild } from '../hosts/kustomize/repository/find-builds.js';
import { wouldRead } from '../hosts/kustomize/repository/inputs.js';
import { FolderIndex } from '../hosts/kustomize/repository/folders.js';
import { runBuilds } from '../hosts/kustomize/repository/run-builds.js';
import { commonFolder, isWithin, realPathOf } from '../io/folder.js';
import { fail, type Report } from '../report/report.js';
import { plural } from '../report/wording.js';
import type { Arguments } from './arguments.js';
import { passOnMessages } from './build-messages.js';
import { requestOf } from './build.js';
import { inputsOfArguments } from './argument-inputs.js';
import type { Ending } from './deliver.js';
import { OutFolder } from './out-folder.js';
import { checkAssignmentsRead } from './plan-flags.js';
import { inBatch } from './batch.js';
import { print, STDOUT } from './streams.js';

/** Each build's file, by the build's path from the working directory if all lie there. */
function filesFor(builds: readonly FoundBuild[], directories: readonly string[]): string[] {
  if (builds.some(({ name, kustomization }) => !kustomization && URL.test(name))) {
    throw fail('--out names each file after its folder, so DIR cannot be a URL; list that in a kustomization');
  }
  const base = directories.every((each) => isWithin('.', each)) ? '.' : commonFolder(directories);
  return builds.map(({ path }) => `${relative(base, path) || basename(resolve(path))}.yaml`);
}

function checkIsNoInput(
  out: OutFolder,
  files: readonly string[],
  builds: readonly FoundBuild[],
  args: Arguments,
): void {
  const inputs = new Set([
    ...inputsOfArguments(args, resolve),
    ...builds.flatMap(({ kustomization }) => (kustomization ? dependenciesOf(kustomization).inputs : [])),
  ]);
  const written = files.map((file) => resolve(out.realPath, file));
  for (const input of inputs) {
    const path = realPathOf(input.path);
    if (isWithin(out.realPath, path)) throw out.wouldBeInput(path);
    if (input.type !== 'entry' && written.some((file) => wouldRead({ ...input, path }, file))) throw out.wouldBeInput();
  }
}

export async function runMany(args: Arguments, report: Report): Promise<Ending> {
  const { directories } = args.build!;
  const search = { all: args.flags.has('all'), excludes: args.excludes };
  const request = requestOf(args);
  const out = args.outFolder === undefined ? undefined : new OutFolder(args.outFolder);
  const { files, outputs } = await inBatch(args, 'looking for kustomizations', async (batch) => {
    const builds = findBuilds(
      directories.map((name) => ({ name, path: name })),
      new FolderIndex(),
      search,
    );
    if (search.all) checkEachHasBuilds(directories, builds, search);
    const names = out ? filesFor(builds, directories) : [];
    if (out) checkIsNoInput(out, names, builds, args);
    batch.progress.start(builds.length);
    return { files: names, outputs: await runBuilds(builds, () => request, batch) };
  });
  passOnMessages(outputs, report);
  const built = outputs.filter(({ text }) => text !== undefined);
  const isComplete = built.length === outputs.length;
  const summary = `built ${built.length} of ${plural(outputs.length, 'kustomization')}`;
  checkAssignmentsRead(args, report);
  if (isComplete && report.count('error') > 0) return {};
  if (out) {
    const texts = outputs.flatMap(({ text }, index) => (text === undefined ? [] : [{ name: files[index]!, text }]));
    return { summary: `${summary}; ${await out.write(texts, report, { isComplete })}` };
  }
  if (search.all) return { summary };
  // Half of the resources, applied with pruning, would delete the rest.
  if (isComplete) print(STDOUT, built.flatMap(({ text }) => text || []).join('---\n'));
  return {};
}
