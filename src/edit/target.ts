// What a step tells the editor about a write.
import type { Location } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import type { Splice } from '../yaml/splice.js';
import type { Path, Value } from '../yaml/value.js';

/** What the editor must know of a value that is being written. */
export interface Carried {
  readonly value?: Value;
  /** Its source is optional. */
  readonly mayBeAbsent?: boolean;
  /** To be called with each field that the value goes into. */
  readonly onWrite?: (path: Path) => void;
  /** It holds the name of this resource, which the host has yet to give a hash suffix. */
  readonly hashed?: Resource;
}

/** The part of a config that makes an edit: a target, or an entry of a step. */
export interface Target {
  readonly at: Location;
  /** A name or namespace that it writes is no rename, so references stay as they are. */
  readonly leavesReferences?: boolean;
}

/** A text that stands for a value, such as `$(NAME)`, is marked as a placeholder. */
export type TextEdit = (text: string) => readonly (Splice & { readonly placeholder?: boolean })[];
