// What an entry keeps of how the input spelt a field.
import { Item } from '../../resource/document.js';
import type { Resource } from '../../resource/resource.js';
import { commentOf } from '../../yaml/comments.js';
import { LINEAGES } from '../../yaml/lineage.js';
import type { Node } from '../../yaml/tape.js';
import { MAPPING, SEQUENCE } from '../../yaml/tree.js';
import { child, type Key, type Mapping, type Path, type Value } from '../../yaml/value.js';

/** Gives the comment of a key or item of `object`, which is a version of the resource. An undo may have put it back. */
export function commentsIn({ origin }: Resource, object: Mapping): (path: Path) => string | undefined {
  if (!(origin instanceof Item)) return () => undefined;
  const { tree } = origin;
  const entries = new Map<Node, ReadonlyMap<Key, Node>>();
  const nodeAt = (node: Node, key: Key): Node | undefined => {
    if (!entries.has(node)) {
      const type = tree.type(node);
      entries.set(
        node,
        type === MAPPING ? tree.fields(node) : new Map(type === SEQUENCE ? tree.children(node).entries() : []),
      );
    }
    return entries.get(node)!.get(key);
  };
  return (path) => {
    let [node, holder]: [Node | undefined, Value | undefined] = [origin.node, object];
    for (const [depth, key] of path.entries()) {
      const lineage = LINEAGES.get(holder as object);
      const asRead = (typeof key === 'number' ? lineage?.positions?.[key] : lineage?.keys?.get(key)) ?? key;
      if (lineage?.restored?.has(asRead)) {
        return (depth === path.length - 1 && lineage.restored.get(asRead)) || undefined;
      }
      [node, holder] = [nodeAt(node, asRead), child(holder, key)];
      if (node === undefined) return undefined;
    }
    return commentOf(tree, node) || undefined;
  };
}
