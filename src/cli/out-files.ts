// --out for files and folders: each result goes where its file lies among the inputs.
import { existsSync } from 'node:fs';
import { basename, dirname, relative, sep } from 'node:path';
import type { InputFile } from '../hosts/inputs.js';
import type { Output } from '../hosts/output.js';
import { leftOutBelow } from '../io/exclusions.js';
import { commonFolder, isNeverRead, isWithin, realPathOf, routeTo } from '../io/folder.js';
import { statOf } from '../io/read.js';
import type { Report } from '../report/report.js';
import type { Arguments } from './arguments.js';
import { changesTo } from './changes.js';
import type { Ending } from './deliver.js';
import type { Intake } from './intake.js';
import { OutFolder } from './out-folder.js';

/** Whether reading `root` goes into `folder`. */
function reaches(root: string, folder: string, excludes: readonly string[]): boolean {
  if (!isWithin(realPathOf(root), folder)) return false;
  const isLeftOut = leftOutBelow(root, excludes);
  const route = routeTo(relative(realPathOf(root), folder)).slice(1);
  return !route.some((each) => isNeverRead(basename(each)) || isLeftOut(each.replaceAll(sep, '/'), true));
}

export async function writeOut(
  { documents }: Intake,
  output: Output,
  args: Arguments,
  report: Report,
): Promise<Ending> {
  const out = new OutFolder(args.outFolder!);
  const sources = documents.map(({ source }) => source as InputFile);
  const inside = sources.find(({ file }) => isWithin(out.realPath, realPathOf(file)));
  const folders = args.paths.filter((path) => existsSync(path) && statOf(path).isDirectory());
  if (folders.some((root) => reaches(root, out.realPath, args.excludes))) throw out.wouldBeInput();
  if (inside) throw out.wouldBeInput(inside.file);
  const results = new Map(sources.map((like) => [like.file, { text: like.text, like }]));
  for (const { action, file, text, like } of changesTo(documents, output, { inPlace: false })) {
    if (action === 'delete') results.delete(file);
    else results.set(file, { text, like });
  }
  const base = commonFolder(args.paths.map((path) => (folders.includes(path) ? path : dirname(path))));
  const files = [...results].map(([file, result]) => ({ ...result, name: relative(base, file) }));
  return { summary: await out.write(files, report) };
}
