// Pairs the entries of an edited collection with those that were read, by their lineage.
import { LINEAGES, NEW_ITEM } from './lineage.js';
import { equal, type Mapping, type Value } from './value.js';

/** Lists that differ in more items than this share too little to be worth the quadratic search. */
const MOST_DIFFERENCES = 2000;

export interface ChangedKeys {
  /** Keys that stay, with another value. */
  readonly updated: string[];
  /** From the key that was read. */
  readonly renamed: ReadonlyMap<string, string>;
  readonly added: string[];
  readonly lost: readonly string[];
}

const NO_RENAMES: ReadonlyMap<string, string> = new Map();

export function changedKeys(before: Mapping, after: Mapping): ChangedKeys {
  const renames = LINEAGES.get(after)?.keys;
  const renamed = renames ? renamesBetween(before, after, renames) : NO_RENAMES;
  const newNames = renames && new Set(renamed.values());
  const updated: string[] = [];
  const added: string[] = [];
  let unmatched = -renamed.size;
  for (const _ in before) unmatched++;
  for (const key in after) {
    if (newNames?.has(key)) continue;
    const same = before[key] === after[key];
    if ((same || Object.hasOwn(before, key)) && !(renames && renamed.has(key))) {
      unmatched--;
      if (!same) updated.push(key);
    } else added.push(key);
  }
  const isLost = (key: string): boolean =>
    !renamed.has(key) && (!Object.hasOwn(after, key) || newNames?.has(key) === true);
  return { updated, renamed, added, lost: unmatched > 0 ? Object.keys(before).filter(isLost) : [] };
}

/** A map that was copied from elsewhere may bring renames that mean nothing here. */
function renamesBetween(before: Mapping, after: Mapping, renames: ReadonlyMap<string, string>): Map<string, string> {
  const valid = [...renames].filter(([key, asRead]) => Object.hasOwn(after, key) && Object.hasOwn(before, asRead));
  return new Map(valid.map(([key, asRead]) => [asRead, key]));
}

/** For each item of `after`, its position in `before` or NEW_ITEM. Positions rise, so an item that moved counts as new. */
export function itemPositions(before: readonly Value[], after: readonly Value[]): number[] {
  const recorded = LINEAGES.get(after)?.positions;
  const positions = after.map((_, index) => {
    const position = recorded ? (recorded[index] ?? NEW_ITEM) : index;
    return position < before.length ? position : NEW_ITEM;
  });
  if (!recorded) return positions;
  const rising = risingPart(positions);
  fillGaps(rising, before.length, (gone, added) => equalItems(gone, added, (a, b) => equal(before[a], after[b])));
  return rising;
}

function risingPart(positions: readonly number[]): number[] {
  const kept = positions.filter((position) => position !== NEW_ITEM);
  if (kept.every((position, index) => index === 0 || position > kept[index - 1]!)) return [...positions];
  const sorted = [...new Set(kept)].toSorted((a, b) => a - b);
  return equalItems(sorted, positions, (a, b) => a === b);
}

/**
 * Offers each run of new items the positions that went from the same gap. `pair` is given those positions and the new
 * items' indexes, and returns a position or NEW_ITEM for each index.
 */
export function fillGaps(
  positions: number[],
  lengthBefore: number,
  pair: (gone: number[], added: number[]) => readonly number[],
): void {
  const taken = new Set(positions);
  let added: number[] = [];
  let passed = 0;
  for (let index = 0; index <= positions.length; index++) {
    const position = positions[index] ?? lengthBefore;
    if (position === NEW_ITEM) {
      added.push(index);
      continue;
    }
    const gone: number[] = [];
    for (; passed < position; passed++) if (!taken.has(passed)) gone.push(passed);
    if (gone.length > 0 && added.length > 0) {
      for (const [at, paired] of pair(gone, added).entries()) positions[added[at]!] = paired;
    }
    added = [];
  }
}

/** For each of `added`, the one of `gone` that it is the same as, or NEW_ITEM: as many as keep their order. */
export function equalItems(
  gone: readonly number[],
  added: readonly number[],
  comparator: (gone: number, added: number) => boolean,
): number[] {
  if (gone.length === added.length && gone.every((each, index) => comparator(each, added[index]!))) return [...gone];
  const { diffArrays } = require('diff') as typeof import('diff');
  const runs = diffArrays([...gone], [...added], { comparator, maxEditLength: MOST_DIFFERENCES });
  if (!runs) return added.map(() => NEW_ITEM);
  let passed = 0;
  return runs.flatMap((run) => {
    if (run.added) return run.value.map(() => NEW_ITEM);
    passed += run.count;
    return run.removed ? [] : gone.slice(passed - run.count, passed);
  });
}
