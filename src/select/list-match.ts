// Which items of a list `[key=text]` takes.
import { child, isScalar, textOf, type Value } from '../yaml/value.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import type { Match } from '../resource/paths/field-path.js';

/** What each item is compared by; undefined for one that has no such scalar. */
export function matchedTexts(list: readonly Value[], { key }: Match): (string | undefined)[] {
  return list
    .map((item) => (key === '' ? item : child(item, key)))
    .map((field) => (isScalar(field) ? textOf(field) : undefined));
}

/** A source takes the first exact match, and never searches for plain text. */
export function matchingPositions(list: readonly Value[], match: Match, reading: boolean): number[] {
  const texts = matchedTexts(list, match);
  const where = (test: (text: string) => boolean): number[] =>
    [...texts.keys()].filter((position) => texts[position] !== undefined && test(texts[position]));
  const exact = where((text) => text === (match.literal ?? match.text));
  if (exact.length > 0 && (reading || match.key === '')) return reading ? exact.slice(0, 1) : exact;
  if (match.exact && (reading || match.key !== '')) return exact;
  const regex = match.regex();
  return regex instanceof SyntaxMistake ? exact : where((text) => text === match.text || regex.test(text));
}
