// Undoes one stored write.
import type { Draft, Edit } from '../../resource/draft.js';
import { formatPath } from '../../resource/paths/field-path.js';
import type { Route } from '../../resource/paths/place.js';
import { Embedded } from '../../yaml/embedded.js';
import { YamlError } from '../../yaml/error.js';
import { equal, isCollection, isList, isMapping, listOf, mapValues, textOf, type Value } from '../../yaml/value.js';
import type { StoredWrite } from './annotation.js';
import { digestOfText, digestOfValue } from './digests.js';
import { placeOf, routesAt } from './places.js';

/** What a write put on the way to a field. It stays if anything else has been put in it since. */
const CONTAINERS: readonly Value[] = [{}, [], '', '{}'];
/** Takes the place of a text that was secret or long, and so was not stored. */
const NOT_STORED = '\uFDD0'.repeat(8);

export interface Undoing {
  /** Empty if there is nothing left to undo. */
  readonly edits: readonly Edit[];
  /** The text that was written, if it is secret. */
  readonly secret?: string;
}

function storedValueOf({ was, wasYaml }: StoredWrite): Value | undefined {
  try {
    return wasYaml === undefined ? was : (new Embedded(wasYaml).documents[0] ?? null);
  } catch (error) {
    if (error instanceof YamlError) return wasYaml;
    throw error;
  }
}

/** Inside a map or a list, version 2 kept what was no secret, and put `x` for the other texts. */
function withGapsMarked(value: Value): Value {
  if (isList(value)) return value.map(withGapsMarked);
  return isMapping(value) ? mapValues(value, withGapsMarked) : value === 'x' ? NOT_STORED : value;
}

/** Undefined if nothing stood there. */
function oldValueOf(write: StoredWrite): Value | undefined {
  const stored = storedValueOf(write);
  if (!write.standIn) return stored;
  const marked = isCollection(stored) ? withGapsMarked(stored) : stored;
  return equal(marked, stored) ? NOT_STORED : marked;
}

/** Whether a removed value can get a stand-in, so that the config finds it again. */
export function hasPlaceForStandIn({ at }: StoredWrite): boolean {
  return at.length > 1 && typeof at.at(-1) === 'string';
}

function putBack(draft: Draft, write: StoredWrite, holders: readonly Route[]): Edit[] {
  const key = write.at.at(-1) as string;
  return holders
    .filter((holder) => isMapping(draft.get(holder)) && draft.peek([...holder, key]) === undefined)
    .map((holder) => ({ op: 'set', route: [...holder, key], value: oldValueOf(write)! }));
}

/** Whether the user has put back what stood there, or has taken away the field. */
export function isUndone(draft: Draft, write: StoredWrite): boolean {
  const { op, at, was = '' } = write;
  const old = oldValueOf(write);
  const routes = routesAt(draft, op === 'remove' ? at.slice(0, -1) : at);
  if (routes.length === 0) return true;
  if (op === 'key') return routes.some((route) => route.at(-1) === was);
  if (op === 'set') {
    const isContainer = CONTAINERS.some((container) => digestOfValue(container, write.shape) === write.digest);
    return (
      ((old ?? '') === '' && isContainer) || (!write.standIn && routes.some((route) => equal(draft.get(route), old)))
    );
  }
  const restored = { ...write, length: was.length, digest: digestOfText(was), nth: undefined, of: undefined };
  return op === 'text' && was !== '' && placeOf(draft, { ...restored, rival: undefined }) !== undefined;
}

/** Undefined if what was written cannot be found. */
export function undoingOf(draft: Draft, write: StoredWrite): Undoing | undefined {
  const { op, cut, length = 0, index } = write;
  if (op === 'gone') {
    const holders = write.standIn && hasPlaceForStandIn(write) ? routesAt(draft, write.at.slice(0, -1)) : [];
    return { edits: putBack(draft, write, holders) };
  }
  const place = placeOf(draft, write);
  if (!place) return undefined;
  const { route, offset = 0 } = place;
  const old = oldValueOf(write);
  const was = textOf(old);
  switch (op) {
    case 'text': {
      const text = textOf(draft.get(route));
      const written = text.slice(offset, offset + length);
      const restored = cut === undefined ? was : was.slice(0, cut) + written + was.slice(cut);
      const value = text.slice(0, offset) + restored + text.slice(offset + length);
      return { edits: [{ op: 'set', route, value }], secret: write.digest === undefined ? written : undefined };
    }
    case 'set':
      return { edits: [old === undefined ? { op: 'remove', route } : { op: 'set', route, value: old }] };
    case 'insert':
      return { edits: [{ op: 'remove', route, count: length }] };
    case 'key':
      return { edits: draft.peek(route.with(-1, was)) === undefined ? [{ op: 'renameKey', route, key: was }] : [] };
    case 'remove': {
      if (index === undefined) return { edits: putBack(draft, write, [route]) };
      const position = Math.min(index, listOf(draft.get(route)).length);
      return { edits: [{ op: 'insert', route: [...route, position], items: [old!] }] };
    }
  }
}

/** For messages, as a field path. It ends at the first string that holds more. */
export function showAddress({ at }: StoredWrite): string {
  const opening = at.findIndex((step) => typeof step !== 'string' && step.open !== undefined);
  return at
    .slice(0, opening < 0 ? undefined : opening)
    .map((step) => (typeof step === 'string' ? formatPath([step]) : step.name ? `[name=${step.name}]` : '*'))
    .join('.');
}
