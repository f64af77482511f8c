// How whoever runs the steps watches their edits. Steps never see it.
import type { Draft, Edit } from '../resource/draft.js';
import type { Location } from '../report/report.js';
import type { Route } from '../resource/paths/place.js';
import type { Resource } from '../resource/resource.js';
import type { Splice } from '../yaml/splice.js';
import type { Path, Value } from '../yaml/value.js';

/** What the editor must know of a value that is being written. */
export interface Carried {
  readonly value?: Value;
  /** Its source is optional, so another run may have nothing to write. */
  readonly mayBeAbsent?: boolean;
  /** To be called with each field that the value goes into. */
  readonly onWrite?: (path: Path) => void;
  /** It holds the name of this resource, which the host has yet to give a hash suffix. */
  readonly hashed?: Resource;
}

/** The part of a config that makes an edit: a target, or an entry of a step. */
export interface Target {
  readonly at: Location;
  /** What it says, whatever the order of its keys, without the value that it writes. */
  readonly identity: () => string;
}

/** A text that stands for a value, such as `$(NAME)`, is marked as a placeholder. */
export type TextEdit = (text: string) => readonly (Splice & { readonly placeholder?: boolean })[];

/** An edit as a step asks for it. */
export interface Request {
  readonly edit: Edit;
  /** False if it would leave the field as it is. */
  readonly changes: boolean;
  /** The value chose this place or its type, so another value would not come back to it. */
  readonly byValue: boolean;
  /** For a splice: how to work it out for another text, and how to give that the field's type. */
  readonly redo?: { readonly splices: TextEdit; readonly typed: (text: string) => Value };
  /** For a set: what it would be if the field did not exist yet. */
  readonly ifAbsent?: Value;
}

/** The edits that a target makes at and below one field that its path reached. */
export interface FieldLog {
  /** Applies the edit, or what is to be done in its place. Gives whether the field changed. */
  apply(request: Request): boolean;
  /** The pieces of the field's text that an earlier run wrote, and that the target cannot find by itself. */
  unfindablePieces(text: string): readonly Omit<Splice, 'text'>[];
  end(): void;
}

/** The edits that one target makes in one resource. */
export interface ResourceLog {
  /** The history explains why the target may find nothing here. */
  readonly explainsMiss: boolean;
  field(route: Route): FieldLog;
  /** Gives whether the run is to go on after this failure. */
  survives(): boolean;
}

export interface Journal {
  open(resource: Resource, draft: Draft, target: Target | undefined): ResourceLog;
  /** A field was read as a source. */
  read(resource: Resource, route: Route): void;
  /** The resource was replaced as a whole, so its edits so far no longer count. */
  forget(resource: Resource): void;
}
