// What stands for secret text in an entry. `(hidden 8)` is eight characters that are not stored. In `was`,
// `(hidden #2)` is the text that the second mark of `now` stands for, which can be read from the resource.
import { mergeRanges, without, type Range } from '../../secrets/search/ranges.js';
import { wordDifferences } from '../../resource/text/differences.js';
import { applySplices } from '../../yaml/splice.js';
import { child, equal, isList, isMapping, isScalar, mapValues, textOf, type Value } from '../../yaml/value.js';

/** In an undone resource, it stands for each character that was not stored. Unicode keeps it for such uses. */
export const UNKNOWN = '\uFDD0';
export const UNKNOWN_TEXT = /\uFDD0+/g;

/** Kubernetes stores no larger object, so a greater length is damage. */
const LONGEST_UNKNOWN = 2 ** 21;
const OPENING = '(hidden ';
const MARK = /\(hidden (#?\d+)(?: in \d+ lines)?\)/;
const LINES_IN_MARK = /(?<=\(hidden \d+ in )\d+(?= lines\))/g;

function escaped(text: string): string {
  return text.replaceAll(OPENING, `${OPENING}\\`);
}

/** Literal texts and the insides of marks, in turn. */
export function partsOf(text: string): string[] {
  if (!text.includes(OPENING)) return [text];
  return text.split(MARK).map((part) => part.replaceAll(`${OPENING}\\`, OPENING));
}

/** Changes each scalar of a value. */
export function mapScalars(value: Value, change: (scalar: Value) => Value): Value {
  if (isList(value)) return value.map((item) => mapScalars(item, change));
  return isMapping(value) ? mapValues(value, (item) => mapScalars(item, change)) : change(value);
}

export function someText(value: Value | undefined, test: (text: string) => boolean): boolean {
  if (typeof value === 'string') return test(value);
  return (isList(value) || isMapping(value)) && Object.values(value).some((item) => someText(item, test));
}

export function hasMarks(value: Value | undefined): boolean {
  return someText(value, (text) => MARK.test(text));
}

export function hasUnknown(value: Value | undefined): boolean {
  return someText(value, (text) => text.includes(UNKNOWN));
}

/** Then no stored text shows where one mark ends and the next begins, once a length has changed. */
export function hasTouchingMarks(stored: Value | undefined): stored is string {
  return typeof stored === 'string' && partsOf(stored).slice(1, -1).includes('');
}

/** The text before the first mark. */
export function literalStart(stored: string): string {
  return partsOf(stored)[0]!;
}

/** The text after the last mark. */
export function literalEnd(stored: string): string {
  return partsOf(stored).at(-1)!;
}

/** Of the text that `stored` stands for. */
export function lengthOf(stored: string): number {
  return partsOf(stored).reduce((sum, part, index) => sum + (index % 2 === 0 ? part.length : Number(part)), 0);
}

function withMarks(text: string, marks: readonly (Range & { readonly text: string })[]): string {
  const sorted = marks.toSorted((a, b) => a.start - b.start);
  const between = [...sorted, { start: text.length }].map(({ start: end }, index) => {
    const start = sorted[index - 1]?.end ?? 0;
    return { start, end, text: escaped(text.slice(start, end)) };
  });
  return applySplices(
    text,
    between.flatMap((literal, index) => [literal, ...sorted.slice(index, index + 1)]),
  );
}

function lengthMark({ start, end }: Range): Range & { text: string } {
  return { start, end, text: `${OPENING}${end - start})` };
}

function withUnknown(text: string, ranges: readonly Range[]): Range[] {
  const unknown = Array.from(text.matchAll(UNKNOWN_TEXT), ({ index, 0: run }) => ({
    start: index,
    end: index + run.length,
  }));
  return mergeRanges([...ranges, ...unknown]).filter(({ start, end }) => start < end);
}

/** One text, with marks for its secret ranges. */
export function hide(text: string, secret: readonly Range[]): string {
  if (secret.length === 0 && !text.includes(UNKNOWN)) return escaped(text);
  return withMarks(text, withUnknown(text, secret).map(lengthMark));
}

/** Both texts of a change. Secret text of `was` that still stands in `now` is not lost: its mark points there. */
export function hideBoth(was: string, now: string, secret: { was: Range[]; now: Range[] }): [string, string] {
  const hidden = withUnknown(was, secret.was);
  if (hidden.length === 0) return [escaped(was), hide(now, secret.now)];
  const kept: { inWas: Range; inNow: Range }[] = [];
  const lost: Range[] = [];
  const within = (start: number, end: number): Range[] =>
    hidden
      .map((range) => ({ start: Math.max(range.start, start), end: Math.min(range.end, end) }))
      .filter((range) => range.start < range.end);
  const keep = (inWas: Range, start: number): number =>
    kept.push({ inWas, inNow: { start, end: start + inWas.end - inWas.start } });
  let passed = 0;
  const last = { start: was.length, end: was.length, newStart: now.length, newEnd: now.length };
  for (const { start, end, newStart, newEnd } of [...wordDifferences(was, now), last]) {
    for (const range of within(passed, start)) keep(range, range.start + newStart - start);
    // A placeholder's default stands in the new text if it was used.
    let from = newStart;
    for (const range of within(start, end)) {
      const found = now.slice(0, newEnd).indexOf(was.slice(range.start, range.end), from);
      if (found < 0) lost.push(range);
      else from = kept[keep(range, found) - 1]!.inNow.end;
    }
    passed = end;
  }
  const inNow = [
    ...kept.map((each) => each.inNow),
    ...without(
      withUnknown(now, secret.now),
      kept.map((each) => each.inNow),
    ),
  ].toSorted((a, b) => a.start - b.start);
  const numbers = new Map(inNow.map((range, index) => [range, index + 1]));
  const pointers = kept.map((each) => ({ ...each.inWas, text: `${OPENING}#${numbers.get(each.inNow)})` }));
  return [withMarks(was, [...pointers, ...lost.map(lengthMark)]), withMarks(now, inNow.map(lengthMark))];
}

/** The texts that the marks of `stored` stand for, if `text` has all the rest at `start`; and where the match ends. */
export function matchText(stored: string, text: string, start: number): { hidden: string[]; end: number } | undefined {
  const hidden: string[] = [];
  let end = start;
  for (const [index, part] of partsOf(stored).entries()) {
    const standing = text.slice(end, (end += index % 2 === 0 ? part.length : Number(part)));
    if (index % 2 === 1) hidden.push(standing);
    else if (standing !== part && !agreesWhereKnown(standing, part)) return undefined;
  }
  return end <= text.length ? { hidden, end } : undefined;
}

function agreesWhereKnown(standing: string, part: string): boolean {
  return standing.includes(UNKNOWN) && standing.split('').every((each, at) => each === UNKNOWN || each === part[at]);
}

/** The texts that the marks of `stored` stand for, if the value has all the rest. */
export function matchValue(stored: Value, value: Value | undefined): string[] | undefined {
  if (isList(stored) || isMapping(stored)) {
    const isAlike = isList(stored) ? isList(value) : isMapping(value);
    if (!isAlike || Object.keys(stored).length !== Object.keys(value!).length) return undefined;
    const keys = isList(stored) ? [...stored.keys()] : Object.keys(stored);
    const matches = keys.map((key) => matchValue(child(stored, key)!, child(value, key)));
    return matches.includes(undefined) ? undefined : (matches as string[][]).flat();
  }
  if (equal(stored, value) && !hasMarks(stored)) return [];
  const mayDiffer = someText(stored, (text) => text.includes(OPENING)) || hasUnknown(value);
  const match = mayDiffer && isScalar(value) ? matchText(textOf(stored), textOf(value), 0) : undefined;
  return match?.end === textOf(value).length ? match.hidden : undefined;
}

/** Gives marks their number of lines, or a line that was shortened by hand could seem to go on into the next. */
export function withLineCounts(stored: string, text: string): string {
  const hidden = matchText(stored, text, 0)?.hidden ?? [];
  return stored.replace(new RegExp(MARK, 'g'), (mark) => {
    const lines = hidden.shift()?.split('\n').length ?? 1;
    return lines > 1 ? `${mark.slice(0, -1)} in ${lines} lines)` : mark;
  });
}

export function hasSameLineCount(stored: string, text: string): boolean {
  const inMarks = (stored.match(LINES_IN_MARK) ?? []).reduce((sum, lines) => sum + Number(lines) - 1, 0);
  return text.includes(UNKNOWN) || stored.split('\n').length + inMarks === text.split('\n').length;
}

/** A stored value with text in place of its marks. `hidden` is what the marks of `now` stand for. */
export function revealed(stored: Value, side: 'was' | 'now', hidden: readonly string[]): Value {
  if (!someText(stored, (text) => text.includes(OPENING))) return stored;
  let next = 0;
  const textFor = (mark: string): string => {
    if (mark.startsWith('#')) return hidden[Number(mark.slice(1)) - 1] ?? UNKNOWN;
    return (side === 'now' ? hidden[next++] : undefined) ?? UNKNOWN.repeat(Math.min(Number(mark), LONGEST_UNKNOWN));
  };
  return mapScalars(stored, (scalar) =>
    typeof scalar === 'string'
      ? partsOf(scalar)
          .map((part, index) => (index % 2 === 0 ? part : textFor(part)))
          .join('')
      : scalar,
  );
}
