// Where nodes begin and end in the text: the offsets that the parser leaves out.
import { KEEP, LITERAL_BLOCK, MAPPING, PLAIN, SCALAR, SEQUENCE } from './js-yaml.js';
import { beforeBreak, lineEnd, lineStart } from './lines.js';
import { NONE, type Node } from './tape.js';
import type { Tree } from './tree.js';

const EMPTY_ITEM_LEADS = new WeakMap<Tree, Map<Node, number>>();

export function isBlockScalar(tree: Tree, node: Node): boolean {
  return tree.type(node) === SCALAR && tree.style(node) >= LITERAL_BLOCK;
}

export function isBlockCollection(tree: Tree, node: Node): boolean {
  return tree.isCollection(node) && !tree.isFlow(node);
}

export function isEmpty(tree: Tree, node: Node): boolean {
  return tree.start(node) === NONE;
}

function quoteWidth(tree: Tree, node: Node): number {
  return tree.type(node) === SCALAR && tree.style(node) !== PLAIN ? 1 : 0;
}

/** The column of a block collection's keys or dashes. */
export function columnOf(tree: Tree, node: Node): number {
  return tree.start(node) - lineStart(tree.text, tree.start(node));
}

/** The sibling before a node, or NONE. */
export function previous(tree: Tree, node: Node): Node {
  return childHolding(tree, tree.parent(node), node - 1);
}

function lastChild(tree: Tree, node: Node): Node {
  return childHolding(tree, node, tree.next(node) - 1);
}

/** The last item or value of a collection that is not removed and ends before the node `limit`, or NONE. */
export function keptBefore(tree: Tree, collection: Node, limit: Node, removed: ReadonlySet<Node>): Node {
  let node = childHolding(tree, collection, limit - 1);
  while (removed.has(node)) node = previous(tree, firstOfEntry(tree, node));
  return node;
}

function childHolding(tree: Tree, parent: Node, descendant: Node): Node {
  if (descendant === parent) return NONE;
  let node = descendant;
  while (tree.parent(node) !== parent) node = tree.parent(node);
  return node;
}

/** Skips white space and comments, and any of `also`. */
export function skip(text: string, from: number, also = ''): number {
  let offset = from;
  while (offset < text.length) {
    const character = text[offset]!;
    if (character === '#') offset = lineEnd(text, offset);
    else if (' \t\r\n'.includes(character) || also.includes(character)) offset++;
    else break;
  }
  return offset;
}

/** Just after the `:` or `-` that introduces a node, or NONE for a key that stands alone. */
export function leadOf(tree: Tree, node: Node): number {
  const parent = tree.parent(node);
  const before = previous(tree, node);
  const indicator = before === NONE ? tree.start(parent) : skip(tree.text, endOf(tree, before));
  return tree.text[indicator] === (tree.type(parent) === SEQUENCE ? '-' : ':') ? indicator + 1 : NONE;
}

/** Where a node's own text begins, after any anchor and tag. Not for block scalars. */
export function contentStart(tree: Tree, node: Node): number {
  return isEmpty(tree, node) ? endOf(tree, node) : tree.start(node) - quoteWidth(tree, node);
}

/** The key of a map's value, or a list's item itself. */
export function firstOfEntry(tree: Tree, node: Node): Node {
  return tree.type(tree.parent(node)) === MAPPING ? previous(tree, node) : node;
}

/** Where a list item (its dash) or a map entry (its key, or the `?` before that) begins. */
export function entryStart(tree: Tree, first: Node): number {
  const parent = tree.parent(first);
  const before = previous(tree, first);
  if (before !== NONE) return skip(tree.text, endOf(tree, before), ',');
  return tree.isFlow(parent) ? skip(tree.text, tree.start(parent) + 1) : tree.start(parent);
}

/** After a node's anchor and tag, if it has any. */
export function propertiesEnd(tree: Tree, node: Node): number | undefined {
  const properties = tree.properties.get(node);
  return properties && Math.max(properties.anchorEnd, properties.tagEnd);
}

/** `[key: value]` holds a map that has no braces. */
export function lacksBraces(tree: Tree, node: Node): boolean {
  if (tree.type(node) !== MAPPING || !tree.isFlow(node)) return false;
  return (
    tree.text[tree.start(node)] !== '{' || (tree.next(node) > node + 1 && tree.start(node + 1) === tree.start(node))
  );
}

/** Just after a node's last character; never after a line break. */
export function endOf(tree: Tree, node: Node): number {
  if (tree.isCollection(node)) {
    const last = lastChild(tree, node);
    const inner = last === NONE ? tree.start(node) + 1 : endOf(tree, last);
    return tree.isFlow(node) && !lacksBraces(tree, node) ? skip(tree.text, inner, ',') + 1 : inner;
  }
  if (isBlockScalar(tree, node)) return blockScalarEnd(tree, node);
  return isEmpty(tree, node) ? emptyEnd(tree, node) : tree.end(node) + quoteWidth(tree, node);
}

function blockScalarEnd(tree: Tree, node: Node): number {
  const { text } = tree;
  const { valueStart, valueEnd, chomping, indent } = tree.scalarEvent(node);
  let end = beforeBreak(text, valueEnd);
  while (chomping !== KEEP && end >= valueStart) {
    const start = lineStart(text, end);
    if (indent >= 0 && end - start > indent) break;
    end = beforeBreak(text, start);
  }
  return end;
}

function emptyEnd(tree: Tree, node: Node): number {
  const parent = tree.parent(node);
  const end = propertiesEnd(tree, node) ?? emptyLead(tree, node);
  // Go takes the colon of `{a:}` for part of the key, so the space after it belongs to the value.
  return tree.isFlow(parent) && tree.text[end] === ' ' && tree.text[end + 1] !== '#' ? end + 1 : end;
}

function emptyLead(tree: Tree, node: Node): number {
  const parent = tree.parent(node);
  if (tree.type(parent) === MAPPING) {
    const lead = leadOf(tree, node);
    return lead === NONE ? endOf(tree, previous(tree, node)) : lead;
  }
  // Each dash is found from the one before, so a run of empty items is gone through once, from its start.
  const leads = EMPTY_ITEM_LEADS.get(tree) ?? EMPTY_ITEM_LEADS.set(tree, new Map()).get(tree)!;
  let item = node;
  while (!leads.has(item) && item - 1 > parent && tree.parent(item - 1) === parent && isEmpty(tree, item - 1)) item--;
  for (; item <= node; item++) if (!leads.has(item)) leads.set(item, leadOf(tree, item));
  return leads.get(node)!;
}
