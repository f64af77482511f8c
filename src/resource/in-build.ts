// What `-k` knows of a resource beyond its text and annotations.
import type { Id } from './id.js';
import type { Origin, Resource } from './resource.js';

/** kustomize keeps no record of an id that one of its replacements takes away. A `reject` must still go by it. */
export interface UnrecordedIds {
  readonly certain: readonly Id[];
  /** It may have had one of these, or another resource may. */
  readonly possible: readonly Id[];
}

interface OriginInBuild extends Origin {
  readonly unrecordedIds: UnrecordedIds | undefined;
  readonly inFile: Origin | undefined;
}

export function isInBuild({ origin }: Resource): boolean {
  return 'unrecordedIds' in origin;
}

/** Where the user wrote it, if that is known. */
export function originInFile({ origin }: Resource): Origin | undefined {
  return (origin as Partial<OriginInBuild>).inFile;
}

export function unrecordedIdsOf({ origin }: Resource): UnrecordedIds | undefined {
  return (origin as Partial<OriginInBuild>).unrecordedIds;
}
