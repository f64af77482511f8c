import { fail } from '../report/report.js';
import type { InputText } from '../resource/document.js';
import { isEmpty } from '../yaml/extent.js';
import { standardName } from '../yaml/scalar.js';
import { NONE, type Node } from '../yaml/tape.js';
import type { Tree } from '../yaml/tree.js';

/** An unquoted password such as `!Swordfish` is a tag on an empty text, and `&Swordfish` an anchor on nothing. */
export function refuseTags(tree: Tree, root: Node, { file = 'config' }: InputText): void {
  const anchored = new Set(tree.aliases.values());
  for (const [node, { tagStart, anchorStart }] of tree.properties) {
    if (node < root || node >= tree.next(root)) continue;
    const hasOwnTag = tagStart !== NONE && standardName(tree.tag(node)) === undefined;
    if (!hasOwnTag && (anchorStart === NONE || !isEmpty(tree, node) || anchored.has(node))) continue;
    const [sign, what, offset] = hasOwnTag ? ['!', 'a tag', tagStart] : ['&', 'an anchor', anchorStart];
    throw fail(`quote a value that starts with "${sign}": YAML takes its first word for ${what}`, {
      at: () => `${file}:${tree.lineAt(offset)}`,
      file,
    });
  }
}
