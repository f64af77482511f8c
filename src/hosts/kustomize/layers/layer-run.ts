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

/** What an earlier attempt has shown the config to do. */
interface Effects {
  readonly renamed: ReadonlySet<Origin>;
  readonly copied: ReadonlySet<Origin | undefined>;
}

/**
 * References follow only what the config renames or copies, and kustomize's other renames are left to it. A name awaits
 * no hash, as a later pass brings that, but a copy of a resource must know that it needs one.
 */
function prepared({ input, previousIds }: LayerJob, effects: Effects | undefined): Resource[] {
  return input.map((resource, index) => {
    const { origin, bookkeeping } = resource;
    if (effects?.copied.has(origin)) return resource;
    if (effects?.renamed.has(origin)) return resource.restarted({ bookkeeping: without(bookkeeping, NEEDS_HASH) });
    const settledIds = previousIds[index]!;
    return resource.restarted({ bookkeeping: without(bookkeeping, NEEDS_HASH, PREVIOUS_NAMES), settledIds });
  });
}

function attempt(job: LayerJob, report: Report, effects?: Effects): LayerResult {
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
    const output = runJob(prepared(job, effects), { plan: { ...plan, steps }, host: kustomizeHost() }, report);
    const renamed = output.filter(({ id, asRead }) => !sameId(id, asRead.id)).map(({ origin }) => origin);
    return { output, renamed: new Set(renamed), reads };
  } catch (error) {
    report.absorb(error);
    return { output: job.input, renamed: new Set(), reads };
  }
}

/** References to what the config renames or copies may hold any earlier name, so once that is known, it runs again. */
export function runAtLayer(job: LayerJob, report: Report): LayerResult {
  let draft = report.draft();
  let result = attempt(job, draft);
  const { renamed } = result;
  const copied = new Set(result.output.map(({ origin }) => origin.madeFrom));
  const matters = ({ origin }: Resource, index: number): boolean =>
    copied.has(origin) || (renamed.has(origin) && job.previousIds[index]!.length > 0);
  if (job.input.some(matters)) result = attempt(job, (draft = report.draft()), { renamed, copied });
  report.adopt(draft);
  return result;
}
