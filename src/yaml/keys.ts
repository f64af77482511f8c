// Checks the keys of maps, and marks the maps in which a key may be given more than once.
import { YamlError } from './error.js';
import { ALIAS, SCALAR } from './js-yaml.js';
import { NONE, type Node } from './tape.js';
import type { Tree } from './tree.js';

const LESS_THAN = 0x3c;

/** Clears most maps without making a string: keys whose lengths or outer letters differ cannot be equal. */
export function mayRepeatKey(tree: Tree, mapping: Node): boolean {
  let seen = 0;
  for (let key = mapping + 1, end = tree.next(mapping); key < end; key = tree.next(key + 1)) {
    const start = tree.start(key);
    const length = tree.end(key) - start;
    const first = tree.text.charCodeAt(start);
    if (!tree.isVerbatim(key) || length === 0 || first === LESS_THAN) return true;
    const bit = 1 << (length * 5 + first * 3 + tree.text.charCodeAt(start + length - 1));
    if (seen & bit) return true;
    seen |= bit;
  }
  return false;
}

export function checkKeys(tree: Tree, mapping: Node): void {
  const seen = new Set<string>();
  for (let key = mapping + 1, end = tree.next(mapping); key < end; key = tree.next(tree.next(key))) {
    if (tree.type(key) === ALIAS) tree.markLayered(mapping);
    if (tree.type(key) !== SCALAR) continue;
    if (tree.start(key) === NONE) throw new YamlError('a map has an entry without a key', tree.start(mapping));
    const name = tree.key(key);
    // In braces, YAML would take the comment and the key after it for one key.
    if (tree.isFlow(mapping) && /^\/[/*].*"$/.test(name)) throw new YamlError('JSON has no comments', tree.start(key));
    if (seen.has(name) && tree.dialect === 'yaml') throw duplicateKey(tree, key);
    if (seen.has(name) || name === '<<') tree.markLayered(mapping);
    seen.add(name);
  }
}

export function duplicateKey(tree: Tree, key: Node): YamlError {
  return new YamlError(`duplicate key ${JSON.stringify(tree.key(key))}`, tree.start(key));
}

/** The keys of a map whose values do not count, as a later key or `<<` gives another. */
export function overriddenKeys(tree: Tree, mapping: Node): Node[] {
  const later = new Set<string>();
  const overridden: Node[] = [];
  const children = tree.isLayered(mapping) ? tree.children(mapping) : [];
  for (let index = children.length - 2; index >= 0; index -= 2) {
    const key = children[index]!;
    if (!tree.isMergeKey(key)) {
      if (later.has(tree.key(key))) overridden.push(key);
      later.add(tree.key(key));
    } else if (tree.dialect === 'kubectl') for (const name of Object.keys(tree.mergedBy(key))) later.add(name);
  }
  return overridden;
}

/** The keys that a map's `<<` entries give it. */
export function mergedKeys(tree: Tree, mapping: Node): Set<string> {
  const children = tree.isLayered(mapping) ? tree.children(mapping) : [];
  const merges = children.filter((key, index) => index % 2 === 0 && tree.isMergeKey(key));
  return new Set(merges.flatMap((key) => Object.keys(tree.mergedBy(key))));
}
