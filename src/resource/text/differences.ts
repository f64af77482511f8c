// Where two sequences differ: the lines of a text, its words, or the items of a list.
import { NEW_ITEM } from '../../yaml/lineage.js';
import { equalItems } from '../../yaml/match-entries.js';

/** The elements from `start` to `end` of the first sequence became those from `newStart` to `newEnd` of the second. */
export interface Difference {
  readonly start: number;
  readonly end: number;
  readonly newStart: number;
  readonly newEnd: number;
}

/** A placeholder, a run of letters and digits, or a run of one other character. */
const WORD = /\$\{[^{}]*\}|\$\([\w.-]+\)|[\p{L}\p{N}]+|(.)\1*/gsu;

export function differences<T>(a: readonly T[], b: readonly T[]): Difference[] {
  let [head, tail] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  const found: Difference[] = [];
  let [start, newStart] = [head, head];
  const reach = (end: number, newEnd: number): void => {
    if (start < end || newStart < newEnd) found.push({ start, end, newStart, newEnd });
    [start, newStart] = [end + 1, newEnd + 1];
  };
  const [restOfA, restOfB] = [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
  for (const [inA, inB] of commonElements(restOfA, restOfB)) reach(head + inA, head + inB);
  reach(a.length - tail, b.length - tail);
  return found;
}

/** As pairs of positions. A diff takes quadratic time, so it gets only what may have moved. */
function commonElements<T>(a: readonly T[], b: readonly T[]): [number, number][] {
  if (a.length === 0 || b.length === 0) return [];
  if (a.length === b.length) {
    const replaced = new Set(a.filter((each, index) => each !== b[index]));
    const hasMoved = b.some((each, index) => each !== a[index] && replaced.has(each));
    if (!hasMoved) return a.flatMap((each, index) => (each === b[index] ? [[index, index]] : []));
  }
  const shared = (list: readonly T[], other: ReadonlySet<T>): number[] =>
    list.flatMap((each, index) => (other.has(each) ? index : []));
  const [inA, inB] = [shared(a, new Set(b)), shared(b, new Set(a))];
  return equalItems(inA, inB, (left, right) => a[left] === b[right]).flatMap((position, index) =>
    position === NEW_ITEM ? [] : [[position, inB[index]!]],
  );
}

/** Where each piece starts in their joined text, and then where the last ends. */
export function offsetsOf(pieces: readonly string[]): number[] {
  const offsets = [0];
  for (const piece of pieces) offsets.push(offsets.at(-1)! + piece.length);
  return offsets;
}

/**
 * Between whole words, as offsets. Where a repeated word lets a difference be placed in two ways, it is placed last, or
 * with `early` first.
 */
export function wordDifferences(a: string, b: string, early = false): Difference[] {
  const [wordsOfA, wordsOfB] = [a.match(WORD) ?? [], b.match(WORD) ?? []];
  const [inA, inB] = [offsetsOf(wordsOfA), offsetsOf(wordsOfB)];
  const found = early
    ? differences(wordsOfA.toReversed(), wordsOfB.toReversed())
        .map(({ start, end, newStart, newEnd }) => ({
          start: wordsOfA.length - end,
          end: wordsOfA.length - start,
          newStart: wordsOfB.length - newEnd,
          newEnd: wordsOfB.length - newStart,
        }))
        .toReversed()
    : differences(wordsOfA, wordsOfB);
  return found.map(({ start, end, newStart, newEnd }) => ({
    start: inA[start]!,
    end: inA[end]!,
    newStart: inB[newStart]!,
    newEnd: inB[newEnd]!,
  }));
}
