// Adds entries to a collection that has some, and documents to a stream.
import { appendDocuments } from './documents.js';
import { columnOf, endOf, entryStart, firstOfEntry, isBlockScalar, lastChild, previous } from './extent.js';
import { flowStyleAt } from './layout.js';
import { beforeBreak, indentBefore, lineEnd, lineStart } from './lines.js';
import { renderEntries, renderFlowEntry, type Entry } from './render.js';
import type { Splicer } from './splicer.js';
import { NONE, type Node } from './tape.js';
import { MAPPING, type Tree } from './tree.js';

/** Sorts after every node at the same offset. */
const AFTER_ALL = NONE - 1;

export function append(splicer: Splicer, collection: Node, entries: readonly Entry[]): void {
  const { tree } = splicer;
  if (collection !== NONE) return insertAfter(splicer, lastChild(tree, collection), entries);
  const documents = entries.map(([, value]) => value);
  splicer.put(AFTER_ALL, tree.text.length, tree.text.length, appendDocuments(tree, documents));
}

/** The comments above the item stay with it. */
export function insertBefore(splicer: Splicer, item: Node, entries: readonly Entry[]): void {
  const { tree } = splicer;
  const list = tree.parent(item);
  if (item > list + 1) return insertAfter(splicer, previous(tree, item), entries);
  const start = entryStart(tree, item);
  if (tree.isFlow(list)) {
    const { text, separator } = inFlow(tree, list, start, entries);
    return splicer.put(tree.next(list), start, start, text + separator);
  }
  const column = columnOf(tree, list);
  const at = aboveComments(tree.text, start);
  const rendered = renderEntries(entries, column, { ...splicer.blockStyle(list, at, column), blockScalars: false });
  splicer.put(tree.next(list), at, at, `${rendered}\n${' '.repeat(column)}`);
}

/** The first of the comments that stand just above `offset`, in its column. */
function aboveComments(text: string, offset: number): number {
  const indent = indentBefore(text, offset);
  let top = offset;
  while (indent !== undefined) {
    const above = lineStart(text, beforeBreak(text, top - indent.length));
    if (above + indent.length >= top || !text.startsWith(`${indent}#`, above)) break;
    top = above + indent.length;
  }
  return top;
}

/** Entries laid out like their neighbour, which starts at `offset`. */
function inFlow(
  tree: Tree,
  collection: Node,
  offset: number,
  entries: readonly Entry[],
): { text: string; separator: string } {
  const style = flowStyleAt(tree, collection, offset);
  const indent = indentBefore(tree.text, offset);
  const separator = indent === undefined ? `,${style.space}` : `,\n${indent}`;
  return { text: entries.map((entry) => renderFlowEntry(entry, style)).join(separator), separator };
}

function insertAfter(splicer: Splicer, last: Node, entries: readonly Entry[]): void {
  const { tree } = splicer;
  const { text } = tree;
  const collection = tree.parent(last);
  if (tree.isFlow(collection)) {
    const added = inFlow(tree, collection, entryStart(tree, firstOfEntry(tree, last)), entries);
    const end = endOf(tree, last);
    return splicer.put(collection, end, end, added.separator + added.text);
  }
  const end = lineEnd(text, endOf(tree, last));
  const column = columnOf(tree, collection);
  const rendered = renderEntries(entries, column, splicer.blockStyle(collection, end, column + 1));
  const newLine = `\n${' '.repeat(column)}`;
  // Parsers disagree on a block scalar that ends the text without a line break, so it stays last and as it is.
  const staysLast =
    end === text.length &&
    tree.type(collection) === MAPPING &&
    isBlockScalar(tree, tree.next(collection) - 1) &&
    !splicer.removed.has(last);
  const at = staysLast ? entryStart(tree, firstOfEntry(tree, last)) : end;
  splicer.put(collection, at, at, staysLast ? rendered + newLine : newLine + rendered);
}
