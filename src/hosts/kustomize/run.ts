// A whole kustomize build, and then the configs: those that it lists, and last the one that the user names.
import type { ConfigEnvironment } from '../../io/config-environment.js';
import { buildHost } from './at-end/host.js';
import { runJob } from '../job.js';
import { Output } from '../output.js';
import type { Plan } from '../../pipeline/plan.js';
import type { Document } from '../../resource/document.js';
import type { Report } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import { Build } from './build.js';
import { builtItemOf, withPreviousIds, type Built } from './output/built.js';
import { listedConfigs } from './at-end/configs.js';
import { StaleHashes } from './at-end/hashes.js';
import type { Kustomization } from './kustomization.js';
import type { KustomizeOptions } from './program.js';
import { checkVarsAreClear, checkWritesAreCertain, reachOf } from './at-end/reach.js';
import { inWorkspace, type Workspace } from './workspace.js';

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

export interface BuildResult {
  /** kustomize's output, less the configs. */
  readonly document: Document;
  /** What the configs made of its resources, and the new ones. */
  readonly resources: readonly Resource[];
}

/** Undefined after a failure, which is then in the report. */
function runConfigs(
  built: Built,
  root: Kustomization,
  last: Plan | undefined,
  request: BuildRequest,
  report: Report,
): BuildResult | undefined {
  const { output, local, config } = built.documents;
  const listed = listedConfigs(config.resources, root);
  const configs = last
    ? [...listed, { name: request.last!.name, owner: root, varNames: [], load: () => last }]
    : listed;
  let resources: readonly Resource[] = [...output.resources, ...local.resources].map(withPreviousIds);
  report.secrets.addResources(resources);
  checkVarsAreClear(listed, resources);
  const hashes = new StaleHashes();
  for (const { name, owner, load } of configs) {
    report.nameConfig(name);
    try {
      const plan = (request.adapt ?? ((each) => each))(load(request.env));
      const before = resources;
      resources = runJob(before, { plan, host: buildHost((resource) => reachOf(resource, owner)) }, report);
      checkWritesAreCertain(before, resources, owner);
      hashes.note(before, resources);
    } catch (error) {
      report.absorb(error);
    }
    report.nameConfig(undefined);
    if (report.count('error') > 0) return undefined;
  }
  const printed = resources.filter(({ origin }) => builtItemOf(origin).tree === output.tree);
  hashes.warn(printed, report);
  return { document: output, resources: printed };
}

/** For a caller that may go on to run configs of its own, and so needs the previous ids in any case. */
export async function buildResources(
  request: BuildRequest,
  workspace: Workspace,
  report: Report,
  build = new Build(request.directory, request, workspace),
): Promise<BuildResult | undefined> {
  let last: Plan | undefined;
  const built = await build.resources(() => (last = request.last?.load()));
  request.onMessages(build.messages);
  return runConfigs(built, build.root, last, request, report);
}

/** The output, in pieces. With no config anywhere, it is the text that kustomize printed. */
export async function buildText(
  request: BuildRequest,
  workspace: Workspace,
  report: Report,
): Promise<string[] | undefined> {
  const build = new Build(request.directory, request, workspace);
  const text = request.last ? undefined : await build.textIfNoConfig();
  if (text !== undefined) {
    request.onMessages(build.messages);
    return [text];
  }
  request.beforeParsing?.(
    build.root.all.flatMap(({ files }) => files).reduce((size, file) => size + file.text.length, 0),
  );
  const result = await buildResources(request, workspace, report, build);
  return result && new Output(result.resources, 'strip').stream([result.document]);
}

/**
 * Builds one folder in a temporary folder of its own, so any number may run at once. A failure is thrown, or else is
 * in the report, and the result is then undefined. `stop` ends the build, which then throws its reason.
 */
export function buildFolder(request: BuildRequest, report: Report, stop?: AbortSignal): Promise<string[] | undefined> {
  return inWorkspace((workspace) => buildText(request, workspace, report), stop);
}
