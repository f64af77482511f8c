// Between our values and the plain JavaScript objects that library users see.
import { count, LIMITS } from './limits.js';
import { readPlain } from './scalar.js';
import { assign, child, isCollection, isList, isMapping, RawScalar, type Value } from './value.js';

/** A deep copy. Integers beyond 2^53 become bigints. */
export function toPlain(value: Value): unknown {
  if (value instanceof RawScalar) {
    const parsed: unknown = JSON.parse(value.json);
    return value.type === 'integer' && !Number.isSafeInteger(parsed) ? BigInt(value.json) : parsed;
  }
  if (isList(value)) return value.map(toPlain);
  if (!isMapping(value)) return value;
  const copy: Record<string, Value> = {};
  for (const key of Object.keys(value)) assign(copy, key, toPlain(value[key]!) as Value);
  return copy;
}

/**
 * A deep copy, in which scalars that still equal those of `previous` keep their spelling. Throws a TypeError for what
 * YAML cannot hold.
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
    const value = convert(plain, child(previous, key));
    path.pop();
    return value;
  };
  const convert = (plain: unknown, previous: Value | undefined): Value => {
    if (previous !== undefined && !isCollection(previous) && toPlain(previous) === plain) return previous;
    if (plain === null || typeof plain === 'string' || typeof plain === 'boolean') return plain;
    if (typeof plain === 'bigint' || Number.isFinite(plain)) return readPlain(String(plain));
    if (plain instanceof Date) return plain.toISOString();
    if (Array.isArray(plain)) return Array.from(plain, (item, index) => within(index, item, previous));
    if (Object.prototype.toString.call(plain) !== '[object Object]') {
      return refuse('is not a string, a finite number, a boolean, null, an array or a plain object');
    }
    const mapping: Record<string, Value> = {};
    for (const [key, item] of Object.entries(plain as object)) {
      if (item !== undefined) assign(mapping, key, within(key, item, previous));
    }
    return mapping;
  };
  return convert(root, previousRoot);
}
