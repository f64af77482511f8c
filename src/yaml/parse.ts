import { EVENT_ID, parseEvents, YAMLException, type ParserOptions } from 'js-yaml';
import { linkAliases } from './aliases.js';
import { YamlError } from './error.js';
import { LIMITS } from './limits.js';
import { lineEnd, lineStart } from './lines.js';
import { checkBulk, pieceStarts } from './pieces.js';
import { END, NONE, PARENT, START, Tape, TYPE_MASK, WIDTH, type Node } from './tape.js';
import { MAPPING, SCALAR, Tree } from './tree.js';

const { DOCUMENT, POP } = EVENT_ID;

/** Reads YAML or JSON, checking all of it. Throws a YamlError. */
export function parse(text: string): Tree {
  checkBulk(text);
  const tape = new Tape(text.length);
  const tree = new Tree(text, tape.rows);
  const options = { maxDepth: LIMITS.depth, events: tape } as ParserOptions;
  const starts = pieceStarts(text);
  starts.forEach((start, index) => {
    const linked = tape.length;
    tape.base = start;
    try {
      parseEvents(text.slice(start, starts[index + 1]), options);
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const offset = start + (error.mark?.position ?? 0);
      throw new YamlError(reasonOf(error) + likelyCause(text, offset), offset);
    }
    link(tree, tape, linked);
  });
  linkAliases(tree);
  return tree;
}

function reasonOf(error: YAMLException): string {
  if (error.reason.includes('maxDepth')) return `nested deeper than the limit of ${LIMITS.depth} levels`;
  // These quote the text, which may be an unquoted password that starts with "!".
  return /^(?:tag name|undeclared tag)/.test(error.reason)
    ? 'a tag is not valid; quote a value that starts with "!"'
    : error.reason;
}

const CAUSES = [
  [/^[ -]*(?:[^\s:]+:)?\u00a0/m, 'a no-break space stands where a space should'],
  [/^```/m, 'a Markdown fence is not YAML'],
  [/(?:^|\s)\/[/*]/m, 'JSON has no comments'],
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
      if (tree.type(parent) === MAPPING && mayRepeatKey(tree, parent)) checkKeys(tree, parent);
      parent = tree.parent(parent);
    }
  }
  tape.length = node;
}

/** Clears most maps without making a string: keys whose lengths or outer letters differ cannot be equal. */
function mayRepeatKey(tree: Tree, mapping: Node): boolean {
  let seen = 0;
  for (let key = mapping + 1, end = tree.next(mapping); key < end; key = tree.next(key + 1)) {
    const start = tree.start(key);
    const length = tree.end(key) - start;
    if (!tree.isVerbatim(key) || length === 0) return true;
    const bit = 1 << (length * 5 + tree.text.charCodeAt(start) * 3 + tree.text.charCodeAt(start + length - 1));
    if (seen & bit) return true;
    seen |= bit;
  }
  return false;
}

function checkKeys(tree: Tree, mapping: Node): void {
  const seen = new Set<string>();
  for (let key = mapping + 1, end = tree.next(mapping); key < end; key = tree.next(tree.next(key))) {
    if (tree.type(key) !== SCALAR) continue;
    if (tree.start(key) === NONE) throw new YamlError('a map has an entry without a key', tree.start(mapping));
    const name = tree.key(key);
    // In braces, YAML would take the comment and the key after it for one key.
    if (/^\/[/*].*"$/.test(name) && tree.isFlow(mapping)) throw new YamlError('JSON has no comments', tree.start(key));
    if (seen.has(name)) throw new YamlError(`duplicate key ${JSON.stringify(name)}`, tree.start(key));
    seen.add(name);
  }
}
