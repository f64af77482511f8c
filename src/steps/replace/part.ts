// Reading and writing part of a text, by delimiter or by pattern.
import type { Regex } from '../../resource/text/regex.js';
import { plural } from '../../resource/messages/wording.js';
import { count, LIMITS } from '../../yaml/limits.js';
import { applySplices } from '../../yaml/splice.js';
import { Refusal } from './refusal.js';
import type { Part } from './replacement.js';

type Range = { start: number; end: number };

export function checkLength(characters: number): void {
  if (characters > LIMITS.valueCharacters) {
    throw new Refusal(`the value would be longer than the limit of ${count(LIMITS.valueCharacters)} characters`);
  }
}

/** Each match, or its first group. As in Go, an empty match right after another does not count. */
function* matchesIn(text: string, pattern: Regex): Generator<Range> {
  const matcher = pattern.matcher(text);
  const group = Math.min(pattern.groupCount(), 1);
  for (let previousEnd = -1; matcher.find(); previousEnd = matcher.end()) {
    if (matcher.end() > previousEnd && matcher.start(group) >= 0) {
      yield { start: matcher.start(group), end: matcher.end(group) };
    }
  }
}

export function takePart(text: string, part: Part): string {
  if ('pattern' in part) {
    const [match] = matchesIn(text, part.pattern);
    if (!match) throw new Refusal(`the pattern ${JSON.stringify(part.pattern.pattern())} does not match`, text);
    return text.slice(match.start, match.end);
  }
  const pieces = text.split(part.delimiter);
  const piece = pieces[part.index];
  if (piece === undefined) {
    throw new Refusal(
      `index ${part.index} is out of bounds: ${JSON.stringify(part.delimiter)} splits the value into ${plural(pieces.length, 'piece')}`,
      text,
    );
  }
  return piece;
}

/**
 * Undefined if the pattern does not match. With `repeatable`, a value that already stands there is not written again.
 */
export function putPart(text: string, part: Part, value: string, repeatable: boolean): string | undefined {
  if ('pattern' in part) {
    const matches = [...matchesIn(text, part.pattern)];
    if (matches.length === 0) return repeatable && standsIn(text, value) ? text : undefined;
    checkLength(text.length + matches.length * value.length);
    return applySplices(
      text,
      matches
        .filter((match) => !(repeatable && coverOf(text, match, value)))
        .map((match) => ({ ...match, text: value })),
    );
  }
  const { delimiter, index } = part;
  const pieces = text.split(delimiter);
  checkLength(text.length + value.length);
  if (repeatable && text !== '' && standingAt(pieces, value.split(delimiter), index) !== undefined) return text;
  return (index < 0 ? [value, ...pieces] : pieces.toSpliced(index, 1, value)).join(delimiter);
}

/** Where `value` stands in the text, if that is around the match. */
function coverOf(text: string, { start, end }: Range, value: string): Range | undefined {
  const from = Math.max(end - value.length, 0);
  const at = end - start <= value.length ? text.slice(from, start + value.length).indexOf(value) : -1;
  return at < 0 ? undefined : { start: from + at, end: from + at + value.length };
}

/** A name that an earlier run wrote makes way for the new one; a write beside it or inside it would leave both. */
export function withFormerReplaced(text: string, part: Part, value: string, formers: readonly string[]): string {
  for (const former of formers.filter((each) => each !== value && each !== '' && standsIn(text, each))) {
    if ('pattern' in part) {
      const matches = [...matchesIn(text, part.pattern)];
      if (matches.length === 0) return text.replaceAll(former, () => value);
      const covers = new Map(
        matches
          .flatMap((match) => coverOf(text, match, former) ?? [])
          .map((cover) => [cover.start, { ...cover, text: value }]),
      );
      if (covers.size > 0) return applySplices(text, [...covers.values()]);
    } else {
      const [pieces, old] = [text.split(part.delimiter), former.split(part.delimiter)];
      const start = standingAt(pieces, old, part.index);
      if (start !== undefined) return pieces.toSpliced(start, old.length, value).join(part.delimiter);
    }
  }
  return text;
}

/** Not by chance: digits within a longer number, or a letter or two within a word, do not count. */
function standsIn(text: string, value: string): boolean {
  const runsOn = (inner = '', outer = ''): boolean =>
    /^\d\d$/.test(inner + outer) || (value.length < 3 && /^[a-z]{2}$/i.test(inner + outer));
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
    if (!runsOn(value[0], text[at - 1]) && !runsOn(value.at(-1), text[at + value.length])) return true;
  }
  return false;
}

/**
 * A value that holds the delimiter takes several pieces. One that was appended starts before its index, and ends the
 * text.
 */
function standingAt(pieces: readonly string[], value: readonly string[], index: number): number | undefined {
  const start = index < 0 ? 0 : Math.min(index, pieces.length - value.length);
  return (start > 0 || start === Math.max(index, 0)) && value.every((piece, offset) => pieces[start + offset] === piece)
    ? start
    : undefined;
}
