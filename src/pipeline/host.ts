import type { Pipeline } from '../history/order.js';
import type { HistoryMode } from '../history/storage.js';
import type { Placement, Resource } from '../resource/resource.js';
import type { Plan } from './plan.js';

/** Whatever runs a config: kustomize, kpt, or nothing at all. */
export interface Host {
  /** Where the history goes. With `keep`, the output is the next run's input. */
  readonly history: HistoryMode;
  /** Whether what our annotation records can be undone. Otherwise it only gives previous ids. */
  readonly undoes: boolean;
  /** It fixes the references that it knows, and adds hash suffixes, after we are done. */
  readonly fixesReferences: boolean;
  /** The configs that it runs with this one. `present` are the names of those that have entries. */
  pipelineOf(plan: Plan, present: ReadonlySet<string>): Pipeline;
  placementOf(resource: Resource): Placement;
}
