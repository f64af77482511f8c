import type { Splice } from '../../yaml/splice.js';

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** In order, with those that overlap or touch made one. */
export function mergeRanges(ranges: readonly Range[]): Range[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** Finds, of ranges that are in order, the last that starts at or before an offset. */
export function rangeFinder<T extends Range>(ranges: readonly T[]): (offset: number) => T | undefined {
  const sortedLastIndex = require('lodash/sortedLastIndex.js') as typeof import('lodash').sortedLastIndex;
  const starts = ranges.map(({ start }) => start);
  return (offset) => ranges[sortedLastIndex(starts, offset) - 1];
}

/** Given splices of a text, takes a range of the result back to the text. What reaches into a splice takes all of it. */
export function rangeBefore(splices: readonly Splice[]): (range: Range) => Range {
  let [kept, length] = [0, 0];
  const spliceAt = rangeFinder(
    splices.map((splice) => {
      const start = length + Math.max(splice.start - kept, 0);
      [kept, length] = [Math.max(kept, splice.end), start + splice.text.length];
      return { start, end: length, before: { start: splice.start, end: kept } };
    }),
  );
  const characterAt = (offset: number): Range => {
    const splice = spliceAt(offset);
    if (splice && offset < splice.end) return splice.before;
    const start = splice ? splice.before.end + offset - splice.end : offset;
    return { start, end: start + 1 };
  };
  return ({ start, end }) => ({ start: characterAt(start).start, end: characterAt(end - 1).end });
}

/** The parts of `ranges` that none of `holes` covers. */
export function without(ranges: readonly Range[], holes: readonly Range[]): Range[] {
  const gaps = mergeRanges(holes);
  const left: Range[] = [];
  let next = 0;
  for (const range of mergeRanges(ranges)) {
    let { start } = range;
    while (next < gaps.length && gaps[next]!.end <= start) next++;
    for (let index = next; index < gaps.length && gaps[index]!.start < range.end; index++) {
      if (start < gaps[index]!.start) left.push({ start, end: gaps[index]!.start });
      start = gaps[index]!.end;
    }
    if (start < range.end) left.push({ start, end: range.end });
  }
  return left;
}
