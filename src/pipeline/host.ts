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
  /** Its pipeline: for each config in order, the names that it goes by. */
  readonly pipeline: () => readonly (readonly string[])[];
  /** The config at this position of the pipeline, if it is one of ours that can be read. */
  planAt(position: number): Plan | undefined;
  placementOf(resource: Resource): Placement;
  /** Whether the package that lies `up` folders above the resource's is known to run a config of this name. */
  runsConfig(resource: Resource, up: number, name: string): boolean;
}
