import type { Plan } from '../pipeline/plan.js';
import type { Document } from '../resource/document.js';
import type { KrmReplaceError, Result } from '../report/report.js';
import type { Secrets } from '../secrets/secrets.js';
import type { Origin, Resource } from '../resource/resource.js';

/** What a Manifest holds. None of it is ever changed, so Manifests share it freely. */
export interface Contents {
  readonly documents: readonly Document[];
  readonly resources: readonly Resource[];
  readonly results: readonly Result[];
  /** Those that its runs have met. */
  readonly secrets: Secrets;
  /** The configs that led to it, in the order in which each first ran. */
  readonly pipeline: readonly Plan[];
  /** The records of the last run's writes. Most callers never keep the history, so they are worked out on demand. */
  readonly records?: () => ReadonlyMap<Origin, Resource>;
  /** Why an earlier run's writes could not be recorded. */
  readonly unrecorded?: KrmReplaceError;
}

/** By Manifest. Kept apart from the class, so that the cluster client can read it and callers cannot. */
export const CONTENTS = new WeakMap<object, Contents>();

export function contentsOf(manifest: object): Contents {
  const contents = CONTENTS.get(manifest);
  if (!contents) throw new TypeError('expected a Manifest, from Manifest.read, Manifest.parse or Manifest.of');
  return contents;
}
