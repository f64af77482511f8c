import { YamlError } from './error.js';
import { count, LIMITS } from './limits.js';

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
