// Offsets of lines, whether they end in LF, CRLF or CR.
const BYTE_ORDER_MARK = 0xfeff;

function isBreak(code: number): boolean {
  return code === 10 || code === 13;
}

/** After a byte-order mark, if the line has one. */
export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !isBreak(text.charCodeAt(start - 1))) start--;
  return start < offset && text.charCodeAt(start) === BYTE_ORDER_MARK ? start + 1 : start;
}

/** Before the line break. */
export function lineEnd(text: string, offset: number): number {
  let end = offset;
  while (end < text.length && !isBreak(text.charCodeAt(end))) end++;
  return end;
}

/** Steps back over the line break that ends at `offset`, if one does. */
export function beforeBreak(text: string, offset: number): number {
  const afterCarriageReturn = text[offset - 1] === '\n' ? offset - 1 : offset;
  return text[afterCarriageReturn - 1] === '\r' ? afterCarriageReturn - 1 : afterCarriageReturn;
}

/** Steps over the line break that starts at `offset`, if one does. */
export function afterBreak(text: string, offset: number): number {
  const beforeLineFeed = text[offset] === '\r' ? offset + 1 : offset;
  return text[beforeLineFeed] === '\n' ? beforeLineFeed + 1 : beforeLineFeed;
}

/** The line break in use around `offset`. */
export function breakAt(text: string, offset: number): string {
  const end = lineEnd(text, offset);
  if (end < text.length) return text.slice(end, afterBreak(text, end));
  const start = lineStart(text, offset);
  return text.slice(beforeBreak(text, start), start) || '\n';
}

/** The white space before `offset`, if nothing else precedes it on its line. */
export function indentBefore(text: string, offset: number): string | undefined {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return isBreak(text.charCodeAt(start - 1)) ? text.slice(start, offset) : undefined;
}

/** Finds the line of an offset, counting from 1. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  return (offset) => {
    while (starts.at(-1)! <= offset && starts.at(-1)! <= text.length) {
      const end = lineEnd(text, starts.at(-1)!);
      starts.push(Math.max(afterBreak(text, end), end + 1));
    }
    const sortedLastIndex = require('lodash/sortedLastIndex.js') as typeof import('lodash').sortedLastIndex;
    return sortedLastIndex(starts, offset);
  };
}

export function endsLine(text: string): boolean {
  return isBreak(text.charCodeAt(text.length - 1));
}

/** Steps over blanks and line breaks. */
export function skipSpace(text: string, offset: number): number {
  let end = offset;
  while (text[end] === ' ' || text[end] === '\t' || isBreak(text.charCodeAt(end))) end++;
  return end;
}
