// One config on the resources of its layer.
import type { Plan, PlannedStep } from '../../../pipeline/plan.js';
import type { Report } from '../../../report/report.js';
import { NEEDS_HASH } from '../../../resource/bookkeeping.js';
import { sameId, type Id } from '../../../resource/id.js';
import { PREVIOUS_NAMES } from '../../../resource/kustomize-ids.js';
import type { Origin, Resource } from '../../../resource/resource.js';
import type { Run } from '../../../steps/step.js';
import { withChild, type Mapping } from '../../../yaml/value.js';
import { runJob } from '../../job.js';
import { kustomizeHost } from '../plugin-host.js';
import type { Reads } from './reads.js';

export interface LayerJob {
  readonly name: string;
  readonly plan: () => Plan;
  readonly input: readonly Resource[];
  /** kustomize's record, for each resource of the input. */
  readonly previousIds: readonly (readonly Id[])[];
  readonly newReads: () => Reads;
}

export interface LayerResult {
  /** After a failure, the input: the build goes on, as final values may mend it. */
  readonly output: readonly Resource[];
  /** Those whose ids the config changed. */
  readonly renamed: ReadonlySet<Origin>;
  readonly reads: Reads;
}

/** They are about the final result, which later layers have yet to make. */
export function runsAtEnd({ phase }: PlannedStep): boolean {
  return phase === 'final' || phase === 'check';
}

function without(bookkeeping: Mapping, ...keys: string[]): Mapping {
  return keys.reduce((rest, key) => (key in rest ? (withChild(rest, key, undefined) as Mapping) : rest), bookkeeping);
}

/**
 * References follow only the resources in `followed`, and for the others kustomize's renames are left to it. No resource
 * awaits a hash, as copies of its name get that in a later pass.
 */
function prepared({ input, previousIds }: LayerJob, followed: ReadonlySet<Origin>): Resource[] {
  return input.map((resource, index) =>
    followed.has(resource.origin)
      ? resource.restarted({ bookkeeping: without(resource.bookkeeping, NEEDS_HASH) })
      : resource.restarted({
          bookkeeping: without(resource.bookkeeping, NEEDS_HASH, PREVIOUS_NAMES),
          settledIds: previousIds[index]!,
        }),
  );
}

function attempt(job: LayerJob, followed: ReadonlySet<Origin>, report: Report): LayerResult {
  const reads = job.newReads();
  report.nameConfig(job.name);
  try {
    const plan = job.plan();
    const steps = plan.steps.map((planned) => ({
      ...planned,
      step(run: Run): void {
        run.sources.laterLayers = reads;
        planned.step(run);
      },
    }));
    const output = runJob(prepared(job, followed), { plan: { ...plan, steps }, host: kustomizeHost() }, report);
    const renamed = output.filter(({ id, asRead }) => !sameId(id, asRead.id)).map(({ origin }) => origin);
    return { output, renamed: new Set(renamed), reads };
  } catch (error) {
    report.absorb(error);
    return { output: job.input, renamed: new Set(), reads };
  }
}

/** References to what the config renames may hold any earlier name, so once that is known, it runs again. */
export function runAtLayer(job: LayerJob, report: Report): LayerResult {
  let draft = report.draft();
  let result = attempt(job, new Set(), draft);
  if (job.input.some(({ origin }, index) => result.renamed.has(origin) && job.previousIds[index]!.length > 0)) {
    result = attempt(job, result.renamed, (draft = report.draft()));
  }
  report.adopt(draft);
  return result;
}
