// The lines of a report. Each begins with a sign, as in a diff, so that a code host colours it.

export interface Line {
  /** A heading, a changed resource, an addition, a removal, a failure, or context. */
  readonly sign: '#' | '~' | '+' | '-' | '!' | ' ';
  readonly text: string;
}

/** Control characters, and those that reorder or break a line, would let a value pass for other text. */
// oxlint-disable-next-line no-control-regex
const UNPRINTABLE = /[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r' };

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (each) => ESCAPES[each] ?? `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function linesOf(sign: Line['sign'], text: string, indent = ''): Line[] {
  return text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => ({ sign, text: indent + line }));
}

export function indented(lines: readonly Line[]): Line[] {
  return lines.map(({ sign, text }) => ({ sign, text: `  ${text}` }));
}
