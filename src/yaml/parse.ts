import { linkAliases } from './aliases.js';
import { checkBulk } from './bulk.js';
import { DOCUMENT, MAPPING, POP, readEvents, SCALAR } from './js-yaml.js';
import { checkKeys, mayRepeatKey } from './keys.js';
import { END, NONE, PARENT, START, Tape, TYPE_MASK, WIDTH, type Node } from './tape.js';
import { Tree, type Dialect } from './tree.js';

/** Reads YAML or JSON, checking all of it. Throws a YamlError. */
export function parse(text: string, dialect: Dialect = 'yaml'): Tree {
  checkBulk(text);
  const tape = new Tape(text.length);
  const tree = new Tree(text, tape.rows, dialect);
  let linked = 0;
  readEvents(text, tape, () => {
    link(tree, tape, linked);
    linked = tape.length;
  });
  linkAliases(tree);
  return tree;
}

/** Turns rows of events into rows of nodes, in place. */
function link(tree: Tree, tape: Tape, first: Node): void {
  const rows = (tree.rows = tape.rows);
  let parent: Node = NONE;
  let node = first;
  for (let event = first * WIDTH, end = tape.length * WIDTH; event < end; event += WIDTH) {
    const flags = rows[event]!;
    const type = flags & TYPE_MASK;
    if (type === DOCUMENT) tree.roots.push(node);
    else if (type !== POP) {
      const row = node * WIDTH;
      if (rows[event + PARENT] !== NONE) tree.properties.set(node, tape.properties[rows[event + PARENT]!]!);
      rows[row] = flags;
      rows[row + START] = rows[event + START]!;
      rows[row + END] = rows[event + END]!;
      rows[row + PARENT] = parent;
      if (type < SCALAR) parent = node;
      else if (type > SCALAR) tree.aliases.set(node, NONE);
      node++;
    } else if (parent !== NONE) {
      rows[parent * WIDTH + END] = node;
      if ((rows[parent * WIDTH]! & TYPE_MASK) === MAPPING && mayRepeatKey(tree, parent)) checkKeys(tree, parent);
      parent = rows[parent * WIDTH + PARENT]!;
    }
  }
  tape.length = node;
}
