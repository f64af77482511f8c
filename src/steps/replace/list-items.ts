// Which item of a list a new one stands for.
import type { ResourceEditor } from '../../edit/editor.js';
import type { Field } from '../../edit/field.js';
import { Refusal } from '../../edit/refusal.js';
import type { ListMerge, MergeKey } from '../../kubernetes/merge-keys.js';
import { child, isScalar, textOf, type Value } from '../../yaml/value.js';

/** Where no schema knows the list, items that all have a name go by it. */
export function mergeOf({ place }: Field, items: readonly Value[], editor: ResourceEditor): ListMerge {
  return (
    editor.listMerge(place) ??
    (items.length > 0 && items.every((item) => isScalar(child(item, 'name'))) ? [{ name: 'name' }] : 'atomic')
  );
}

/** The positions of the items that have the same keys. */
export function positionsLike(list: readonly Value[], item: Value, keys: readonly MergeKey[]): number[] {
  const keyOf = (each: Value, { name, fallback }: MergeKey): string => textOf(child(each, name) ?? fallback);
  if (keyOf(item, keys[0]!) === '') return [];
  return [...list.keys()].filter((position) => keys.every((key) => keyOf(list[position]!, key) === keyOf(item, key)));
}

/** Undefined if there is none. */
export function positionLike(list: readonly Value[], item: Value, keys: readonly MergeKey[]): number | undefined {
  const [position, second] = positionsLike(list, item, keys);
  if (second !== undefined) {
    throw new Refusal(
      `items ${position} and ${second} have the same ${keys.map(({ name }) => name).join(' and ')}, so either could be meant`,
      child(item, keys[0]!.name),
    );
  }
  return position;
}
