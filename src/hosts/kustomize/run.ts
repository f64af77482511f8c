// A whole kustomize build with its configs: those under `transformers` inside it, and the others on its result.
import type { ConfigEnvironment } from '../../io/config-environment.js';
import type { Plan } from '../../pipeline/plan.js';
import type { Report } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import { Output } from '../output.js';
import { listedJobs, runAtEnd, type EndJob } from './at-end/run.js';
import { checkForBuiltInConfigs } from './at-end/built-in-configs.js';
import { Build } from './build.js';
import { filesOf } from './kustomization.js';
import { endJobsOf } from './layers/end-jobs.js';
import { Layers } from './layers/layers.js';
import { ENABLE_PLUGINS } from './layers/other-plugins.js';
import { settle } from './layers/passes.js';
import { once } from './once.js';
import { spellingsIn } from './origins/spellings.js';
import { textOfRole, type Built } from './output/built.js';
import { printable, type BuildResult } from './output/print.js';
import { Kustomize, type KustomizeOptions } from './program.js';
import { withQuotesOf } from './quotes.js';
import type { TempFolder } from './temp-folder.js';

export type { BuildResult };

export interface BuildRequest extends KustomizeOptions {
  readonly directory: string;
  readonly env: ConfigEnvironment['env'];
  /** The config that runs last, on everything. It is loaded while kustomize works. */
  readonly last?: { readonly name: string; readonly load: () => Plan } | undefined;
  /** Applies the command's options to each config. */
  readonly adapt?: (plan: Plan) => Plan;
  /** Is given the size of the files that the kustomizations list. */
  readonly beforeParsing?: (size: number) => void;
  /** Is given what kustomize wrote on standard error. */
  readonly onMessages: (text: string) => void;
}

interface Attempt {
  readonly built: Built;
  /** Undefined after a failure. */
  readonly resources: readonly Resource[] | undefined;
}

const ONLY_CONFIGS = "--explain does not show what kustomize's own patches and transformers do";

interface Started {
  readonly build: Build;
  readonly layers: Layers | undefined;
  readonly adapt: (plan: Plan) => Plan;
}

async function start(request: BuildRequest, tempFolder: TempFolder, report: Report): Promise<Started> {
  const build = new Build(request.directory, new Kustomize(tempFolder, request), tempFolder);
  const pluginFiles = build.root.all.flatMap(({ plugins }) => plugins.flatMap(filesOf));
  const mayHaveLayers =
    pluginFiles.some(({ mayHoldConfig }) => mayHoldConfig) || build.kustomize.hasFlag(ENABLE_PLUGINS);
  const withQuotes = withQuotesOf(request.directory);
  const adapt = (plan: Plan): Plan => withQuotes(request.adapt?.(plan) ?? plan);
  const layers = mayHaveLayers ? await Layers.attachTo(build, { ...request, adapt }, report) : undefined;
  return { build, layers, adapt };
}

async function attempt(
  { build, layers, adapt }: Started,
  request: BuildRequest,
  needsFiles: boolean,
  report: Report,
): Promise<Attempt> {
  const { env, last } = request;
  const loadLast = once(() => last?.load());
  const needs = { files: needsFiles, meanwhile: loadLast };
  const ending = layers && (await settle(layers, needs, report));
  const built = ending?.built ?? (await build.resources(needs));
  if (report.count('error') > 0) return { built, resources: undefined };
  checkForBuiltInConfigs(built.printed);
  build.oldIds.noteIn(built, (resource) => ending?.trackedOf(resource)?.ids ?? []);
  const layerValues = layers?.values.inTransformers ?? ((): [] => []);
  const jobs: EndJob[] = [
    ...(ending ? endJobsOf(ending) : []),
    ...listedJobs(built, build.root, { env, adapt, layerValues }),
    ...(last ? [{ name: last.name, load: () => adapt(loadLast()!), reachOf: () => 'own' as const }] : []),
  ];
  return { built, resources: runAtEnd(built, jobs, report) };
}

/** Undefined after a failure, which is then in the report. */
async function runConfigs(
  started: Started,
  request: BuildRequest,
  needsFiles: boolean,
  report: Report,
): Promise<BuildResult | undefined> {
  const { build } = started;
  const spellings = spellingsIn(build.root);
  let draft = report.draft();
  try {
    let { built, resources } = await attempt(started, request, needsFiles, draft);
    // What the configs asked about remote bases can be answered only now, and may change the result.
    const hasOtherIds = build.oldIds.wereAskedFor && (await build.oldIds.fetchRemotes(built));
    const hasOtherSpellings = spellings.needsRemotes && spellings.learnFrom(await build.treeWithRemotes(built));
    if (hasOtherIds || hasOtherSpellings) {
      ({ built, resources } = await attempt(started, request, needsFiles, (draft = report.draft())));
    }
    request.onMessages(build.messages);
    return resources && (await printable(resources, built, build));
  } finally {
    report.adopt(draft);
  }
}

/** For a caller that may go on to run configs of its own, and so needs the previous ids and files in any case. */
export async function buildResources(
  request: BuildRequest,
  tempFolder: TempFolder,
  report: Report,
): Promise<BuildResult | undefined> {
  const started = await start(request, tempFolder, report);
  // By the time one of them asks, the temporary folder is gone.
  started.build.oldIds.wereAskedFor = true;
  return runConfigs(started, request, true, report);
}

/** The output, in pieces. With no config anywhere, it is the text that kustomize printed. */
export async function buildText(
  request: BuildRequest,
  tempFolder: TempFolder,
  report: Report,
): Promise<string[] | undefined> {
  const started = await start(request, tempFolder, report);
  const { build, layers } = started;
  const printed = request.last || layers?.configs.length ? undefined : await build.printoutIfNoConfig();
  if (printed && !layers?.wasCalled) {
    request.onMessages(build.messages);
    checkForBuiltInConfigs(printed);
    if (report.explain) report.add('info', `this build has no config, so there is nothing to explain; ${ONLY_CONFIGS}`);
    return [textOfRole(printed, 'output')];
  }
  request.beforeParsing?.(
    build.root.all.flatMap(({ files }) => files).reduce((size, file) => size + file.text.length, 0),
  );
  const result = await runConfigs(started, request, request.last !== undefined, report);
  if (result && report.explain && report.explanation.length === 0) {
    report.add('info', `nothing that this build's configs did mentions that; ${ONLY_CONFIGS}`);
  }
  return result && new Output(result.resources, 'strip').stream([result.document]);
}
