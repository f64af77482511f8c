import { linkAliases } from './aliases.js';
import { YamlError } from './error.js';
import { DOCUMENT, MAPPING, POP, readEvents, SCALAR } from './js-yaml.js';
import { checkKeys, mayRepeatKey } from './keys.js';
import { lineEnd, lineStart } from './lines.js';
import { checkBulk, pieceStarts } from './pieces.js';
import { END, NONE, PARENT, START, Tape, TYPE_MASK, WIDTH, type Node } from './tape.js';
import { Tree, type Dialect } from './tree.js';

/** Reads YAML or JSON, checking all of it. Throws a YamlError. */
export function parse(text: string, dialect: Dialect = 'yaml'): Tree {
  checkBulk(text);
  const tape = new Tape(text.length);
  const tree = new Tree(text, tape.rows, dialect);
  const starts = pieceStarts(text);
  starts.forEach((start, index) => {
    const linked = tape.length;
    tape.base = start;
    try {
      readEvents(text.slice(start, starts[index + 1]), tape);
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      throw new YamlError(error.message + likelyCause(text, start + error.offset), start + error.offset);
    }
    link(tree, tape, linked);
  });
  linkAliases(tree);
  return tree;
}

const CAUSES = [
  [/^[ -]*(?:[^\s:]+:)?\u00a0/m, 'a no-break space stands where a space should'],
  [/^```/m, 'a Markdown fence is not YAML'],
  [/(?:^|\s)\/[/*]/m, 'JSON has no comments'],
  [/\}\s*\n\{(?!\{)/, 'after a "---", kubectl needs one between JSON objects too'],
  [/\{\{/, 'a template must be rendered first'],
] as const;

/** The parser often notices a few lines after the cause. */
function likelyCause(text: string, offset: number): string {
  const around = text.slice(lineStart(text, Math.max(offset - 80, 0)), lineEnd(text, offset));
  const cause = CAUSES.find(([sign]) => sign.test(around))?.[1];
  return cause ? ` (${cause})` : '';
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
