// Small pieces of messages.
import { doubleQuoted, typeOf } from '../yaml/scalar.js';
import { isList, isMapping, type Value } from '../yaml/value.js';
import { mark, markExcerpt, markValue } from './marks.js';
import type { Range } from '../secrets/search/ranges.js';

const LONGEST_COMPARED = 100;

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first few, and how many more there are. */
export function listSome<T>(items: readonly T[], describe: (item: T) => string, most = 5): string {
  return (
    items.slice(0, most).map(describe).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '')
  );
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
}

export function describeType(value: Value): string {
  if (value === null) return 'null';
  if (isList(value)) return 'a list';
  return withArticle(isMapping(value) ? 'map' : typeOf(value));
}

/** Quoted, on one line and cut short, with its secrets hidden. Only for a `Report` or `fail`, which finish the text. */
export function showValue(value: Value): string {
  return markValue(value);
}

/** As `showValue`, but a long string is cut down to the range and what surrounds it. */
export function showExcerpt(text: string, about: Range): string {
  return markExcerpt(text, about);
}

/** As `showValue`, for the user's text as it is: a name, or what another program said. */
export function showText(text: string): string {
  return text && mark('text', text);
}

/** Edits, counting a swap of neighbours as one. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, index) => index)];
  for (let i = 1; i <= a.length; i++) {
    const [row, above] = [[i], rows[i - 1]!];
    for (let j = 1; j <= b.length; j++) {
      const swapped =
        i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2]![j - 2]! + 1 : Infinity;
      row[j] = Math.min(above[j]! + 1, row[j - 1]! + 1, above[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1), swapped);
    }
    rows.push(row);
  }
  return rows[a.length]![b.length]!;
}

function closest(wanted: string, candidates: Iterable<string>): string {
  if (wanted.length > LONGEST_COMPARED) return '';
  let best = '';
  let bound = Math.min(Math.floor(wanted.length / 3), 3) + 1;
  for (const candidate of candidates) {
    if (candidate === wanted || Math.abs(candidate.length - wanted.length) >= bound) continue;
    const edits = distance(wanted.toLowerCase(), candidate.toLowerCase());
    if (edits < bound) [best, bound] = [candidate, edits];
  }
  return best;
}

/** `; did you mean "x"?`, or nothing if no candidate is close or the closest is secret. */
export function didYouMean(wanted: string, candidates: Iterable<string>): string {
  const best = closest(wanted, candidates);
  return best && mark('suggestion', best);
}

/** As `didYouMean`, among the command's own words, which are no secret. The text is final, so any error may hold it. */
export function didYouMeanKeyword(wanted: string, keywords: Iterable<string>): string {
  const best = closest(wanted, keywords);
  return best && `; did you mean ${doubleQuoted(best)}?`;
}
