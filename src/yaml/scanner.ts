// The text as the patched parser reads it, with ways to pass a run of ordinary characters in one step.

const SPACE = 0x20;
const QUOTE = 0x22;
const COLON = 0x3a;
const BACKSLASH = 0x5c;

/** 1 for the printable ASCII characters that cannot end a plain scalar, even between brackets. */
const IS_ORDINARY = new Uint8Array(128).fill(1, 0x21, 0x7f);
for (const character of '#:,[]{}') IS_ORDINARY[character.charCodeAt(0)] = 0;

function isOrdinary(code: number): boolean {
  return code < 128 && IS_ORDINARY[code] === 1;
}

function isAlphanumeric(code: number): boolean {
  return code > 0x60 ? code < 0x7b : code > 0x40 ? code < 0x5b : code > 0x2f && code < COLON;
}

/** By their indentation. */
const BLOCK_LINES: RegExp[] = [];
const DEEPEST_BLOCK_LINES = 100;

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

  /** Passes ordinary characters, and a space or a colon that one of them follows. */
  wordsEnd(start: number): number {
    const { text } = this;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (isOrdinary(code)) continue;
      if ((code !== SPACE && code !== COLON) || !isOrdinary(this.charCodeAt(end + 1))) break;
    }
    return end;
  }

  /** As `wordsEnd`, for words that start with a letter or a digit, and so can only be a plain scalar. */
  simpleScalarEnd(start: number): number {
    return isAlphanumeric(this.charCodeAt(start)) ? this.wordsEnd(start + 1) : start;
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

  /** Passes whole lines of printable ASCII that have at least this indentation. */
  blockLinesEnd(start: number, indent: number): number {
    if (indent < 1 || indent > DEEPEST_BLOCK_LINES) return start;
    // Without a bound, the regex would run out of stack.
    const lines = (BLOCK_LINES[indent] ??= new RegExp(`(?:${' '.repeat(indent)}[ -~]*\\r?\\n){1,1000}`, 'y'));
    lines.lastIndex = start;
    return lines.test(this.text) ? lines.lastIndex : start;
  }
}
