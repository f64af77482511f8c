// What `-k` knows of a resource beyond its text and annotations.
import type { Path, Value } from '../yaml/value.js';
import type { Id } from './id.js';
import type { Origin, Resource } from './resource.js';

export type IdField = 'name' | 'namespace';

/** kustomize keeps no record of an id that one of its replacements takes away. A `reject` must still go by it. */
export interface UnrecordedIds {
  readonly certain: readonly Id[];
  /** It may have had one of these, or another resource may. */
  readonly possible: readonly Id[];
  /** These may have held anything, as no file at hand has the resource. */
  readonly unknown?: readonly IdField[];
}

export interface PatchedScalar {
  readonly written: Value;
  readonly isJsonPatch: boolean;
}

/** How the files of the build spell their scalars. */
export interface Spellings {
  /** What the patches that may be aimed at one of these ids give the field. */
  inPatches(ids: readonly Id[], path: Path): readonly PatchedScalar[];
  /** Whether the value has another spelling in the files at hand, or for a resource in none, in a chart or remote base. */
  mayBeUnusual(value: Value, isInFile: boolean): boolean;
  /** It has a chart, a remote base or a generator plugin. */
  readonly hasUnseenFiles: boolean;
}

interface OriginInBuild extends Origin {
  readonly unrecordedIds: UnrecordedIds | undefined;
  readonly inFile: Origin | undefined;
  readonly spellings: Spellings | undefined;
}

export function isInBuild({ origin }: Resource): boolean {
  return 'unrecordedIds' in origin;
}

/** Where the user wrote it, if that is known. */
export function originInFile({ origin }: Resource): Origin | undefined {
  return (origin as Partial<OriginInBuild>).inFile;
}

export function spellingsOf({ origin }: Resource): Spellings | undefined {
  return (origin as Partial<OriginInBuild>).spellings;
}

export function unrecordedIdsOf({ origin }: Resource): UnrecordedIds | undefined {
  return (origin as Partial<OriginInBuild>).unrecordedIds;
}
