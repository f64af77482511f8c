// Java's properties.
import { YamlError } from '../../../yaml/error.js';
import { linesOf, type Entry, type Syntax } from './syntax.js';

const ESCAPED = new Map(Object.entries({ t: '\t', n: '\n', r: '\r', f: '\f' }));
const LETTERS = new Map(Array.from(ESCAPED, ([letter, character]) => [character, letter]));

/** A backslash at the end of a line joins the next one to it. */
const JOIN = String.raw`\\(?:\r\n?|\n|$)[ \t\f]*`;
const GAP = String.raw`(?:[ \t\f]|${JOIN})*`;
const HEAD = new RegExp(String.raw`^(${GAP})((?:${JOIN}|\\[^]|[^\\=: \t\f])*)${GAP}(?:[=:]${GAP})?`);
const ESCAPE = new RegExp(String.raw`${JOIN}|\\(u[\dA-Fa-f]{4}|[^])`, 'g');

function unescaped(spelled: string, offset: number): string {
  return spelled.replace(ESCAPE, (_, escape: string = '') => {
    if (escape === 'u') throw new YamlError('"\\u" needs four hex digits', offset);
    return escape.length > 1
      ? String.fromCharCode(Number.parseInt(escape.slice(1), 16))
      : (ESCAPED.get(escape) ?? escape);
  });
}

/** Java may read the file as Latin-1 or as UTF-8, and `\u00e9` is right in both. */
function escaped(text: string, special: RegExp): string {
  return text.replace(special, (character) => {
    const isPrintable = character >= ' ' && character <= '~';
    const code = `u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return `\\${LETTERS.get(character) ?? (isPrintable ? character : code)}`;
  });
}

function isContinued(line: string): boolean {
  let backslashes = 0;
  while (line[line.length - 1 - backslashes] === '\\') backslashes++;
  return backslashes % 2 === 1;
}

export const properties: Syntax = {
  read(text) {
    const entries: Entry[] = [];
    const lines = linesOf(text);
    for (let index = 0; index < lines.length; index++) {
      const { start, text: first } = lines[index]!;
      if (/^[ \t\f]*(?:[#!]|$)/.test(first)) continue;
      while (isContinued(lines[index]!.text) && index + 1 < lines.length) index++;
      const last = lines[index]!;
      // A backslash that ends the text would join a new entry to this one.
      if (isContinued(last.text)) throw new YamlError('the last line ends in a backslash', last.start);
      const valueEnd = last.start + last.text.length;
      const [head, indent, key] = HEAD.exec(text.slice(start, valueEnd)) as unknown as [string, string, string];
      const [keyStart, valueStart] = [start + indent.length, start + head.length];
      entries.push({
        key: unescaped(key, start),
        value: unescaped(text.slice(valueStart, valueEnd), start),
        start,
        keyStart,
        keyEnd: keyStart + key.length,
        valueStart,
        valueEnd,
        end: last.next,
      });
    }
    return { entries };
  },
  spellKey: (key) => (key === '' ? { reason: 'a key cannot be empty' } : escaped(key, /[\\=:#! ]|[^ -~]/g)),
  spellValue: (value) => escaped(value, /^[=: ]|\\|[^ -~]/g),
};
