// The YAML in which a string stands when the tool pastes values into it.
import { Refusal } from '../../../edit/refusal.js';
import type { Style } from '../../../resource/styles.js';
import { readPlain } from '../../../yaml/scalar.js';
import type { Path } from '../../../yaml/value.js';

const WIDTH = 80;
const UNPRINTABLE = /[^\n -~\xa0-\ud7ff\ue000-\ufffd]/u;
const NEEDS_QUOTES = /^(?:[ `|#,[\]{}&*!>'"%@]|---|\.\.\.|[-?] )|[ :]$|: | #/;
const ESCAPES: Readonly<Record<string, string>> = Object.fromEntries(
  Array.from('\0\x07\b\t\n\v\f\r\x1b"\\', (character, index) => [character, `\\${'0abtnvfre"\\'[index]}`]),
);

/** Flux prints each resource afresh, so the author's quoting is gone. */
export function fluxStyleOf(text: string): Style {
  if (/[\x85\u2028\u2029\ufeff]/.test(text)) {
    throw new Refusal('the text has a Unicode line break or a byte-order mark, and how Flux prints those is not known');
  }
  if (UNPRINTABLE.test(text) || (text.includes('\n') && / (?:\n|$)/.test(text))) return 'double';
  if (text.includes('\n')) return 'block';
  return NEEDS_QUOTES.test(text) ? 'single' : 'plain';
}

function escaped(character: string): string {
  const hex = character.codePointAt(0)!.toString(16).toUpperCase();
  const [letter, width] = hex.length <= 2 ? ['x', 2] : hex.length <= 4 ? ['u', 4] : ['U', 8];
  return ESCAPES[character] ?? `\\${letter}${hex.padStart(width, '0')}`;
}

function literalBlock(text: string): string {
  const indentation = /^[ \n]/.test(text) ? '2' : '';
  const chomping = !text.endsWith('\n') ? '-' : /(?:^|\n)\n$/.test(text) ? '+' : '';
  const lines = text.replace(/\n$/, '').split('\n');
  return `|${indentation}${chomping}\n${lines.map((line) => line && `  ${line}`).join('\n')}`;
}

/** As the value of a key that is not indented. Only a block takes more than one line. */
export function printScalar(text: string, style: Style): string {
  if (style === 'block') return literalBlock(text);
  if (style === 'double') return `"${text.replace(/[^ !#-[\]-~\xa0-\ud7ff\ue000-\ufffd]/gu, escaped)}"`;
  return style === 'single' ? `'${text.replaceAll("'", "''")}'` : text;
}

/** Where Flux starts a field's value, and where it goes on after a fold. Lists are not indented below their key. */
function columnsOf(path: Path): { first: number; next: number } {
  const indent =
    2 * path.slice(0, -1).filter((key, index) => typeof key === 'number' || typeof path[index + 1] === 'string').length;
  const key = path.at(-1)!;
  const lead =
    typeof key === 'number' ? '-' : `${printScalar(key, readPlain(key) === key ? fluxStyleOf(key) : 'double')}:`;
  return { first: indent + lead.length + 1, next: indent + 2 };
}

/** Breaks a printed scalar at the first space past the width, as Flux does. The spaces around a fold are lost. */
export function foldAsFlux(printed: string, style: Style, path: Path): string {
  if (style === 'block' || !printed.includes(' ')) return printed;
  const { first, next } = columnsOf(path);
  if (first + printed.length <= WIDTH) return printed;
  const characters = Array.from(printed);
  const quotes = style === 'plain' ? 0 : 1;
  let column = first;
  return characters
    .map((character, index) => {
      const isInner = index > quotes && index < characters.length - 1 - quotes;
      const isDoubled = characters[index + 1] === ' ';
      const folds = character === ' ' && column > WIDTH && isInner && characters[index - 1] !== ' ';
      if (!folds || (isDoubled && style !== 'double')) {
        column++;
        return character;
      }
      column = next + Number(isDoubled);
      return isDoubled ? '\n  \\' : '\n  ';
    })
    .join('');
}
