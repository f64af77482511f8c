// Checks the keys of maps, and marks the maps in which a key may be given more than once.
import { YamlError } from './error.js';
import { ALIAS, SCALAR } from './js-yaml.js';
import { END, nextOf, NONE, START, VERBATIM, WIDTH, type Node } from './tape.js';
import type { Tree } from './tree.js';

const LESS_THAN = 0x3c;

const SLOTS = 4096;
/** For each hash of a key, the number of the last check that saw it. */
const seenIn = new Int32Array(SLOTS);
let checks = 0;

/** Clears most maps without making a string: keys whose hashes differ cannot be equal. */
export function mayRepeatKey({ rows, text }: Tree, mapping: Node): boolean {
  const check = (checks = (checks + 1) | 0);
  for (let key = mapping + 1, end = rows[mapping * WIDTH + END]!; key < end; key = nextOf(rows, key + 1)) {
    const start = rows[key * WIDTH + START]!;
    const last = rows[key * WIDTH + END]! - 1;
    if ((rows[key * WIDTH]! & VERBATIM) === 0 || last < start) return true;
    const first = text.charCodeAt(start);
    const slot = ((last - start) * 613 + first * 31 + text.charCodeAt(last)) & (SLOTS - 1);
    if (seenIn[slot] === check || first === LESS_THAN) return true;
    seenIn[slot] = check;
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
