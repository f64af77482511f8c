// From the entries of a value, which steps may have moved, to the nodes that they were read from.
import { LINEAGES } from '../yaml/lineage.js';
import type { Node } from '../yaml/tape.js';
import { MAPPING, SEQUENCE, type Tree } from '../yaml/tree.js';
import { isCollection, type Key, type Value } from '../yaml/value.js';

/** An alias gives its anchored node, and any other node itself. */
export function throughAlias(tree: Tree, node: Node): Node {
  return tree.aliases.get(node) ?? node;
}

/** With those that `<<` brings. Of the maps in a list, the first wins. */
function fieldNodes(tree: Tree, mapping: Node): Map<Key, Node> {
  if (!tree.isLayered(mapping)) return tree.fields(mapping);
  const merged = tree
    .children(mapping)
    .filter((node, index) => index % 2 === 0 && tree.isMergeKey(node))
    .map((key) => throughAlias(tree, tree.next(key)))
    .flatMap((value) => (tree.type(value) === SEQUENCE ? tree.children(value).toReversed() : [value]))
    .flatMap((each) => [...fieldNodes(tree, throughAlias(tree, each))]);
  return new Map([...merged, ...tree.fields(mapping)]);
}

/** By the keys and positions that they have in `now`, which is the node's present value. */
export function entryNodes(tree: Tree, node: Node, now: Value | undefined): ReadonlyMap<Key, Node> {
  if (!isCollection(now) || !tree.isCollection(node)) return new Map();
  const asRead = tree.type(node) === MAPPING ? fieldNodes(tree, node) : new Map(tree.children(node).entries());
  const lineage = LINEAGES.get(now);
  if (!lineage) return asRead;
  const moves: [Key, Key][] = lineage.positions
    ? [...lineage.positions.entries()]
    : Object.keys(now).map((key) => [key, lineage.keys?.get(key) ?? key]);
  return new Map(moves.flatMap(([key, was]) => (asRead.has(was) ? [[key, asRead.get(was)!]] : [])));
}
