// The ways in which a text may be spelled inside another. Each is undone, and what is found is traced back.
import type { Splice } from '../../yaml/splice.js';
import { rangeBefore, type Range } from './ranges.js';

export interface Decoded {
  readonly text: string;
  /** Where a part of it stands in the text that was decoded. */
  readonly locate: (range: Range) => Range;
}

type Decoding = readonly [pattern: RegExp, decode: (match: string) => string];

const ESCAPE_LETTERS = '0abtnvfreN_LP';
const ESCAPED = '\0\x07\b\t\n\v\f\r\x1b\x85\xa0\u2028\u2029';

function unescaped(escape: string): string {
  const code = Number.parseInt(escape.slice(2), 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : (ESCAPED[ESCAPE_LETTERS.indexOf(escape[1]!)] ?? escape[1]!);
}

const ESCAPINGS: readonly Decoding[] = [
  // JSON, YAML's double quotes, and regexes.
  [/\\(?:x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|U[\dA-Fa-f]{8}|[^])/g, unescaped],
  [/''/g, () => "'"],
  // URLs, and the spaces in their queries.
  [/%[\dA-Fa-f]{2}(?:%[89ABab][\dA-Fa-f]){0,3}/g, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString()],
  [/\+/g, () => ' '],
];

function decoded(source: string, [pattern, decode]: Decoding): Decoded {
  let locate: Decoded['locate'] | undefined;
  const splices = (): Splice[] =>
    Array.from(source.matchAll(pattern), ({ 0: match, index }) => ({
      start: index,
      end: index + match.length,
      text: decode(match),
    }));
  return { text: source.replace(pattern, decode), locate: (range) => (locate ??= rangeBefore(splices()))(range) };
}

/** White space is left out of every comparison, so that folding, wrapping and indenting a secret do not disguise it. */
export function withoutSpace(text: string): Decoded {
  return decoded(text, [/\s+/g, () => '']);
}

export function unescapings(text: string): Decoded[] {
  return ESCAPINGS.filter(([pattern]) => text.search(pattern) >= 0).map((escaping) => decoded(text, escaping));
}

/** It goes on after a long line, unless a key follows. */
const BASE64 = /[\w+/-]{5}[\w+/-]+(?:(?<=[\w+/-]{16})\s+(?![\w+/.-]*:\s)[A-Za-z\d+/]+)*={0,2}/g;
/** Stretches of text among bytes that are none. */
const READABLE = /[^\ufffd]{3}[^\ufffd]+/g;

/** The stretches that may be base64. */
export function base64Runs(source: string): (Range & { readonly run: string })[] {
  return Array.from(source.matchAll(BASE64), ({ 0: run, index }) => ({ run, start: index, end: index + run.length }));
}

/** Read from each of its first four characters, as other text may run into it. */
export function base64Readings(run: string): string[] {
  return [0, 1, 2, 3].flatMap(
    (skipped) => Buffer.from(run.slice(skipped), 'base64').toString().match(READABLE)?.join('\0') ?? [],
  );
}
