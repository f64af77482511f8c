// Adding and removing whole documents of a stream.
import { endOf } from './extent.js';
import { flowStyleAt } from './layout.js';
import { afterBreak, beforeBreak, endsLine, lineEnd, lineStart, skipSpace } from './lines.js';
import { renderDocument, renderFlow } from './render.js';
import type { Splice } from './splice.js';
import type { Node } from './tape.js';
import type { Tree } from './tree.js';
import type { Value } from './value.js';

export function isMarker(text: string, offset: number): boolean {
  return /^---(?:\s|$)/.test(text.slice(offset, offset + 4));
}

/** JSON objects may follow each other without a line break. */
function sharesLine(tree: Tree, root: Node): boolean {
  if (!tree.isFlow(root)) return false;
  const { text } = tree;
  let before = tree.start(root) - 1;
  while (text[before] === ' ' || text[before] === '\t') before--;
  const next = skipSpace(text, endOf(tree, root));
  return text[before] === '}' || (text[next] === '{' && !/[\r\n]/.test(text.slice(endOf(tree, root), next)));
}

/** A document goes with its `---` and comments. One that has no `---` takes the next one's. */
export function removeDocument(tree: Tree, root: Node): Splice {
  const { text } = tree;
  if (sharesLine(tree, root)) return { start: tree.start(root), end: endOf(tree, root), text: '' };
  const ownStart = lineStart(text, tree.start(root));
  const isAside = (offset: number): boolean => /^\s*(?:[#&!]|$)/.test(text.slice(offset, lineEnd(text, offset)));
  let start = ownStart;
  while (!isMarker(text, start) && beforeBreak(text, start) < start && (start === ownStart || isAside(start))) {
    start = lineStart(text, beforeBreak(text, start));
  }
  let end = afterBreak(text, lineEnd(text, endOf(tree, root)));
  while (end < text.length && isAside(end)) end = afterBreak(text, lineEnd(text, end));
  if (isMarker(text, start)) return { start, end, text: '' };
  const bareMarker = text.slice(end, lineEnd(text, end)) === '---';
  return { start: ownStart, end: bareMarker ? afterBreak(text, end + 3) : end, text: '' };
}

/** In the style of their neighbour. JSON objects that follow each other without a marker stay that way. */
function rendered(
  tree: Tree,
  values: readonly Value[],
  neighbour: Node | undefined,
): { documents: string; marker: string } {
  const { text } = tree;
  const style = neighbour === undefined ? undefined : flowStyleAt(tree, neighbour, 0);
  const marker = style?.json && /^\s*\{/.test(text) && !text.includes('\n---') ? '' : '---\n';
  const documents = values.map((value) =>
    style?.json ? `${renderFlow(value, { ...style, indent: style.step ? '' : undefined })}\n` : renderDocument(value),
  );
  return { documents: documents.join(marker), marker };
}

/** The text to put at the end of a stream. */
export function appendDocuments(tree: Tree, values: readonly Value[]): string {
  const { text } = tree;
  const last = tree.roots.at(-1);
  const { documents, marker } = rendered(tree, values, last);
  return (text === '' || endsLine(text) ? '' : '\n') + (last === undefined ? '' : marker) + documents;
}

/** Before a document and its comments, so that removing the new ones gives the text back. */
export function insertDocuments(tree: Tree, root: Node, values: readonly Value[]): Omit<Splice, 'end'> {
  const { documents, marker } = rendered(tree, values, root);
  const top = tree.text.startsWith('\ufeff') ? 1 : 0;
  const start = Math.max(removeDocument(tree, root).start, top);
  // A bare marker may go with the document above, if that is removed.
  const isBare = tree.text.slice(start, lineEnd(tree.text, start)) === '---';
  if (isBare) return { start: afterBreak(tree.text, start + 3), text: documents + marker };
  if (isMarker(tree.text, start)) return { start, text: marker + documents };
  return { start: root === tree.roots[0] ? top : start, text: documents + marker };
}
