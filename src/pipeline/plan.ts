import type { CustomReference } from '../kubernetes/reference-table.js';
import type { IgnoredReferences } from '../references/ignored.js';
import type { IdPattern } from '../select/id-pattern.js';
import type { Scope, Step } from '../steps/step.js';
import type { Mapping } from '../yaml/value.js';

/** A step with its place in a run. */
export interface PlannedStep {
  /** Its heading in an explanation. */
  readonly title: string;
  /**
   * `first` steps run before all others, and `final` ones after references have been fixed. A `check` is a final step
   * that changes nothing. The rest run in the order listed.
   */
  readonly phase?: 'first' | 'final' | 'check';
  /** What its renames are known by if the config has neither a name nor a file: now, and then in history version 1. */
  readonly signatures?: () => readonly string[];
  /**
   * A config with this step has a history when it runs in place, unless the step only `overwrites` what it finds. An
   * `irreversible` step cannot have one.
   */
  readonly effect?: 'overwrites' | 'irreversible';
  readonly step: Step;
}

/** A config, ready to run. */
export interface Plan {
  readonly name: string | undefined;
  /** The name of its file, without the folder. */
  readonly fileName: string | undefined;
  /** The keys of one entry of `steps` share their scope. */
  readonly steps: readonly (PlannedStep & { readonly scope: Scope })[];
  /** The identities of all its targets. */
  readonly targets: readonly (() => string)[];
  readonly values: Mapping;
  readonly nameReferences: readonly CustomReference[];
  readonly ignoreReferences: readonly IgnoredReferences[];
  readonly followReferences: readonly IgnoredReferences[];
  readonly followKustomize: boolean;
  /** The files whose other documents it selects. */
  readonly documentGlobs: readonly IdPattern[];
  readonly strict: boolean;
  /** Whether a run in place records its changes. If unset, that depends on what the config does. */
  readonly history?: boolean;
}
