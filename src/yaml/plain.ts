// Between our values and the plain JavaScript objects that library users see.
import { inheritLineage, LINEAGES, NEW_ITEM } from './lineage.js';
import { count, LIMITS } from './limits.js';
import { equalItems, fillGaps } from './match-entries.js';
import { readPlain } from './scalar.js';
import { assign, child, isCollection, isList, isMapping, RawScalar, type Value } from './value.js';

/** Where each object in a list was copied from. */
const ITEM_SOURCES = new WeakMap<object, { list: readonly Value[]; index: number }>();

/** A deep copy. Integers beyond 2^53 become bigints. */
export function toPlain(value: Value): unknown {
  if (value instanceof RawScalar) {
    const parsed: unknown = JSON.parse(value.json);
    return value.type === 'integer' && !Number.isSafeInteger(parsed) ? BigInt(value.json) : parsed;
  }
  if (isList(value)) {
    return value.map((item, index) => {
      const copy = toPlain(item);
      if (isCollection(item)) ITEM_SOURCES.set(copy as object, { list: value, index });
      return copy;
    });
  }
  if (!isMapping(value)) return value;
  const copy: Record<string, Value> = {};
  for (const key of Object.keys(value)) assign(copy, key, toPlain(value[key]!) as Value);
  return copy;
}

/**
 * A deep copy, in which scalars that still equal those of `previous` keep their spelling, and list items their lineage.
 * Throws a TypeError for what YAML cannot hold.
 */
export function fromPlain(root: unknown, previousRoot?: Value): Value {
  const path: (string | number)[] = [];
  let nodes = 0;
  const refuse = (reason: string): never => {
    throw new TypeError(`${path.slice(0, 12).join('.') || 'the value'} ${reason}`);
  };
  const within = (key: string | number, plain: unknown, previous: Value | undefined): Value => {
    if (path.push(key) > LIMITS.depth) {
      refuse(`holds itself, or is nested deeper than the limit of ${LIMITS.depth} levels`);
    }
    if (++nodes > LIMITS.nodes) refuse(`is past the limit of ${count(LIMITS.nodes)} keys and values`);
    const value = convert(plain, previous);
    path.pop();
    return value;
  };
  const convertList = (items: readonly unknown[], previous: Value | undefined): Value => {
    const convertItems = (indexes: readonly number[]): Value[] =>
      Array.from(items, (item, index) => within(index, item, child(previous, indexes[index] ?? NEW_ITEM)));
    if (!isList(previous)) return convertItems([]);
    const indexes = indexesIn(previous, items);
    const list = convertItems(indexes);
    const asRead = LINEAGES.get(previous)?.positions;
    LINEAGES.set(list, { positions: asRead ? indexes.map((index) => asRead[index] ?? NEW_ITEM) : indexes });
    return list;
  };
  const convert = (plain: unknown, previous: Value | undefined): Value => {
    if (previous !== undefined && !isCollection(previous) && toPlain(previous) === plain) return previous;
    if (plain === null || typeof plain === 'string' || typeof plain === 'boolean') return plain;
    if (typeof plain === 'bigint' || Number.isFinite(plain)) return readPlain(String(plain));
    if (plain instanceof Date) return plain.toISOString();
    if (Array.isArray(plain)) return convertList(plain, previous);
    if (Object.prototype.toString.call(plain) !== '[object Object]') {
      return refuse('is not a string, a finite number, a boolean, null, an array or a plain object');
    }
    const mapping: Record<string, Value> = {};
    for (const [key, item] of Object.entries(plain as object)) {
      if (item !== undefined) assign(mapping, key, within(key, item, child(previous, key)));
    }
    return isMapping(previous) ? inheritLineage(mapping, previous) : mapping;
  };
  return convert(root, previousRoot);
}

/** Which item of `previous` each of a caller's items is: the same object, else an equal one, else one set in its place. */
function indexesIn(previous: readonly Value[], items: readonly unknown[]): number[] {
  const taken = new Set<number>();
  const indexes = Array.from(items, (item) => {
    const source = ITEM_SOURCES.get(item as object);
    if (source?.list !== previous || taken.has(source.index)) return NEW_ITEM;
    taken.add(source.index);
    return source.index;
  });
  if (taken.size === items.length || taken.size === previous.length) return indexes;
  const plain = previous.map(toPlain);
  const isEqual = require('lodash/isEqual.js') as typeof import('lodash').isEqual;
  const nameOf = (item: unknown): unknown => (item as { name?: unknown } | undefined)?.name;
  // A copy such as `{...container, image}` is another object, but has the name.
  const sameName = (a: unknown, b: unknown): boolean => nameOf(a) !== undefined && nameOf(a) === nameOf(b);
  for (const same of [isEqual, sameName]) {
    fillGaps(indexes, previous.length, (gone, added) => equalItems(gone, added, (a, b) => same(plain[a], items[b])));
  }
  matchMovedScalars(indexes, plain, items);
  fillGaps(indexes, previous.length, (gone, added) => (gone.length === added.length ? gone : []));
  return indexes;
}

function matchMovedScalars(indexes: number[], previous: readonly unknown[], items: readonly unknown[]): void {
  const taken = new Set(indexes);
  const left = new Map(previous.flatMap((item, index) => (taken.has(index) ? [] : [[item, index] as const])));
  items.forEach((item, index) => {
    if (indexes[index] !== NEW_ITEM) return;
    indexes[index] = left.get(item) ?? NEW_ITEM;
    left.delete(item);
  });
}
