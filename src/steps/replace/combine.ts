// mode: merge and mode: append.
import type { Place } from '../../resource/paths/field-walk.js';
import { describeType } from '../../resource/messages/wording.js';
import { assign, child, equal, isList, isMapping, listOf, type Value } from '../../yaml/value.js';
import { below, fit, fitInner, type Typing } from './fit.js';
import { Refusal } from './refusal.js';

/** Maps merge at every depth; anything else is replaced. */
export function merge(old: Value | undefined, value: Value, place: Place, typing: Typing): Value {
  if (!isMapping(value)) throw new Refusal(`mode: merge needs a map from the source, not ${describeType(value)}`);
  if (old === undefined || old === null) return fit(value, old, place, typing);
  if (!isMapping(old)) throw new Refusal(`mode: merge needs a map to merge into, not ${describeType(old)}`);
  const merged: Record<string, Value> = { ...old };
  for (const [key, item] of Object.entries(value)) {
    const standing = child(old, key);
    if (isMapping(standing) && isMapping(item)) assign(merged, key, merge(standing, item, below(place, key), typing));
    else assign(merged, key, fitInner(item, key, place, typing));
  }
  return merged;
}

/** A list from the source is added item by item. `followed` is the old list with its references up to date. */
export function append(
  old: Value,
  value: Value,
  fitItem: (item: Value, index: number) => Value,
  followed: () => Value | undefined,
): Value {
  if (!isList(old)) throw new Refusal(`mode: append needs a list to add to, not ${describeType(old)}`);
  const list = [...old];
  for (const each of isList(value) ? value : [value]) {
    const item = fitItem(each, list.length);
    const holds = (items: readonly Value[]): boolean => items.some((standing) => equal(standing, item));
    if (!holds(list) && !holds(listOf(followed()))) list.push(item);
  }
  return list;
}
