// Takes list items, map entries and documents out of the text.
import { removeDocument } from './documents.js';
import { columnOf, endOf, entryStart, firstOfEntry, previous } from './extent.js';
import { beforeBreak, endsLine, indentBefore, lineEnd, lineStart } from './lines.js';
import type { Splicer } from './splicer.js';
import { NONE, type Node } from './tape.js';

export function remove(splicer: Splicer): void {
  const { tree, removed: nodes } = splicer;
  const keepsBlankLines = nodes.size > 0 && /[|>]\d?\+/.test(tree.text);
  const leading = new Set<Node>();
  for (const node of [...nodes].toSorted((a, b) => a - b)) {
    const parent = tree.parent(node);
    if (parent === NONE) {
      const { start, end } = removeDocument(tree, node);
      splicer.put(node, start, end, '');
      continue;
    }
    const first = firstOfEntry(tree, node);
    const before = previous(tree, first);
    const start = entryStart(tree, first);
    if (before === NONE ? tree.isFlow(parent) || indentBefore(tree.text, start) === undefined : leading.has(before)) {
      // The next entry moves up to the bracket or dash that this one shares a line with.
      leading.add(node);
      splicer.put(node, start, entryStart(tree, tree.next(node)), '');
    } else if (tree.isFlow(parent)) splicer.put(node, endOf(tree, before), endOf(tree, node), '');
    else removeLines(splicer, node, start, keepsBlankLines);
  }
}

/** Lines after the entry go too if a block scalar before it could take them for its own. */
function removeLines(splicer: Splicer, node: Node, entry: number, keepsBlankLines: boolean): void {
  const { tree } = splicer;
  const { text } = tree;
  const start = beforeBreak(text, lineStart(text, entry));
  let end = lineEnd(text, endOf(tree, node));
  end = splicer.lastLineWithin(end, columnOf(tree, tree.parent(node)) + 1, keepsBlankLines) ?? end;
  splicer.removedLines.set(start, end);
  splicer.put(node, start, end, '');
  if (end === text.length && !endsLine(text) && /[|>]/.test(text)) splicer.put(NONE, end, end, '\n');
}
