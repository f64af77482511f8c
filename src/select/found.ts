// What a walk along a field path is given, and what it gives.
import type { Segment } from '../resource/paths/field-path.js';
import type { Place } from '../resource/paths/place.js';
import type { YamlError } from '../yaml/error.js';
import type { Value } from '../yaml/value.js';

export interface Creator {
  /** An empty map, list or string to hold the rest of the path. It throws if the field can be none that would. */
  container(place: Place, next: Segment): Value;
  /** The typed key of a new list item. */
  itemKey(text: string, place: Place): Value;
}

export interface WalkOptions {
  /** Takes the first exact match in a list, and never searches for plain text. */
  readonly reading?: boolean;
  readonly base64?: boolean;
  /** Present if missing fields are to be made. */
  readonly create?: Creator;
}

export interface Found {
  readonly place: Place;
  /** What must be made first, outermost first, for the field to have somewhere to stand. */
  readonly needs: readonly { readonly place: Place; readonly value: Value }[];
}

/** Where a path stopped short. */
export interface Miss extends Place {
  readonly segment: Segment;
  readonly value: Value | undefined;
  readonly unreadable?: YamlError;
}
