// clusterctl fills a file before it parses it, so it also sees placeholders that are in no field of a resource.
import type { Location } from '../../../report/report.js';
import { Item } from '../../../resource/document.js';
import type { Resource } from '../../../resource/resource.js';
import { NONE, type Node } from '../../../yaml/tape.js';
import { MAPPING, SCALAR, type Tree } from '../../../yaml/tree.js';

function hasText(tree: Tree, node: Node): boolean {
  return tree.type(node) === SCALAR && tree.start(node) >= 0;
}

/** The comments in a resource, before it and, for the last of its text, after it. Some may hold no placeholder. */
export function commentsToFill({ origin }: Resource): string[] {
  if (!(origin instanceof Item)) return [];
  const { tree, node: root } = origin;
  const last = tree.next(tree.roots.at(-1)!);
  let before = root - 1;
  while (before >= 0 && !hasText(tree, before)) before--;
  const comments: string[] = [];
  let offset = before < 0 ? 0 : tree.end(before);
  const readUpTo = (end: number): void => {
    // No comment with a placeholder is shorter than "#${".
    const gap = end - offset < 3 ? '' : tree.text.slice(offset, end);
    if (gap.includes('${')) for (const [comment] of gap.matchAll(/#.*/g)) comments.push(comment);
  };
  for (let node = root; node < last; node++) {
    if (!hasText(tree, node)) continue;
    // The comments up to the next resource are read with that one.
    if (node >= tree.next(root)) return comments;
    readUpTo(tree.start(node));
    offset = tree.end(node);
  }
  readUpTo(tree.text.length);
  return comments;
}

function holdsResources(tree: Tree, root: Node): boolean {
  if (tree.type(root) !== MAPPING) return tree.isCollection(root);
  const isNamed = ['name', 'generateName'].some((key) => tree.valueAt(root, ['metadata', key]) !== undefined);
  return tree.field(root, 'kind') !== NONE && (isNamed || tree.field(root, 'items') !== NONE);
}

function hasPlaceholder(tree: Tree, root: Node): boolean {
  for (let node = root; node < tree.next(root); node++) {
    if (hasText(tree, node) && /\$[${]/.test(tree.scalarText(node))) return true;
  }
  return false;
}

/** The documents beside these resources that have a placeholder, and that no step sees, as they are not resources. */
export function documentsLeftUnfilled(resources: readonly Resource[]): Location[] {
  const files = new Map(
    resources.flatMap(({ origin }) => (origin instanceof Item ? [[origin.tree, origin.file]] : [])),
  );
  return [...files].flatMap(([tree, file = 'input']) =>
    tree.roots
      .filter((root) => !holdsResources(tree, root) && hasPlaceholder(tree, root))
      .map((root) => () => `${file}:${tree.lineAt(tree.start(root))}`),
  );
}
