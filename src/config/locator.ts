import { firstOfEntry, isEmpty } from '../yaml/extent.js';
import { NONE, type Node } from '../yaml/tape.js';
import { SEQUENCE, type Tree } from '../yaml/tree.js';
import type { Path } from '../yaml/value.js';
import type { Reading } from './node.js';

/** Finds a config's values in its text. */
export function locator(tree: Tree, root: Node): Pick<Reading, 'lineOf' | 'isBlank'> {
  const items = new Map<Node, Node[]>();
  const itemsOf = (list: Node): Node[] => items.get(list) ?? items.set(list, tree.children(list)).get(list)!;
  /** The deepest node on the path: an alias, or a string that holds the rest, ends it. */
  const nodeAt = (path: Path): Node => {
    let node = root;
    for (const key of path) {
      const next =
        typeof key === 'string'
          ? tree.field(node, key)
          : tree.type(node) === SEQUENCE
            ? (itemsOf(node)[key] ?? NONE)
            : NONE;
      if (next === NONE) break;
      node = next;
    }
    return node;
  };
  return {
    lineOf(path) {
      const node = nodeAt(path);
      const parent = tree.parent(node);
      const start = tree.start(node === root ? node : firstOfEntry(tree, node));
      return tree.lineAt(start === NONE && node !== root ? tree.start(parent) : Math.max(start, 0));
    },
    isBlank: (path) => isEmpty(tree, nodeAt(path)),
  };
}
