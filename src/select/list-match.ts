// Which items of a list `[key=text]` takes.
import { child, isList, isScalar, textOf, type Value } from '../yaml/value.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import type { Match } from '../resource/paths/field-path.js';

/** The keys that lead from an item to the field that is compared. */
export function matchedKeys(list: readonly Value[], { key, nested }: Match): readonly string[] {
  if (nested && list.every((item) => child(item, key) === undefined)) return nested;
  return key === '' ? [] : [key];
}

function fieldOf(holder: Value | undefined, key: string, depth: number): Value | undefined {
  return child(holder, depth > 0 && isList(holder) ? Number(key) : key);
}

/** What each item is compared by; undefined for one that has no such scalar. */
export function matchedTexts(list: readonly Value[], match: Match): (string | undefined)[] {
  const keys = matchedKeys(list, match);
  return list.map((item) => keys.reduce(fieldOf, item)).map((field) => (isScalar(field) ? textOf(field) : undefined));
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
