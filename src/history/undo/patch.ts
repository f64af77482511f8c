// Makes many changes to a resource at once. Their paths all count from the version before any of them.
import { Refusal } from '../../edit/refusal.js';
import { toBase64 } from '../../resource/text/base64.js';
import { LINEAGES, restoredPosition, type Lineage } from '../../yaml/lineage.js';
import { applySplices } from '../../yaml/splice.js';
import { isList, type Key, type Mapping, type Path, type Value } from '../../yaml/value.js';
import { isEmptyCollection, type Change } from '../entries/compare.js';
import { decoded, joinLines } from '../entries/lines.js';
import { groupBy } from '../entries/groups.js';

export type Patch = { readonly path: Path; readonly encoding?: 'base64' } &
  /** Without a value, the field goes. With `ifEmpty`, only if nothing is left in it. */
  (
    | { readonly op: 'set'; readonly value: Value | undefined; readonly ifEmpty?: boolean }
    | { readonly op: 'insert'; readonly value: Value; readonly at: number; readonly comment?: string }
    | { readonly op: 'rename'; readonly key: string }
    | { readonly op: 'splice'; readonly start: number; readonly end: number; readonly text: string }
  );

/** Puts `value` in the place of a change's `now`. */
export function patchAt({ path, encoding, of, offset, now }: Change, value: Value | undefined): Patch {
  if (of !== 'lines') return { op: 'set', path, encoding, value };
  const end = offset! + ((now ?? '') as string).length;
  return { op: 'splice', path, encoding, start: offset!, end, text: (value ?? '') as string };
}

export function patched(object: Mapping, patches: readonly Patch[]): Mapping {
  return patches.length === 0 ? object : (patchedCollection(object, patches, 0) as Mapping);
}

interface Slot {
  readonly key: Key;
  readonly value: Value;
  /** Its key or position in the input. */
  readonly asRead: Key;
  /** Set for one that is put back. */
  readonly comment?: string;
}

function patchedCollection(holder: Mapping | readonly Value[], patches: readonly Patch[], depth: number): Value {
  const isInsertion = (patch: Patch): patch is Patch & { op: 'insert' } =>
    patch.op === 'insert' && patch.path.length === depth + 1;
  const byKey = groupBy(
    patches.filter((patch) => !isInsertion(patch)),
    ({ path }) => path[depth]!,
  );
  const insertions = patches.filter(isInsertion).toSorted((a, b) => b.at - a.at);
  const lineage = LINEAGES.get(holder);
  const slots: Slot[] = [];
  const insertUpTo = (position: () => number): void => {
    while (insertions.length > 0 && insertions.at(-1)!.at <= position()) {
      const { path, value, comment = '' } = insertions.pop()!;
      slots.push({ key: path[depth]!, value, comment, asRead: isList(holder) ? restoredPosition() : path[depth]! });
    }
  };
  for (const key of isList(holder) ? holder.keys() : Object.keys(holder)) {
    insertUpTo(() => slots.length);
    const own = byKey.get(key);
    const old = (holder as Record<Key, Value>)[key]!;
    const value = own ? patchedValue(old, own, depth + 1) : old;
    const renaming = own?.find(({ op, path }) => op === 'rename' && path.length === depth + 1);
    const asRead = (typeof key === 'number' ? lineage?.positions?.[key] : lineage?.keys?.get(key)) ?? key;
    if (value === undefined) continue;
    const comment = lineage?.restored?.get(asRead);
    slots.push({ key: renaming?.op === 'rename' ? renaming.key : key, value, asRead, comment });
  }
  insertUpTo(() => Infinity);
  const result = isList(holder)
    ? slots.map(({ value }) => value)
    : Object.fromEntries(slots.map(({ key, value }) => [key, value]));
  if (Object.keys(result).length < slots.length) {
    throw new Refusal('a key that was renamed cannot get its old name back, as the map has a new key of that name');
  }
  const kept = lineageOf(slots, isList(holder) ? holder.length : undefined);
  if (kept) LINEAGES.set(result, kept);
  return result;
}

/** `oldLength` is given for a list. */
function lineageOf(slots: readonly Slot[], oldLength: number | undefined): Lineage | undefined {
  const moved = slots.filter(({ key, asRead }, index) => asRead !== (oldLength === undefined ? key : index));
  const putBack = slots.filter(({ comment }) => comment !== undefined);
  if (moved.length + putBack.length === 0 && (oldLength ?? slots.length) === slots.length) return undefined;
  const restored = putBack.length > 0 ? new Map(putBack.map(({ asRead, comment }) => [asRead, comment!])) : undefined;
  return oldLength === undefined
    ? { restored, keys: new Map(moved.map(({ key, asRead }) => [key as string, asRead as string])) }
    : { restored, positions: slots.map(({ asRead }) => asRead as number) };
}

function patchedValue(old: Value, patches: readonly Patch[], depth: number): Value | undefined {
  const deeper = patches.filter(({ path }) => path.length > depth);
  let value: Value | undefined = deeper.length > 0 ? patchedCollection(old as Mapping, deeper, depth) : old;
  const own = patches.filter(({ path, op }) => path.length === depth && op !== 'rename');
  const splices = own.filter((patch) => patch.op === 'splice').toSorted((a, b) => a.start - b.start || a.end - b.end);
  if (splices.length > 0) {
    const text = (own[0]!.encoding && decoded(old)) ?? (old as string);
    value = joinLines([applySplices(`${text}\n`, splices)]);
  }
  for (const patch of own) if (patch.op === 'set' && (!patch.ifEmpty || isEmptyCollection(value))) value = patch.value;
  return own[0]?.encoding && typeof value === 'string' ? toBase64(value) : value;
}
