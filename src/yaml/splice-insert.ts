// Adds entries to a collection that has some, and documents to a stream.
import { restOfLine, startWithComments } from './comments.js';
import { appendDocuments, insertDocuments } from './documents.js';
import { columnOf, endOf, entryStart, firstOfEntry, isBlockScalar, keptBefore } from './extent.js';
import { flowStyleAt } from './layout.js';
import { indentBefore } from './lines.js';
import { renderEntries, renderFlowEntry, type Entry } from './render.js';
import type { Splicer } from './splicer.js';
import { NONE, type Node } from './tape.js';
import { MAPPING, type Tree } from './tree.js';

/** Sorts after every node at the same offset. */
const AFTER_ALL = NONE - 1;

export function append(splicer: Splicer, collection: Node, entries: readonly Entry[]): void {
  const { tree } = splicer;
  if (collection !== NONE) {
    return insertAfter(splicer, keptBefore(tree, collection, tree.next(collection), splicer.removed), entries);
  }
  const documents = entries.map(([, value]) => value);
  splicer.put(AFTER_ALL, tree.text.length, tree.text.length, appendDocuments(tree, documents));
}

/** The comments above the item stay with it. */
export function insertBefore(splicer: Splicer, item: Node, entries: readonly Entry[]): void {
  const { tree } = splicer;
  const list = tree.parent(item);
  if (list === NONE) {
    const { start, text } = insertDocuments(
      tree,
      item,
      entries.map(([, value]) => value),
    );
    return splicer.put(item, start, start, text);
  }
  const kept = keptBefore(tree, list, item, splicer.removed);
  if (kept === NONE) insertAbove(splicer, item, entries);
  else insertAfter(splicer, kept, entries);
}

function insertAbove(splicer: Splicer, first: Node, entries: readonly Entry[]): void {
  const { tree } = splicer;
  const collection = tree.parent(first);
  const at = startWithComments(tree, first, 'aligned');
  if (tree.isFlow(collection)) {
    const { text, separator } = inFlow(tree, collection, at, entries);
    return splicer.put(tree.next(collection), at, at, text + separator);
  }
  const column = columnOf(tree, collection);
  const style = { ...splicer.blockStyle(collection, at, column), blockScalars: false };
  splicer.put(tree.next(collection), at, at, `${renderEntries(entries, column, style)}\n${' '.repeat(column)}`);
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
  if (tree.isFlow(collection)) return insertAfterInFlow(splicer, last, entries);
  const column = columnOf(tree, collection);
  const end = splicer.entryEnd(last);
  // Parsers disagree on a block scalar that ends the text without a line break, so it stays last and as it is.
  if (
    endOf(tree, last) === text.length &&
    tree.type(collection) === MAPPING &&
    !tree.isMergeKey(firstOfEntry(tree, last)) &&
    isBlockScalar(tree, tree.next(last) - 1)
  ) {
    return insertAbove(splicer, firstOfEntry(tree, last), entries);
  }
  const rendered = renderEntries(entries, column, splicer.blockStyle(collection, end, column + 1));
  splicer.put(collection, end, end, `\n${' '.repeat(column)}${rendered}`);
}

function insertAfterInFlow(splicer: Splicer, last: Node, entries: readonly Entry[]): void {
  const { tree } = splicer;
  const collection = tree.parent(last);
  const { text, separator } = inFlow(tree, collection, entryStart(tree, firstOfEntry(tree, last)), entries);
  const end = endOf(tree, last);
  const rest = restOfLine(tree.text, end);
  if (!rest?.hasComment || !separator.includes('\n')) return splicer.put(collection, end, end, separator + text);
  const keepsComma = rest.comma !== undefined && !splicer.removedCommas.has(rest.comma);
  if (!keepsComma) splicer.put(collection, end, end, ',');
  splicer.put(collection, rest.end, rest.end, separator.slice(1) + text + (keepsComma ? ',' : ''));
}
