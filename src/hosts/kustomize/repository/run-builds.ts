// Many builds at once. One that fails does not stop the rest.
import { availableParallelism } from 'node:os';
import { limitFunction } from 'p-limit';
import { Report } from '../../../report/report.js';
import { buildText, type BuildRequest } from '../run.js';
import type { TempFolder } from '../temp-folder.js';
import type { FoundBuild } from './find-builds.js';
import { reachedFrom } from './folders.js';
import { addSecretsOfSources } from './source-secrets.js';

export type SharedRequest = Omit<BuildRequest, 'directory' | 'onMessages'>;

export interface BuildOutput {
  readonly name: string;
  /** Undefined if the build failed, as its report then says. */
  readonly text: string | undefined;
  readonly report: Report;
  /** What kustomize wrote on standard error. */
  readonly messages: string;
}

export interface Progress {
  start(total: number): void;
  /** One more build is done. */
  step(): void;
}

export interface Batch {
  readonly explaining: boolean | string;
  readonly stop: AbortSignal;
  /** The builds share it, as making and removing folders for each would take a tenth of their time. */
  readonly tempFolder: TempFolder;
  readonly progress: Progress;
}

/** The folders that kustomize will pull charts to. */
export function pullsOf({ kustomization }: FoundBuild): string[] {
  return reachedFrom(kustomization ? [kustomization] : [], ({ used }) => used).flatMap(({ pulls }) => pulls);
}

async function runOne(
  { name, path, kustomization }: FoundBuild,
  request: SharedRequest,
  batch: Batch,
): Promise<BuildOutput> {
  const report = new Report(batch.explaining);
  let [text, messages]: [string | undefined, string] = [undefined, ''];
  try {
    batch.stop.throwIfAborted();
    const onMessages = (more: string): void => void (messages += more);
    text = (await buildText({ ...request, directory: path, onMessages }, batch.tempFolder, report))?.join('');
  } catch (error) {
    report.absorb(error);
  }
  if (text === undefined && kustomization) addSecretsOfSources(kustomization, report.secrets);
  return { name, text, report, messages };
}

export async function runBuilds(
  builds: readonly FoundBuild[],
  requestFor: (build: FoundBuild) => SharedRequest,
  batch: Batch,
): Promise<BuildOutput[]> {
  // One more than there are cores, so that none waits while the next kustomize starts.
  const runInTurn = limitFunction(runOne, { concurrency: availableParallelism() + 1 });
  // Two builds that pulled one chart at once would each find half of it.
  const lastToPull = new Map<string, Promise<BuildOutput>>();
  const running = builds.map((build) => {
    const pulls = pullsOf(build);
    const output = Promise.allSettled(pulls.map((folder) => lastToPull.get(folder)))
      .then(() => runInTurn(build, requestFor(build), batch))
      .finally(() => batch.progress.step());
    for (const folder of pulls) lastToPull.set(folder, output);
    return output;
  });
  // Each kustomize must have ended before a failure goes on.
  await Promise.allSettled(running);
  batch.stop.throwIfAborted();
  return Promise.all(running);
}
