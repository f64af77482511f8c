// INI files. Their readers share no way of escaping, so a value that one of them would misread is refused.
import { linesOf, type Entry, type Heading, type Line, type Syntax } from './syntax.js';

const HEADING = /^(\s*\[\s*)([^\]]*)\]\s*(?:[;#].*)?$/;
const QUOTED = /^(?:"[^"]*"|'[^']*')(?=\s*(?:[;#]|$))/;
const COMMENT = /\s[;#]/;

function withoutComment(text: string): string {
  const comment = text.search(COMMENT);
  return (comment < 0 ? text : text.slice(0, comment)).trimEnd();
}

/** A key may stand alone, as `skip-networking` does. */
function entryOn({ start, text, next }: Line, section: string | undefined): Entry {
  const keyStart = text.search(/\S/);
  const separator = withoutComment(text).search(/[=:]/);
  const key = (separator < 0 ? withoutComment(text) : text.slice(0, separator)).trim();
  const keyEnd = keyStart + key.length;
  const rest = separator < 0 ? '' : text.slice(separator + 1);
  const quoted = QUOTED.exec(rest.trimStart())?.[0];
  // `color = #fff` has a value to some readers, and to all of them once that is replaced.
  const spelled = quoted ?? withoutComment(/^\s*#\S/.test(rest) ? rest.trimStart() : rest).trimStart();
  // Before a comment, an empty value leaves the space that sets the comment off.
  const gap = spelled === '' && rest.trim() !== '' ? 0 : rest.length - rest.trimStart().length;
  const valueStart = start + (separator < 0 ? keyEnd : separator + 1 + gap);
  return {
    section,
    key,
    value: quoted ? quoted.slice(1, -1) : spelled,
    start,
    keyStart: start + keyStart,
    keyEnd: start + keyEnd,
    valueStart,
    valueEnd: valueStart + spelled.length,
    end: next,
  };
}

export const ini: Syntax = {
  read(text) {
    const entries: Entry[] = [];
    const headings: Heading[] = [];
    for (const line of linesOf(text)) {
      if (/^\s*(?:[;#]|$)/.test(line.text)) continue;
      const [heading, opening, name] = HEADING.exec(line.text) ?? [];
      if (heading) {
        headings.push({
          section: name!.trimEnd(),
          start: line.start,
          nameStart: line.start + opening!.length,
          end: line.next,
        });
        continue;
      }
      const above = entries.at(-1);
      const isIndented = above?.end === line.start && line.text.search(/\S/) > above.keyStart - above.start;
      if (isIndented && !line.text.includes('=')) {
        const value = `${above.value}\n${line.text.trim()}`;
        entries[entries.length - 1] = { ...above, value, valueEnd: line.start + line.text.length, end: line.next };
        continue;
      }
      if (isIndented) entries[entries.length - 1] = { ...above, mayGoOn: true };
      entries.push(entryOn(line, headings.at(-1)?.section));
    }
    return { entries, headings };
  },
  spellKey: (key) =>
    /^$|^[\s[]|\s$|[=:;#\]\r\n]/.test(key.replace(/\[\w*\]$/, ''))
      ? { reason: 'a key or section of an INI file cannot be empty, or hold a line break or one of = : ; # [ ]' }
      : key,
  spellValue(value, old) {
    if (/[\r\n]|\\$/.test(value)) {
      return { reason: 'a value in an INI file cannot hold a line break, or end in a backslash' };
    }
    const quote = QUOTED.exec(old)?.[0][0];
    if (quote && (value.includes(quote) || value.includes('\\'))) {
      return { reason: `readers of INI files disagree on a backslash or a ${quote} between quotes` };
    }
    if (!quote && /^[\s"'`]|\s$|[;#]/.test(value)) {
      return {
        reason:
          'in an INI file, ";" and "#" may start a comment, and outer spaces and quotes may be lost; if its reader takes quotes, put them around the old value',
      };
    }
    return quote ? quote + value + quote : value;
  },
};
