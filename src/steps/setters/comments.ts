// Finds the fields that a `# kpt-set:` comment marks. The parser keeps no comments, so they are read from the text.
import { Item } from '../../resource/document.js';
import { entryNodes, throughAlias } from '../../resource/nodes.js';
import type { Resource } from '../../resource/resource.js';
import { styleOfNode, type Style } from '../../resource/styles.js';
import { endOf, isBlockScalar, isEmpty, leadOf } from '../../yaml/extent.js';
import { lineEnd } from '../../yaml/lines.js';
import { NONE, type Node } from '../../yaml/tape.js';
import { MAPPING, SCALAR, SEQUENCE, type Tree } from '../../yaml/tree.js';
import { child, type Key, type Path, type Value } from '../../yaml/value.js';

const MARKER = '# kpt-set: ';

// What may stand between a place of the field and its comment.
const AFTER_VALUE = /[ \t]*(?:,[ \t]*)?/y;
const AFTER_KEY = /(?:[ \t]+[&!]\S*)*[ \t]+/y;
const AFTER_BLOCK_HEADER = /(?:\s+[&!]\S*)*\s+[|>][-+\d]*[ \t]+/y;

export interface MarkedField {
  readonly path: Path;
  readonly value: Value;
  readonly pattern: string;
  readonly form: Style | 'list';
  /** Of the comment, in the text that the resource was read from. */
  readonly offset: number;
}

interface Marks {
  /** Where each marked node's comment starts. */
  readonly comments: Map<Node, number>;
  /** The marked nodes, and all that hold one or are an alias of one that does. */
  readonly leading: Set<Node>;
}

function isCommentOf(tree: Tree, node: Node, offset: number): boolean {
  const follows = (gap: RegExp, start: number): boolean => {
    gap.lastIndex = start;
    return start !== NONE && gap.test(tree.text) && gap.lastIndex === offset;
  };
  const parent = tree.parent(node);
  if (parent === NONE) return false;
  const isMapValue = tree.type(parent) === MAPPING;
  const followsValue = (): boolean => follows(AFTER_VALUE, endOf(tree, node));
  const followsKey = (): boolean => isMapValue && follows(AFTER_KEY, leadOf(tree, node));
  if (tree.type(node) === SEQUENCE) return tree.isFlow(node) ? isMapValue && followsValue() : followsKey();
  if (tree.type(node) !== SCALAR) return false;
  return (isBlockScalar(tree, node) ? follows(AFTER_BLOCK_HEADER, leadOf(tree, node)) : followsValue()) || followsKey();
}

/** The nodes that could end, or begin, at a comment between `last` and `next`. */
function nodesAround(tree: Tree, last: Node, next: Node | undefined): Node[] {
  const nodes = last === NONE ? [] : [last];
  while (nodes.length > 0 && tree.isFlow(tree.parent(nodes.at(-1)!))) nodes.push(tree.parent(nodes.at(-1)!));
  return next === undefined ? nodes : [...nodes, next];
}

/** One sweep over the comments and the nodes, which are both in the order of the text. */
function findMarks(tree: Tree): Marks {
  const { text } = tree;
  const marks: Marks = { comments: new Map(), leading: new Set() };
  const lead = (from: Node): void => {
    for (let node = from; node !== NONE && !marks.leading.has(node); node = tree.parent(node)) marks.leading.add(node);
  };
  const end = tree.next(tree.roots.at(-1)!);
  let [last, next] = [NONE, 0];
  for (let offset = text.indexOf(MARKER); offset >= 0; offset = text.indexOf(MARKER, offset + 1)) {
    for (; next < end && tree.start(next) <= offset; next++) if (!isEmpty(tree, next)) last = next;
    const marked = nodesAround(tree, last, next < end ? next : undefined).find((node) =>
      isCommentOf(tree, node, offset),
    );
    if (marked === undefined) continue;
    marks.comments.set(marked, offset);
    lead(marked);
  }
  for (const [alias, anchored] of tree.aliases) if (marks.leading.has(anchored)) lead(alias);
  return marks;
}

const MARKS = new WeakMap<Tree, Marks>();

/** A list comes before its items. An alias has the marks of its anchor. */
export function markedFields(resource: Resource): MarkedField[] {
  if (!(resource.origin instanceof Item)) return [];
  const { tree, node: root } = resource.origin;
  const { comments, leading } = MARKS.get(tree) ?? MARKS.set(tree, findMarks(tree)).get(tree)!;
  const found: MarkedField[] = [];
  const path: Key[] = [];
  const visit = (node: Node, value: Value | undefined): void => {
    if (value === undefined) return;
    const offset = comments.get(node);
    if (offset !== undefined) {
      const pattern = tree.text.slice(offset + MARKER.length, lineEnd(tree.text, offset)).trim();
      const form = tree.type(node) === SEQUENCE ? 'list' : styleOfNode(tree, node);
      found.push({ path: [...path], value, pattern, form, offset });
    }
    if (!tree.isCollection(node)) return;
    for (const [key, inner] of entryNodes(tree, node, value)) {
      if (!leading.has(inner)) continue;
      path.push(key);
      visit(throughAlias(tree, inner), child(value, key));
      path.pop();
    }
  };
  if (leading.has(root)) visit(root, resource.object);
  return found;
}
