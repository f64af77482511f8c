// The text as the patched parser reads it, with ways to pass a run of ordinary characters in one step. A regex is
// machine code from its first use, where a loop is slow until it has been optimised. Repeats of a group have a bound,
// without which the regex would run out of stack.

/** A letter or a digit, then printable ASCII but `#`, in which no space or colon follows another or comes last. */
const SIMPLE_SCALAR = /[A-Za-z0-9][!"$-9;-~]*(?:[ :][!"$-9;-~]+){0,1000}/y;
// oxlint-disable-next-line no-control-regex -- the parser must see these
const QUOTED_TEXT = /[^\0-\x1f"\\]+/y;
const BLOCK_LINES = /( +)[!-~][ -~]*\r?\n(?:\1[ -~]*\r?\n){0,1000}/y;
const SPACES = / +/y;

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
    return this.pass(SPACES, start);
  }

  /** Outside brackets, passes words that can only be a plain scalar. */
  simpleScalarEnd(start: number): number {
    return this.pass(SIMPLE_SCALAR, start);
  }

  /** Stops at a double quote, a backslash or a control character. */
  quotedEnd(start: number): number {
    return this.pass(QUOTED_TEXT, start);
  }

  /** Passes an indented line of printable ASCII, and those after it that are indented at least as far. */
  blockLinesEnd(start: number): number {
    return this.pass(BLOCK_LINES, start);
  }

  private pass(pattern: RegExp, start: number): number {
    pattern.lastIndex = start;
    return pattern.test(this.text) ? pattern.lastIndex : start;
  }
}
