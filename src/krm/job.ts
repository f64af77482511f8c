// One run over parsed documents, whoever asked for it.
import type { Report } from '../resource/messages/report.js';
import type { Resource } from '../resource/resource.js';
import { readHistory, type HistoryMode } from '../resource/history/storage.js';
import { runPipeline } from '../pipeline/pipeline.js';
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
    const placement = isOwnConfig?.(resource) ? { locked: true, level: 0 } : packages.placementOf(resource);
    return placement === resource.placement ? resource : resource.restarted({ placement });
  });
  return runPipeline(
    resources,
    plan,
    { underKustomize: history === 'kustomize', inPlace: history === 'keep', later: packages.laterThan(plan) },
    report,
  );
}
