import type { Id } from '../../resource/id.js';
import type { Location } from '../../report/report.js';
import type { IdPattern } from '../../select/id-pattern.js';
import type { Scope } from '../step.js';

export const MODES = ['Propagate', 'AllowPropagate', 'Remove', 'Ignore'] as const;
export type Mode = (typeof MODES)[number];

export const CONFLICT_POLICIES = ['fail', 'overwrite', 'keep'] as const;

export interface KindEntry {
  readonly at: Location;
  /** A kind or its plural. */
  readonly name: string;
  /** Any, if undefined. */
  readonly group: string | undefined;
  readonly mode: Mode;
}

export interface PropagateOptions {
  readonly at: Location;
  readonly parents: ReadonlyMap<string, string>;
  readonly kinds: readonly KindEntry[];
  readonly onConflict: (typeof CONFLICT_POLICIES)[number];
  /** Where a new copy's file goes, if not to the usual place. */
  readonly filePath: ((id: Id) => string) | undefined;
  /** The keys that are ours to set and remove on Namespaces. If undefined, those that any HNC object declares. */
  readonly managed: { readonly labels?: readonly IdPattern[]; readonly annotations?: readonly IdPattern[] };
  /** A source must be within all of them. */
  readonly scopes: readonly Scope[];
}
