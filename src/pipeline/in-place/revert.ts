// Undoes one record.
import type { Draft, Edit } from '../../resource/draft.js';
import type { WriteRecord } from '../../history/write-record.js';
import { Embedded } from '../../yaml/embedded.js';
import { YamlError } from '../../yaml/error.js';
import { equal, isMapping, listOf, textOf, type Value } from '../../yaml/value.js';
import { routesAt } from './address.js';
import { digestOfText, digestOfValue } from './fingerprint.js';
import { locate } from './locate.js';

/** What a write puts on the way to a field. It stays if anything else has been put in it since. */
const CONTAINERS: readonly Value[] = [{}, [], '', '{}'];

/** Undefined if nothing stood there. */
function oldValueOf({ was, wasYaml }: WriteRecord): Value | undefined {
  try {
    return wasYaml === undefined ? was : (new Embedded(wasYaml).documents[0] ?? null);
  } catch (error) {
    if (error instanceof YamlError) return wasYaml;
    throw error;
  }
}

/**
 * The edit that undoes the record. `undone` says that there is nothing left to undo, and `edited` that a user has
 * changed what was written.
 */
export function reversalOf(
  draft: Draft,
  record: WriteRecord,
  trusting = false,
): Edit | 'undone' | 'edited' | 'ambiguous' {
  const position = locate(draft, record, trusting);
  if (position === 'ambiguous') return position;
  if (position === 'edited') return !trusting && isUndone(draft, record) ? 'undone' : position;
  const { route, offset } = position;
  const old = oldValueOf(record);
  switch (record.op) {
    case 'text': {
      const text = textOf(draft.get(route));
      const { was = '', cut, length = 0 } = record;
      const restored =
        cut === undefined ? was : was.slice(0, cut) + text.slice(offset, offset + length) + was.slice(cut);
      const splice = { start: offset, end: offset + length, text: restored };
      return {
        op: 'splice',
        route,
        splices: [splice],
        value: text.slice(0, offset) + splice.text + text.slice(splice.end),
      };
    }
    case 'insert':
      return { op: 'remove', route, count: record.length };
    case 'key':
      return draft.peek(route.with(-1, record.was!)) === undefined
        ? { op: 'renameKey', route, key: record.was! }
        : 'undone';
    case 'remove': {
      if (record.index !== undefined) {
        return {
          op: 'insert',
          route: [...route, Math.min(record.index, listOf(draft.get(route)).length)],
          items: [old!],
        };
      }
      const field = [...route, record.at.at(-1) as string];
      if (!isMapping(draft.get(route))) return 'edited';
      return draft.peek(field) === undefined ? { op: 'set', route: field, value: old! } : 'undone';
    }
    default:
      return old === undefined ? { op: 'remove', route } : { op: 'set', route, value: old };
  }
}

/** Whether what stood there before the write stands there again. */
function isUndone(draft: Draft, record: WriteRecord): boolean {
  const { op, at, was = '', standIn, shape } = record;
  const old = oldValueOf(record);
  if (op === 'text') {
    const asBefore = {
      ...record,
      length: was.length,
      digest: was === '' ? undefined : digestOfText(was),
      nth: 0,
      of: 1,
      rival: undefined,
    };
    return !standIn && locate(draft, asBefore) !== 'edited';
  }
  if (op === 'key') return routesAt(draft, at).some((route) => route.at(-1) === was);
  if (op !== 'set') return false;
  const standing = routesAt(draft, at);
  if (old === undefined && standing.length === 0) return true;
  if ((old ?? '') === '' && CONTAINERS.some((each) => digestOfValue(each, shape) === record.digest)) return true;
  return !standIn && standing.some((route) => equal(draft.get(route), old));
}
