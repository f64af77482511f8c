// The fields in which two versions of a resource differ.
import { diffArrays } from 'diff';
import { child, equal, isList, isMapping, type Key, type Path, type Value } from '../../yaml/value.js';
import { COMPACT_JSON, renderFlow } from '../../yaml/render.js';

/** Past this many edits, comparing takes too long, and all is shown as removed and added. */
const MOST_EDITS = 2000;

/** Where a value stands on one side. */
export interface Found {
  readonly value: Value;
  readonly path: Path;
}

export interface FieldChange {
  /** As `path`, but an item of a list is told by its name where it has one. */
  readonly label: readonly (Key | { readonly name: string })[];
  readonly before: Found | undefined;
  readonly after: Found | undefined;
}

/** A stretch of one sequence, and what stands for it in the other. */
export interface Stretch {
  readonly isSame: boolean;
  readonly before: readonly number[];
  readonly after: readonly number[];
}

/** Cuts two sequences into stretches of indexes, which are in turn the same and different. */
export function align(before: string[], after: string[]): Stretch[] {
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return [{ isSame: false, before: [...before.keys()], after: [...after.keys()] }];
  const stretches: { isSame: boolean; before: number[]; after: number[] }[] = [];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of parts) {
    const isSame = !added && !removed;
    if (stretches.at(-1)?.isSame !== isSame) stretches.push({ isSame, before: [], after: [] });
    for (let index = 0; index < count; index++) {
      if (!added) stretches.at(-1)!.before.push(from++);
      if (!removed) stretches.at(-1)!.after.push(to++);
    }
  }
  return stretches;
}

/** Undefined unless each item has a name of its own. */
function namesOf(list: readonly Value[]): string[] | undefined {
  const names = list.map((item) => child(item, 'name')).filter((name) => typeof name === 'string');
  return new Set(names).size === list.length ? names : undefined;
}

function below(found: Found, key: Key | undefined): Found | undefined {
  const value = key === undefined ? undefined : child(found.value, key);
  return value === undefined ? undefined : { value, path: [...found.path, key!] };
}

function changesInList(label: FieldChange['label'], before: Found, after: Found): FieldChange[] {
  const lists = [before.value, after.value] as (readonly Value[])[];
  const [oldNames, newNames] = lists.map(namesOf);
  const isNamed = oldNames && newNames;
  const [oldKeys, newKeys] = isNamed
    ? [oldNames, newNames]
    : lists.map((list) => list.map((item) => renderFlow(item, COMPACT_JSON)));
  const compare = (from: number | undefined, to: number | undefined): FieldChange[] => {
    // An item that comes or goes is told by its position, as that may matter.
    const step = isNamed && from !== undefined && to !== undefined ? { name: newNames[to]! } : (to ?? from!);
    return fieldChanges(below(before, from), below(after, to), [...label, step]);
  };
  return align(oldKeys!, newKeys!).flatMap((stretch) => {
    const pairCount = stretch.isSame || !isNamed ? Math.min(stretch.before.length, stretch.after.length) : 0;
    return [
      ...stretch.before.flatMap((from, index) => compare(from, index < pairCount ? stretch.after[index] : undefined)),
      ...stretch.after.slice(pairCount).flatMap((to) => compare(undefined, to)),
    ];
  });
}

export function fieldChanges(
  before: Found | undefined,
  after: Found | undefined,
  label: FieldChange['label'] = [],
): FieldChange[] {
  if (equal(before?.value, after?.value)) return [];
  if (isList(before?.value) && isList(after?.value)) return changesInList(label, before, after);
  if (!isMapping(before?.value) || !isMapping(after?.value)) return [{ label, before, after }];
  const keys = new Set([...Object.keys(before.value), ...Object.keys(after.value)]);
  return [...keys].flatMap((key) => fieldChanges(below(before, key), below(after, key), [...label, key]));
}
