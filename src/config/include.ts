// The files that a config names.
import { filledRoots, parseSource } from '../resource/document.js';
import { SyntaxMistake } from '../resource/regex.js';
import { KrmReplaceError } from '../resource/report.js';
import { readText } from './disk.js';
import { locator } from './locator.js';
import { Spot } from './spot.js';

/** What `read` makes of each file's text. A file that cannot be read is one more mistake of the config. */
export function fromFiles<T>(
  pattern: string,
  { reading }: Spot,
  read: (source: { file: string; text: string }) => readonly T[],
): T[] {
  const files = reading.surroundings.findFiles(pattern);
  if (files.length === 0) throw new SyntaxMistake(`${JSON.stringify(pattern)} matches no file`);
  return files.flatMap((file) => {
    try {
      return read({ file, text: readText(file) });
    } catch (error) {
      if (!(error instanceof KrmReplaceError)) throw error;
      reading.mistakes.push(...error.results);
      return [];
    }
  });
}

export function includedDocuments(pattern: string, spot: Spot): Spot[] {
  return fromFiles(pattern, spot, (source) => {
    const tree = parseSource(source);
    const roots = filledRoots(tree);
    if (roots.length === 0) spot.mistake(`${source.file} is empty`);
    spot.reading.parts.push(source.file);
    return roots.map(
      (root) =>
        new Spot(
          { ...spot.reading, ...locator(tree, root), file: source.file, normalised: false, included: true },
          tree.value(root),
        ),
    );
  });
}
