// Which comments are an entry's own.
import { endOf, entryStart, firstOfEntry, previous } from './extent.js';
import { beforeBreak, indentBefore, lineEnd, lineStart } from './lines.js';
import { NONE, type Node } from './tape.js';
import type { Tree } from './tree.js';

/**
 * Where an entry begins, counting the comment lines directly above it. Those that are indented further belong to the
 * entry before, if there is one.
 */
export function startWithComments(tree: Tree, first: Node, which: 'own' | 'aligned' = 'own'): number {
  const { text } = tree;
  let top = entryStart(tree, first);
  const column = indentBefore(text, top)?.length;
  if (column === undefined) return top;
  const before = previous(tree, first);
  const floor = before === NONE ? 0 : endOf(tree, before);
  for (let line = lineStart(text, top); beforeBreak(text, line) < line;) {
    const end = beforeBreak(text, line);
    line = lineStart(text, end);
    const indent = /^[ \t]*(?=#)/.exec(text.slice(line, end))?.[0].length;
    if (indent === undefined || line < floor) break;
    if (which === 'aligned' ? indent !== column : indent > column && before !== NONE) break;
    top = line + indent;
  }
  return top;
}

/** Of a block entry, given by its value: the comment lines above it, each with a line break, and then the one beside it. */
export function commentOf(tree: Tree, value: Node): string {
  if (tree.isFlow(tree.parent(value))) return '';
  const { text } = tree;
  const first = firstOfEntry(tree, value);
  const start = entryStart(tree, first);
  const above = text.slice(startWithComments(tree, first), start).match(/#[^\r\n]*/g) ?? [];
  const end = lineEnd(text, start);
  let passed = start;
  for (let node = first; node < tree.next(value) && tree.start(node) < end; node++) {
    if (!tree.isCollection(node) && tree.start(node) !== NONE) passed = Math.max(passed, endOf(tree, node));
  }
  return above.map((line) => `${line}\n`).join('') + (/\s(#.*)/.exec(text.slice(passed, end))?.[1] ?? '');
}

export interface RestOfLine {
  readonly comma: number | undefined;
  readonly hasComment: boolean;
  readonly end: number;
}

const REST_OF_LINE = /([ \t]*,)?[ \t]*(#|[\r\n])/y;

/** What follows an entry between brackets, if that is no more than a comma and a comment. */
export function restOfLine(text: string, offset: number): RestOfLine | undefined {
  REST_OF_LINE.lastIndex = offset;
  const match = REST_OF_LINE.exec(text);
  if (!match) return undefined;
  const comma = match[1] === undefined ? undefined : offset + match[1].length - 1;
  return { comma, hasComment: match[2] === '#', end: lineEnd(text, offset) };
}
