// clusterctl fills a file before it parses it, so a placeholder in a comment needs a value too.
import { Item } from '../../../resource/document.js';
import type { Resource } from '../../../resource/resource.js';
import type { Node } from '../../../yaml/tape.js';
import { SCALAR, type Tree } from '../../../yaml/tree.js';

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
