// How a scalar was written, for the steps to which quotes matter.
import { DOUBLE_QUOTED, PLAIN, SINGLE_QUOTED } from '../yaml/js-yaml.js';
import { parse } from '../yaml/parse.js';
import type { Node } from '../yaml/tape.js';
import { SCALAR, type Tree } from '../yaml/tree.js';
import { child, textOf, type Key, type Path, type Value } from '../yaml/value.js';
import { Item } from './document.js';
import { entryNodes, throughAlias } from './nodes.js';
import { isOpening, type Opening, type Route } from './paths/place.js';
import type { Resource } from './resource.js';
import { fromBase64, textIn } from './text/base64.js';

/** `tagged` is a plain scalar that its tag makes a string. */
export type Style = 'plain' | 'single' | 'double' | 'block' | 'tagged';

export interface Spelling {
  readonly style: Style;
  /** It is folded over several lines. */
  readonly isFolded?: boolean;
}

/** A value, and the node that it was read from, if any. */
interface Cursor {
  readonly value: Value | undefined;
  readonly from?: { readonly tree: Tree; readonly node: Node };
  entries?: ReadonlyMap<Key, Node>;
  readonly visited: Map<Key, Cursor>;
}

function cursorAt(value: Value | undefined, tree?: Tree, node?: Node): Cursor {
  return {
    value,
    from: tree && node !== undefined ? { tree, node: throughAlias(tree, node) } : undefined,
    visited: new Map(),
  };
}

function opened({ value }: Cursor, { open, index, format }: Opening): Cursor {
  if (open === 'base64') return cursorAt(textIn(fromBase64(textOf(value))));
  if (format) return cursorAt(undefined);
  const tree = parse(textOf(value));
  return cursorAt(tree.value(tree.roots[index]!), tree, tree.roots[index]);
}

function entry(cursor: Cursor, key: Key): Cursor {
  const { value, from } = cursor;
  cursor.entries ??= from && entryNodes(from.tree, from.node, value);
  return cursorAt(child(value, key), from?.tree, cursor.entries?.get(key));
}

function descend(cursor: Cursor, step: Key | Opening): Cursor {
  const key = isOpening(step) ? `${step.open} ${step.index}` : step;
  if (!cursor.visited.has(key)) cursor.visited.set(key, isOpening(step) ? opened(cursor, step) : entry(cursor, step));
  return cursor.visited.get(key)!;
}

/** For the nodes that an earlier run wrote: the style of what stood there at first. */
const FIRST_STYLES = new WeakMap<Tree, Map<Node, Style>>();

export function styleOfNode(tree: Tree, node: Node): Style {
  const first = FIRST_STYLES.get(tree)?.get(node);
  if (first) return first;
  if (tree.type(node) !== SCALAR) return 'plain';
  const style = tree.style(node);
  if (style === PLAIN) return tree.tag(node) === '' ? 'plain' : 'tagged';
  return style === SINGLE_QUOTED ? 'single' : style === DOUBLE_QUOTED ? 'double' : 'block';
}

function spellingOfNode(tree: Tree, node: Node): Spelling {
  const source = tree.type(node) === SCALAR ? tree.text.slice(tree.start(node), tree.end(node)) : '';
  const breaksIn = (text: string): number => text.trimEnd().split('\n').length;
  return {
    style: styleOfNode(tree, node),
    isFolded: source !== '' && breaksIn(source) > breaksIn(tree.scalarText(node)),
  };
}

function rootOf({ origin }: Resource, object: Value): Cursor {
  return origin instanceof Item ? cursorAt(object, origin.tree, origin.node) : cursorAt(object);
}

/** For an undo. The paths are those of `object`, which is a version of the resource. */
export function restoreStyles(resource: Resource, object: Value, styles: readonly [Path, Style][]): void {
  const root = rootOf(resource, object);
  for (const [path, style] of styles) {
    const { tree, node } = path.reduce(descend, root).from ?? {};
    if (tree) (FIRST_STYLES.get(tree) ?? FIRST_STYLES.set(tree, new Map()).get(tree)!).set(node!, style);
  }
}

/** Gives the spelling of a field of the resource, or of its key. What was never read from a text is plain. */
export function spellingsIn(resource: Resource): (route: Route, ofKey?: boolean) => Spelling {
  const root = rootOf(resource, resource.object);
  return (route, ofKey = false) => {
    const { from } = route.reduce(descend, root);
    if (!ofKey) return from ? spellingOfNode(from.tree, from.node) : { style: 'plain' };
    const holder = route.slice(0, -1).reduce(descend, root);
    const value = holder.entries?.get(route.at(-1) as Key);
    return value === undefined ? { style: 'plain' } : spellingOfNode(holder.from!.tree, value - 1);
  };
}
