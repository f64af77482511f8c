// kubectl and kustomize take U+0085, U+2028 and U+2029 for line breaks, as YAML 1.1 does. js-yaml does not.
import { decodeScalar, LITERAL_BLOCK, type ScalarSource } from './js-yaml.js';

export function hasUnicodeBreak(text: string): boolean {
  return text.includes('\x85') || text.includes('\u2028') || text.includes('\u2029');
}

/** The first is a line feed. The others stay in the value, without the indentation around them. */
export function decodeWithUnicodeBreaks(text: string, scalar: ScalarSource): string {
  const indented =
    scalar.style >= LITERAL_BLOCK
      ? new RegExp(`([\u2028\u2029]) {0,${Math.max(scalar.indent, 0)}}`, 'g')
      : /(?:(?<![ \t])[ \t]+)?([\u2028\u2029])[ \t]*/g;
  const source = text.slice(scalar.valueStart, scalar.valueEnd).replaceAll('\x85', '\n').replace(indented, '$1');
  return decodeScalar(source, { ...scalar, valueStart: 0, valueEnd: source.length });
}
