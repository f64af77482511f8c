// One run over parsed documents, whoever asked for it.
import type { Report } from '../resource/report.js';
import type { Resource } from '../resource/resource.js';
import { readHistory, type HistoryMode } from '../resource/storage.js';
import { runPipeline } from '../steps/pipeline.js';
import type { Plan } from '../steps/step.js';
import type { Packages } from './packages.js';

export interface Job {
  readonly plan: Plan;
  readonly history: HistoryMode;
  readonly packages: Packages;
  /** The running function's own config, if it may be among the resources. */
  readonly isOwnConfig?: (resource: Resource) => boolean;
}

export function runJob(
  input: readonly Resource[],
  { plan, history, packages, isOwnConfig }: Job,
  report: Report,
): readonly Resource[] {
  const resources = input.map((read) => {
    const resource = readHistory(read, history);
    const standing = isOwnConfig?.(resource) ? { locked: true, level: 0 } : packages.standingOf(resource);
    return standing === resource.standing ? resource : resource.restarted({ standing });
  });
  return runPipeline(
    resources,
    plan,
    { underKustomize: history === 'kustomize', inPlace: history === 'keep', later: packages.laterThan(plan) },
    report,
  );
}
