// The text of a list item that changes its place.
import { startWithComments } from './comments.js';
import { applySplices, type Splice } from './splice.js';
import { Splicer } from './splicer.js';
import type { Node } from './tape.js';
import type { Tree } from './tree.js';

/** With its comments and its own `edits`. Undefined where that text could mean something else in another place. */
export function textForMove(tree: Tree, item: Node, edits: () => readonly Splice[]): string | undefined {
  if (tree.isFlow(tree.parent(item))) return undefined;
  for (let node = item; node < tree.next(item); node++) {
    if (tree.properties.has(node) || tree.aliases.has(node)) return undefined;
  }
  const start = startWithComments(tree, item);
  const end = new Splicer(tree, new Set()).entryEnd(item);
  const source = tree.text.slice(start, end);
  // A `|+` block takes in the blank lines that follow it.
  if (/[|>]\d?\+/.test(source)) return undefined;
  const splices = edits().map((splice) => ({ ...splice, start: splice.start - start, end: splice.end - start }));
  return applySplices(source, splices).replace(/\r\n?/g, '\n');
}
