// What is done to a text before the parser sees it.
import { YamlError } from './error.js';
import { count, LIMITS } from './limits.js';

/** The parser reads a copy of what it is given, so a long stream goes to it in pieces of about this length. */
const PIECE_CHARACTERS = 30_000;

/** Far quicker than a search for the line break and the text together, which stops at every line. */
function lineStartingWith(text: string, sought: string, from: number): number {
  let at = text.indexOf(sought, from);
  while (at > 0 && text[at - 1] !== '\n') at = text.indexOf(sought, at + 1);
  return at;
}

export function pieceStarts(text: string): number[] {
  const starts = new Set([0]);
  // A directive belongs to the document after it.
  const divisible = text.length > PIECE_CHARACTERS && lineStartingWith(text, '%', 0) < 0;
  for (let at = 0; divisible && (at = lineStartingWith(text, '---', at + PIECE_CHARACTERS)) >= 0;) {
    if (/[ \r\n]/.test(text[at + 3] ?? '')) starts.add(at);
  }
  // Joined files are not quite a YAML stream: a byte-order mark may follow `---`.
  if (text.includes('\ufeff', 1)) {
    for (const match of text.matchAll(/(?:^|\n)---\r?\n(?=\ufeff)/g)) starts.add(match.index + match[0].length);
  }
  return [...starts].toSorted((a, b) => a - b);
}

function occurrences(text: string, sought: string, most: number): number {
  let found = 0;
  for (let at = text.indexOf(sought); at >= 0 && found <= most; at = text.indexOf(sought, at + 1)) found++;
  return found;
}

/** Counting is far quicker than parsing, so that text which would not fit in memory is refused at once. */
export function checkBulk(text: string): void {
  const { documents, linesAndCommas } = LIMITS;
  if (
    text.length > documents * 4 &&
    occurrences(text, '---', documents) > documents &&
    occurrences(text, '\n---', documents) > documents
  ) {
    throw new YamlError(`more than the limit of ${count(documents)} documents`, 0);
  }
  if (
    text.length > linesAndCommas &&
    occurrences(text, '\n', linesAndCommas) + occurrences(text, ',', linesAndCommas) > linesAndCommas
  ) {
    throw new YamlError(`more than the limit of ${count(linesAndCommas)} lines and commas`, 0);
  }
}
