// A text as the history sees it: decoded, and cut into lines.
import { fromBase64, textIn, toBase64 } from '../../resource/text/base64.js';
import type { Value } from '../../yaml/value.js';

/** A longer line, such as one of JSON, is cut at its commas. */
const LONGEST_LINE = 200;
/** A shorter word may be base64 by chance. */
const SHORTEST_BASE64 = 8;

/** Each with the line break or comma that ends it. The last gets a line break, so that it is like the others. */
export function linesOf(text: string): string[] {
  return text.split('\n').flatMap((line) => (line.length > LONGEST_LINE ? `${line}\n`.split(/(?<=,)/) : `${line}\n`));
}

export function joinLines(lines: readonly string[]): string {
  return lines.join('').replace(/\n$/, '');
}

export function hasLines(text: string): boolean {
  return text.length > LONGEST_LINE || text.includes('\n');
}

/** The text that a value is the base64 of, if encoding that gives the value back. */
export function decoded(value: Value | undefined): string | undefined {
  if (typeof value !== 'string') return undefined;
  const text = textIn(fromBase64(value));
  return text !== undefined && !/(?![\t\n\r])\p{Cc}/u.test(text) && toBase64(text) === value ? text : undefined;
}

/** The decoded texts, if all are base64. */
export function allDecoded(texts: readonly string[], isKnownBase64: boolean): string[] | undefined {
  if (texts.some((text) => text.length < (isKnownBase64 ? 1 : SHORTEST_BASE64))) return undefined;
  const all = texts.map(decoded);
  return all.includes(undefined) ? undefined : (all as string[]);
}
