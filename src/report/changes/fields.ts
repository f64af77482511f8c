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

/** As a path, but an item of a list is told by its name where it has one. */
type Label = readonly (Key | { readonly name: string })[];

export interface FieldChange {
  readonly label: Label;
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

/** An item that comes or goes is told by its position, as that may matter. */
function changesByName(
  label: Label,
  before: Found,
  after: Found,
  oldNames: string[],
  newNames: string[],
): FieldChange[] {
  const [oldIndexes, kept] = [new Map(oldNames.map((name, index) => [name, index])), new Set(newNames)];
  const order = ({ path }: Found, names: readonly string[]): Found => ({
    path,
    value: names.filter((name) => oldIndexes.has(name) && kept.has(name)).join(', '),
  });
  return [
    ...oldNames.flatMap((name, from) =>
      kept.has(name) ? [] : fieldChanges(below(before, from), undefined, [...label, from]),
    ),
    ...newNames.flatMap((name, to) =>
      fieldChanges(below(before, oldIndexes.get(name)), below(after, to), [
        ...label,
        oldIndexes.has(name) ? { name } : to,
      ]),
    ),
    ...fieldChanges(order(before, oldNames), order(after, newNames), [...label, '(order)']),
  ];
}

function changesInList(label: Label, before: Found, after: Found): FieldChange[] {
  const lists = [before.value, after.value] as (readonly Value[])[];
  const [oldNames, newNames] = lists.map(namesOf);
  if (oldNames && newNames) return changesByName(label, before, after, oldNames, newNames);
  const [oldItems, newItems] = lists.map((list) => list.map((item) => renderFlow(item, COMPACT_JSON)));
  return align(oldItems!, newItems!).flatMap((stretch) =>
    Array.from({ length: Math.max(stretch.before.length, stretch.after.length) }).flatMap((_, index) => {
      const [from, to] = [stretch.before[index], stretch.after[index]];
      return fieldChanges(below(before, from), below(after, to), [...label, to ?? from!]);
    }),
  );
}

export function fieldChanges(before: Found | undefined, after: Found | undefined, label: Label = []): FieldChange[] {
  if (equal(before?.value, after?.value)) return [];
  if (isList(before?.value) && isList(after?.value)) return changesInList(label, before, after);
  if (!isMapping(before?.value) || !isMapping(after?.value)) return [{ label, before, after }];
  const keys = new Set([...Object.keys(before.value), ...Object.keys(after.value)]);
  return [...keys].flatMap((key) => fieldChanges(below(before, key), below(after, key), [...label, key]));
}
