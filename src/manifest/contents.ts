import type { Document } from '../resource/document.js';
import type { Result } from '../resource/messages/report.js';
import type { Resource } from '../resource/resource.js';

/** What a Manifest holds. None of it is ever changed, so Manifests share it freely. */
export interface Contents {
  readonly documents: readonly Document[];
  readonly resources: readonly Resource[];
  readonly results: readonly Result[];
}

/** By Manifest. Kept apart from the class, so that the cluster client can read it and callers cannot. */
export const CONTENTS = new WeakMap<object, Contents>();

export function contentsOf(manifest: object): Contents {
  const contents = CONTENTS.get(manifest);
  if (!contents) throw new TypeError('expected a Manifest, from Manifest.read, Manifest.parse or Manifest.of');
  return contents;
}
