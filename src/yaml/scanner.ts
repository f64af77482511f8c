// The text as the patched parser reads it, with ways to pass a run of ordinary characters in one step.

const SPACE = 0x20;
const QUOTE = 0x22;
const HASH = 0x23;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const DELETE = 0x7f;

/** Printable ASCII that cannot end a plain scalar outside brackets. */
function isOrdinary(code: number): boolean {
  return code > SPACE && code < DELETE && code !== COLON && code !== HASH;
}

function isAlphanumeric(code: number): boolean {
  return code > 0x60 ? code < 0x7b : code > 0x40 ? code < 0x5b : code > 0x2f && code < COLON;
}

/** Without a bound on the lines, the regex would run out of stack. */
const BLOCK_LINES = /( +)[!-~][ -~]*\r?\n(?:\1[ -~]*\r?\n){0,1000}/y;

export class Scanner {
  constructor(private readonly text: string) {}

  /** The parser takes a zero for the end. */
  charCodeAt(offset: number): number {
    return offset < this.text.length ? this.text.charCodeAt(offset) : 0;
  }

  slice(start: number, end: number): string {
    return this.text.slice(start, end);
  }

  spacesEnd(start: number): number {
    const { text } = this;
    let end = start;
    while (end < text.length && text.charCodeAt(end) === SPACE) end++;
    return end;
  }

  /**
   * Passes what can only be a plain scalar: a letter or a digit, then ordinary characters, and any space or colon that
   * one of those follows.
   */
  simpleScalarEnd(start: number): number {
    if (!isAlphanumeric(this.charCodeAt(start))) return start;
    const { text } = this;
    let end = start + 1;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (isOrdinary(code)) continue;
      if ((code !== SPACE && code !== COLON) || !isOrdinary(this.charCodeAt(end + 1))) break;
    }
    return end;
  }

  /** Stops at a double quote, a backslash or a control character. */
  quotedEnd(start: number): number {
    const { text } = this;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code < SPACE || code === QUOTE || code === BACKSLASH) break;
    }
    return end;
  }

  /** Passes an indented line of printable ASCII, and those after it that are indented at least as far. */
  blockLinesEnd(start: number): number {
    BLOCK_LINES.lastIndex = start;
    return BLOCK_LINES.test(this.text) ? BLOCK_LINES.lastIndex : start;
  }
}
