// What the formats of `key=value` lines have in common.

export interface Line {
  readonly start: number;
  /** Without its line break. */
  readonly text: string;
  /** Where the next line starts. */
  readonly next: number;
}

/** One key and its value. The fields that are numbers are offsets in the whole text. */
export interface Entry {
  /** Undefined above the first section of an INI file, and in the other formats. */
  readonly section?: string;
  readonly key: string;
  readonly value: string;
  readonly start: number;
  readonly keyStart: number;
  readonly keyEnd: number;
  /** The value as it is spelled, with its quotes. */
  readonly valueStart: number;
  readonly valueEnd: number;
  /** After the line break of its last line. */
  readonly end: number;
  /** The next line is another key to some readers, and more of this value to others. */
  readonly mayGoOn?: boolean;
}

/** The line `[section]`. */
export interface Heading {
  readonly section: string;
  readonly start: number;
  readonly nameStart: number;
  readonly end: number;
}

/** Why a text cannot be written. */
export interface Unwritable {
  readonly reason: string;
}

export interface Syntax {
  /** Throws a YamlError. */
  read(text: string): { entries: Entry[]; headings?: Heading[] };
  spellKey(key: string): string | Unwritable;
  /** `old` is the spelling that it replaces, whose quotes it keeps if it can. */
  spellValue(value: string, old: string): string | Unwritable;
}

export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  const pattern = /([^\r\n]*)(?:\r\n?|\n|$)/y;
  for (let start = text.startsWith('\ufeff') ? 1 : 0; start < text.length; start = pattern.lastIndex) {
    pattern.lastIndex = start;
    lines.push({ start, text: pattern.exec(text)![1]!, next: pattern.lastIndex });
  }
  return lines;
}

/** The lines of one section, which may be spread over the text. */
export interface Section {
  readonly headings: Heading[];
  readonly entries: Map<string, Entry[]>;
  last?: Entry;
}

/** Where everything stands in a text. */
export interface Layout {
  readonly text: string;
  readonly syntax: Syntax;
  /** Under undefined, what is in no section. */
  readonly sections: ReadonlyMap<string | undefined, Section>;
  readonly lastEntry: Entry | undefined;
}
