import type { CustomReference } from '../kubernetes/reference-table.js';
import type { ListedEntry } from '../references/listed.js';
import type { IdPattern } from '../select/id-pattern.js';
import type { Selector } from '../select/selector.js';
import type { Scope, Step } from '../steps/step.js';
import type { Mapping, Value } from '../yaml/value.js';

/** A step with its place in a run. */
export interface PlannedStep {
  /** Its heading in an explanation. */
  readonly title: string;
  /**
   * `first` steps run before all others, and `final` ones after references have been fixed. A `check` is a final step
   * that changes nothing. The rest run in the order listed.
   */
  readonly phase?: 'first' | 'final' | 'check';
  /**
   * A config with this step has a history when it runs in place, unless the step only `overwrites` what it finds. An
   * `irreversible` step cannot have one.
   */
  readonly effect?: 'overwrites' | 'irreversible';
  /** Comments mark the fields that it fills, and say what they are to be, so it needs no history of its own. */
  readonly isMarked?: boolean;
  readonly step: Step;
}

/** A config, ready to run. */
export interface Plan {
  readonly name: string | undefined;
  /** The name of its file, without the folder. */
  readonly fileName: string | undefined;
  /** The keys of one entry of `steps` share their scope. */
  readonly steps: readonly (PlannedStep & { readonly scope: Scope })[];
  /** The config itself, and then the documents that it includes. */
  readonly documents: readonly Value[];
  /** All that it has, those of sources too. */
  readonly selectors: readonly Selector[];
  readonly hasOptionalSource: boolean;
  readonly values: Mapping;
  readonly nameReferences: readonly CustomReference[];
  readonly ignoreReferences: readonly ListedEntry[];
  readonly followReferences: readonly ListedEntry[];
  readonly followKustomize: boolean;
  /** The files whose other documents it selects. */
  readonly documentGlobs: readonly IdPattern[];
  readonly strict: boolean;
  /** Set by `--as`: the `data` of the other function's config, by which its step in a Kptfile is found. */
  readonly standInData?: Mapping;
  /** Whether a run in place records its changes. If unset, that depends on what the config does. */
  readonly history?: boolean;
  /** The configs that it runs after, and those whose entries it takes over. */
  readonly after?: readonly string[];
  readonly replaces?: readonly string[];
  /** What becomes of an edit by hand that cannot be merged. */
  readonly edits?: 'keep' | 'overwrite';
}
