// One random change to a value: a field set, added, removed or renamed, or items inserted, removed or reordered.
import { inheritLineage, noteRenamedKey, positionsOf } from '../../yaml/lineage.js';
import {
  getIn,
  isCollection,
  isList,
  isMapping,
  setIn,
  withItems,
  type Key,
  type Mapping,
  type Value,
} from '../../yaml/value.js';
import type { Random } from './random.js';
import { randomKey, randomValue } from './styled-yaml.js';

export function randomEdit(random: Random, root: Mapping): Mapping {
  const fresh = (): Value => randomValue(random, 2) as Value;
  const path: Key[] = [];
  for (
    let value: Value | undefined = root;
    isCollection(value) && (path.length === 0 || random.chance(0.8));
    value = getIn(root, path)
  ) {
    const keys: Key[] = isList(value) ? [...value.keys()] : Object.keys(value);
    if (keys.length === 0 || random.chance(0.2)) {
      return setIn(root, [...path, isList(value) ? value.length : randomKey(random)], fresh());
    }
    path.push(random.pick(keys));
  }
  const old = getIn(root, path);
  if (isList(old) && random.chance(0.25)) {
    const moved = inheritLineage([...old], old);
    positionsOf(moved).reverse();
    return setIn(root, path, moved.reverse());
  }
  if (isList(old) && random.chance(0.5)) {
    const items = random.some(0, 2, fresh);
    return setIn(root, path, withItems(old, random.below(old.length + 1), random.below(3), items));
  }
  const key = path.at(-1) as string;
  const holder = getIn(root, path.slice(0, -1));
  const newKey = randomKey(random);
  if (isMapping(holder) && !Object.hasOwn(holder, newKey) && random.chance(0.2)) {
    return setIn(root, path.slice(0, -1), withRenamedKey(holder, key, newKey));
  }
  if (typeof old === 'string' && random.chance(0.5)) {
    return setIn(
      root,
      path,
      old.replace(random.pick([/e/, /t/g, /\w+/, /$/]), () =>
        random.pick(['X', '', ' ', '"', "'", '\\', '😀', ' #', '\t']),
      ),
    );
  }
  return setIn(root, path, random.chance(0.25) ? undefined : fresh());
}

/** A copy in which a key has another name, and the same place. */
export function withRenamedKey(mapping: Mapping, from: string, to: string): Mapping {
  const entries = Object.entries(mapping).map(([key, value]) => [key === from ? to : key, value] as const);
  const copy = inheritLineage(Object.fromEntries(entries), mapping);
  noteRenamedKey(copy, from, to);
  return copy;
}
