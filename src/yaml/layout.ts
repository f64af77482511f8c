// The habits of a document, which new text in it follows.
import { DOUBLE_QUOTED } from './js-yaml.js';
import { columnOf, contentStart, isBlockCollection } from './extent.js';
import { indentBefore } from './lines.js';
import { KUBECTL_BLOCK, YAML_FLOW, type BlockStyle, type FlowStyle } from './render.js';
import { NONE, type Node } from './tape.js';
import { MAPPING, SCALAR, type Tree } from './tree.js';

/** How far into a document to look for its habits. */
const SAMPLE_NODES = 200;

export function rootOf(tree: Tree, node: Node): Node {
  let root = node;
  while (tree.parent(root) !== NONE) root = tree.parent(root);
  return root;
}

/** JSON is also YAML, so taking a flow document for JSON does no harm; the reverse would. */
export function isJson(tree: Tree, root: Node): boolean {
  if (!tree.isFlow(root)) return false;
  for (let node = root, end = Math.min(tree.next(root), root + SAMPLE_NODES); node < end; node++) {
    if (tree.type(node) === SCALAR && typeof tree.value(node) === 'string') {
      return tree.style(node) === DOUBLE_QUOTED;
    }
  }
  return true;
}

/** The style for a value whose entry begins at `offset`. */
export function flowStyleAt(tree: Tree, node: Node, offset: number): FlowStyle {
  const root = rootOf(tree, node);
  if (!isJson(tree, root)) return YAML_FLOW;
  const step = tree.next(root) > root + 1 ? indentBefore(tree.text, contentStart(tree, root + 1)) : undefined;
  const spaced =
    step !== undefined || /^.*["\d][:,] /.test(tree.text.slice(tree.start(root), tree.start(root) + SAMPLE_NODES));
  return { json: true, space: spaced ? ' ' : '', step: step ?? '', indent: indentBefore(tree.text, offset) };
}

export function blockStyleOf(tree: Tree, root: Node): BlockStyle {
  let step: number | undefined;
  let indentsLists: boolean | undefined;
  for (
    let node = root + 1, end = Math.min(tree.next(root), root + SAMPLE_NODES);
    node < end && (step === undefined || indentsLists === undefined);
    node++
  ) {
    const parent = tree.parent(node);
    if (!isBlockCollection(tree, node) || tree.type(parent) !== MAPPING) continue;
    const indent = columnOf(tree, node) - columnOf(tree, parent);
    if (tree.type(node) === MAPPING) step ??= indent;
    else indentsLists ??= indent > 0;
  }
  return {
    ...KUBECTL_BLOCK,
    step: step ?? KUBECTL_BLOCK.step,
    indentsLists: indentsLists ?? KUBECTL_BLOCK.indentsLists,
  };
}
