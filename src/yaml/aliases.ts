import { YamlError } from './error.js';
import { count, LIMITS } from './limits.js';
import { NONE, type Node } from './tape.js';
import { ALIAS, MAPPING, type Tree } from './tree.js';

interface Extent {
  characters: number;
  depth: number;
}

/** Points each alias at its anchor, and refuses those that no walk over the values would get through. */
export function linkAliases(tree: Tree): void {
  if (tree.aliases.size === 0) return;
  const anchors = new Map<string, Node>();
  const extents = new Map<Node, Extent>();
  let expanded = 0;
  for (const node of [...tree.properties.keys(), ...tree.aliases.keys()].toSorted((a, b) => a - b)) {
    const properties = tree.properties.get(node);
    if (properties) {
      if (properties.anchorStart !== NONE) {
        anchors.set(tree.text.slice(properties.anchorStart, properties.anchorEnd), node);
      }
      continue;
    }
    const start = tree.start(node);
    const anchored = anchors.get(tree.text.slice(start + 1, tree.end(node)));
    if (anchored === undefined) {
      throw new YamlError('an alias has no anchor before it; quote a value that starts with "*"', start);
    }
    if (node < tree.next(anchored)) {
      throw new YamlError('an alias is inside its own anchor, which makes a cycle', start);
    }
    tree.aliases.set(node, anchored);
    const { characters, depth } = extentOf(tree, node, extents);
    expanded += characters;
    if (expanded > LIMITS.aliasCharacters) {
      throw new YamlError(`aliases expand past the limit of ${count(LIMITS.aliasCharacters)} characters`, start);
    }
    if (depth > LIMITS.depth) {
      throw new YamlError(`aliases nest deeper than the limit of ${LIMITS.depth} levels`, start);
    }
  }
}

function extentOf(tree: Tree, node: Node, known: Map<Node, Extent>): Extent {
  if (tree.type(node) === ALIAS) {
    const anchored = tree.aliases.get(node)!;
    if (!known.has(anchored)) known.set(anchored, extentOf(tree, anchored, known));
    return known.get(anchored)!;
  }
  // Each node counts the two characters that would set it apart from the next.
  const extent = { characters: 2 + (tree.isCollection(node) ? 0 : tree.end(node) - tree.start(node)), depth: 0 };
  for (const each of tree.children(node)) {
    const inner = extentOf(tree, each, known);
    extent.characters += inner.characters;
    extent.depth = Math.max(extent.depth, inner.depth + 1);
  }
  return extent;
}

/** The aliases whose anchors change or go. They must be written out, to keep their values. */
export function staleAliases(
  tree: Tree,
  replaced: readonly Node[],
  removed: ReadonlySet<Node>,
  grown: readonly Node[],
): Node[] {
  const touched = new Set<Node>();
  for (const edited of [...replaced, ...removed, ...grown]) {
    for (let node = edited; node !== NONE && !touched.has(node); node = tree.parent(node)) touched.add(node);
  }
  const gone = new Set([...replaced, ...removed]);
  for (const node of removed) {
    if (tree.parent(node) !== NONE && tree.type(tree.parent(node)) === MAPPING) gone.add(node - 1);
  }
  const isGone = (node: Node): boolean => node !== NONE && (gone.has(node) || isGone(tree.parent(node)));
  return [...tree.aliases].flatMap(([alias, anchored]) =>
    (touched.has(anchored) || isGone(anchored)) && !isGone(alias) ? [alias] : [],
  );
}
