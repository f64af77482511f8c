import { inheritLineage, LINEAGES, NEW_ITEM, positionsOf } from './lineage.js';

/** A number or boolean that JavaScript would spell differently, such as `1.10`, `0644`, `yes` or 2^53 + 1. */
export class RawScalar {
  constructor(
    readonly text: string,
    readonly type: 'integer' | 'number' | 'boolean',
    /** The same value in JSON's spelling. */
    readonly json: string,
  ) {}
}

export type Scalar = string | number | boolean | RawScalar;
export type Value = Scalar | null | readonly Value[] | Mapping;
export interface Mapping {
  readonly [key: string]: Value;
}
export type Key = string | number;
export type Path = readonly Key[];

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function isCollection(value: Value | undefined): value is Mapping | readonly Value[] {
  return typeof value === 'object' && value !== null && !(value instanceof RawScalar);
}

export function isMapping(value: Value | undefined): value is Mapping {
  return isCollection(value) && !Array.isArray(value);
}

export function isScalar(value: Value | undefined): value is Scalar {
  return value !== undefined && value !== null && !isCollection(value);
}

/** A scalar as it is spelled; empty for anything else. */
export function textOf(value: Value | undefined): string {
  if (typeof value === 'string') return value;
  if (value instanceof RawScalar) return value.text;
  return isScalar(value) ? String(value) : '';
}

export function listOf(value: Value | undefined): readonly Value[] {
  return isList(value) ? value : [];
}

export function mappingOf(value: Value | undefined): Mapping {
  return isMapping(value) ? value : {};
}

/** Own keys only, so that a field called `constructor` is data like any other. */
export function child(value: Value | undefined, key: Key): Value | undefined {
  if (typeof key === 'number') return isList(value) ? value[key] : undefined;
  return isMapping(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

export function getIn(value: Value | undefined, path: Path): Value | undefined {
  let found = value;
  for (let depth = 0; depth < path.length; depth++) found = child(found, path[depth]!);
  return found;
}

/** Assigns in place; plain assignment would take `__proto__` for the prototype. */
export function assign(mapping: Record<string, Value>, key: string, value: Value): void {
  if (key === '__proto__') {
    Object.defineProperty(mapping, key, { value, enumerable: true, writable: true, configurable: true });
  } else mapping[key] = value;
}

/** A copy with one field set, or removed by `undefined`. All that is off the path is shared. */
export function setIn(mapping: Mapping, path: Path, value: Value | undefined): Mapping {
  const descend = (holder: Value | undefined, depth: number): Value | undefined => {
    const key = path[depth];
    return key === undefined ? value : withChild(holder, key, descend(child(holder, key), depth + 1));
  };
  return descend(mapping, 0) as Mapping;
}

export function withChild(holder: Value | undefined, key: Key, value: Value | undefined): Value {
  if (typeof key === 'number') {
    const list = listOf(holder);
    if (value === undefined) return withItems(list, key, 1, []);
    return key < list.length ? inheritLineage(list.with(key, value), list) : withItems(list, key, 0, [value]);
  }
  const mapping = mappingOf(holder);
  const copy: Record<string, Value> = inheritLineage({ ...mapping }, mapping);
  if (value === undefined) {
    delete copy[key];
    LINEAGES.get(copy)?.keys?.delete(key);
  } else assign(copy, key, value);
  return copy;
}

/** A copy in which new `items` stand for `removed` items at `index`. */
export function withItems(list: readonly Value[], index: number, removed: number, items: readonly Value[]): Value[] {
  const copy = inheritLineage([...list], list);
  positionsOf(copy).splice(index, removed, ...items.map(() => NEW_ITEM));
  copy.splice(index, removed, ...items);
  return copy;
}

export function mapValues(mapping: Mapping, change: (value: Value, key: string) => Value): Mapping {
  const entries = Object.entries(mapping).map(([key, value]) => [key, change(value, key)] as const);
  return inheritLineage(Object.fromEntries(entries), mapping);
}

/** Key order does not count; spelling does. */
export function equal(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (a instanceof RawScalar) return b instanceof RawScalar && a.text === b.text;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, index) => equal(item, b[index]));
  if (!isMapping(a) || !isMapping(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equal(a[key], child(b, key)));
}

/** The shortest paths at which two values differ. */
export function changedPaths(a: Value | undefined, b: Value | undefined, path: Path = []): Path[] {
  if (a === b) return [];
  const within = (keys: Iterable<Key>): Path[] =>
    [...keys].flatMap((key) => changedPaths(child(a, key), child(b, key), [...path, key]));
  if (isMapping(a) && isMapping(b)) return within(new Set([...Object.keys(a), ...Object.keys(b)]));
  if (isList(a) && isList(b)) return within((a.length > b.length ? a : b).keys());
  return equal(a, b) ? [] : [path];
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, index) => key === path[index]);
}
