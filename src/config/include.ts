// The files that a config names.
import { readText } from '../io/read.js';
import { filledRoots, parseInput } from '../io/parse.js';
import { KrmReplaceError } from '../report/report.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import { locator } from './locator.js';
import { ConfigNode } from './node.js';

/** What `read` makes of each file's text. A file that cannot be read is one more mistake of the config. */
export function fromFiles<T>(
  pattern: string,
  { reading }: ConfigNode,
  read: (source: { file: string; text: string }) => readonly T[],
): T[] {
  const files = reading.environment.findFiles(pattern);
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

export function includedDocuments(pattern: string, node: ConfigNode): ConfigNode[] {
  return fromFiles(pattern, node, (source) => {
    const tree = parseInput(source);
    const roots = filledRoots(tree);
    if (roots.length === 0) node.mistake(`${source.file} is empty`);
    node.reading.parts.push(source.file);
    for (const root of roots) node.reading.includedValues.push(tree.value(root));
    return roots.map(
      (root) =>
        new ConfigNode(
          { ...node.reading, ...locator(tree, root), file: source.file, normalised: false, included: true },
          tree.value(root),
        ),
    );
  });
}
