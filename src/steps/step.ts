import type { Kinds } from '../kubernetes/kinds.js';
import type { CustomReference, ReferenceTable } from '../kubernetes/reference-table.js';
import type { Id } from '../resource/id.js';
import type { Report } from '../resource/messages/report.js';
import type { Resource } from '../resource/resource.js';
import type { Scope } from '../resource/selectors/scope.js';

export type { Scope };

export interface Step {
  /** Its heading in an explanation. */
  readonly title: string;
  /** The keys of one entry of `steps` share it. */
  readonly scope?: Scope;
  /** What the renames of a config with no name are known by. Only for steps that rename. */
  readonly signature?: () => string;
  /** Only reports, so checking that a run has settled can leave it out. */
  readonly readsOnly?: boolean;
  /** Tells its own earlier output, which the steps before it did not see then and must not see now. */
  readonly recognises?: (resources: readonly Resource[], run: Run) => (resource: Resource) => boolean;
  apply(resources: readonly Resource[], run: Run): readonly Resource[];
}

/** A config, ready to run. */
export interface Plan {
  readonly name: string | undefined;
  readonly steps: readonly Step[];
  readonly nameReferences: readonly CustomReference[];
  readonly strict: boolean;
}

/** What a config's renames are credited to: its name, or else its steps' signatures. */
export function authorsOf({ name, steps }: Plan): string[] {
  return name === undefined ? steps.flatMap((step) => step.signature?.() ?? []) : [name];
}

/** What a step may know of the run that it is part of. */
export interface Run {
  readonly report: Report;
  readonly kinds: Kinds;
  readonly references: ReferenceTable;
  /** kustomize will fix the references that it knows, and add hash suffixes, after we are done. */
  readonly underKustomize: boolean;
  /** The input may be this config's own earlier output. */
  readonly repeatable: boolean;
  /** The resources as the first key of this step's entry found them, in the same order. */
  readonly atEntry: readonly Resource[];
  /** The ids, newest first, that an earlier run of this config gave a resource by renames that it no longer makes. */
  readonly formerIds: (resource: Resource) => readonly Id[];
  /** Whom this step's renames are credited to. */
  readonly author: () => string;
  /** What replacements have done so far. */
  readonly tally: { changes: number; characters: number };
}
