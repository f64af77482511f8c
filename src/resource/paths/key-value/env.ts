// .env files, written so that a shell and the dotenv libraries read the same value.
import { YamlError } from '../../../yaml/error.js';
import { linesOf, type Entry, type Syntax } from './syntax.js';

const HEAD = /^([ \t]*(?:export[ \t]+)?)([\w.-]+)[ \t]*=(?:[ \t]*(?![ \t#]))?/;
const QUOTED = /'[^']*'|"(?:\\[^]|[^"\\])*"/y;
const AFTER_QUOTE = /[ \t]*(?:#|[\r\n]|$)/y;
const NEEDS_NO_QUOTES = /^[\w@%+=:,./-]*$/;
const VARIABLES = /\$(?:\{[^}]*\}|\w+)/g;

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

function unquoted(spelled: string): string {
  const inner = spelled.slice(1, -1);
  if (spelled.startsWith("'")) return inner;
  return inner.replace(/\\(["\\$`n])/g, (_, escape: string) => (escape === 'n' ? '\n' : escape));
}

/** The variables that a reader would expand in a value as it is spelled. */
function variablesIn(spelled: string): string[] {
  return spelled.startsWith("'") ? [] : (spelled.replace(/\\[^]/g, '').match(VARIABLES) ?? []);
}

export const env: Syntax = {
  read(text) {
    const entries: Entry[] = [];
    const lines = linesOf(text);
    for (let index = 0; index < lines.length; index++) {
      const { start, text: line } = lines[index]!;
      const [head, prefix, key] = HEAD.exec(line) ?? [];
      if (!head) continue;
      const [keyStart, valueStart, rest] = [start + prefix!.length, start + head.length, line.slice(head.length)];
      const quoted = /^["']/.test(rest) ? matchAt(QUOTED, text, valueStart) : '';
      if (quoted === undefined || (quoted && matchAt(AFTER_QUOTE, text, valueStart + quoted.length) === undefined)) {
        throw new YamlError('a quoted value does not end at its closing quote', start);
      }
      const spelled = quoted || rest.split(/[ \t]#/, 1)[0]!.trimEnd();
      const valueEnd = valueStart + spelled.length;
      while (lines[index]!.next < valueEnd) index++;
      entries.push({
        key: key!,
        value: quoted ? unquoted(quoted) : spelled,
        start,
        keyStart,
        keyEnd: keyStart + key!.length,
        valueStart,
        valueEnd,
        end: lines[index]!.next,
      });
    }
    return { entries };
  },
  spellKey: (key) =>
    /^[\w.-]+$/.test(key) ? key : { reason: 'a name in a .env file has only letters, digits and _ . -' },
  spellValue(value, old) {
    if (/[\r\n]/.test(value)) return { reason: 'readers of .env files disagree on a line break in a value' };
    // A change beside `${HOST}` must leave that a variable.
    const variables = new Set(variablesIn(old));
    const literal = value.replace(VARIABLES, (variable) => (variables.has(variable) ? '' : variable));
    const quote = /^["']/.exec(old)?.[0] ?? '';
    const fitsDoubleQuotes = !/["$`\\]/.test(literal);
    if (NEEDS_NO_QUOTES.test(literal)) return quote + value + quote;
    const fitsSingleQuotes = literal === value && !/'|\\\\|\\$/.test(value);
    if (fitsDoubleQuotes && (quote === '"' || !fitsSingleQuotes)) return `"${value}"`;
    return fitsSingleQuotes
      ? `'${value}'`
      : { reason: 'readers of .env files disagree on how to write this mix of quotes, backslashes and dollars' };
  },
};
