// Reading and writing part of a text, by delimiter or by pattern.
import { plural } from '../report/wording.js';
import type { Regex } from '../resource/text/regex.js';
import { count, LIMITS } from '../yaml/limits.js';
import type { Splice } from '../yaml/splice.js';
import { Refusal } from './refusal.js';

export type Part = { readonly delimiter: string; readonly index: number } | { readonly pattern: Regex };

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

/** What puts the value in that part of the text. None if the pattern does not match. */
export function splicesFor(text: string, part: Part, value: string): Splice[] {
  if ('pattern' in part) return Array.from(matchesIn(text, part.pattern), (match) => ({ ...match, text: value }));
  const { delimiter, index } = part;
  if (index < 0) return [{ start: 0, end: 0, text: value + delimiter }];
  let start = 0;
  for (let passed = 0; passed < index; passed++) {
    const next = text.indexOf(delimiter, start);
    if (next < 0) return [{ start: text.length, end: text.length, text: delimiter + value }];
    start = next + delimiter.length;
  }
  const end = text.indexOf(delimiter, start);
  return [{ start, end: end < 0 ? text.length : end, text: value }];
}
