// Changes part of a long string where it stands, so that its folds, escapes and blank lines stay.
import { decodeScalar, DOUBLE_QUOTED, SINGLE_QUOTED } from './js-yaml.js';
import { doubleQuoted, needsEscape } from './scalar.js';
import { applySplices, type Splice } from './splice.js';
import type { Node } from './tape.js';
import type { Tree } from './tree.js';

const ESCAPE_LENGTHS: Record<string, number> = { x: 4, u: 6, U: 10 };

/** For a quoted or block scalar. Undefined where the change needs the whole of it written anew. */
export function retouch(tree: Tree, node: Node, after: string): Splice[] | undefined {
  const event = tree.scalarEvent(node);
  const before = tree.scalarText(node);
  const changes = changedPieces(before, after);
  // A block takes its indentation from its first line.
  if (!changes || !/^\n*\S/.test(after) || needsEscape(after)) return undefined;
  const source = tree.text.slice(event.valueStart, event.valueEnd);
  const locate = locator(source, before, event.style);
  const escape = (text: string): string => {
    if (event.style === DOUBLE_QUOTED) return doubleQuoted(text).slice(1, -1);
    return event.style === SINGLE_QUOTED ? text.replaceAll("'", "''") : text;
  };
  const splices = changes.map((change) => ({
    start: locate(change.start),
    end: locate(change.end),
    text: escape(change.text),
  }));
  const text = applySplices(source, splices);
  const sound =
    decodeScalar(text, { ...event, valueStart: 0, valueEnd: text.length }) === after &&
    !/[\r\n](?:---|\.\.\.)/.test(`\n${text}`);
  return sound
    ? splices.map((splice) => ({
        ...splice,
        start: event.valueStart + splice.start,
        end: event.valueStart + splice.end,
      }))
    : undefined;
}

/** Line for line, what lies between the common start and end. */
function changedPieces(before: string, after: string): Splice[] | undefined {
  const oldLines = before.split('\n');
  const newLines = after.split('\n');
  if (oldLines.length !== newLines.length) return undefined;
  const changes: Splice[] = [];
  let offset = 0;
  for (const [index, oldLine] of oldLines.entries()) {
    const newLine = newLines[index]!;
    if (oldLine !== newLine) {
      if (oldLine.trim() === '' || newLine.trim() === '' || indentOf(oldLine) !== indentOf(newLine)) return undefined;
      const shorter = Math.min(oldLine.length, newLine.length);
      let head = 0;
      let tail = 0;
      while (head < shorter && oldLine[head] === newLine[head] && !isSurrogate(oldLine[head]!)) head++;
      while (
        head + tail < shorter &&
        oldLine.at(-1 - tail) === newLine.at(-1 - tail) &&
        !isSurrogate(oldLine.at(-1 - tail)!)
      ) {
        tail++;
      }
      changes.push({
        start: offset + head,
        end: offset + oldLine.length - tail,
        text: newLine.slice(head, newLine.length - tail),
      });
    }
    offset += oldLine.length + 1;
  }
  return changes;
}

function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

function isSurrogate(unit: string): boolean {
  return unit >= '\ud800' && unit <= '\udfff';
}

function isBlank(character: string | undefined): boolean {
  return character === ' ' || character === '\n' || character === '\t' || character === '\r';
}

/** Whether a character stands for itself in every scalar style: it is no line break, single quote or backslash. */
function isItself(code: number): boolean {
  return code >= 0x20 && code !== 0x27 && code !== 0x5c;
}

/** Maps rising offsets in a scalar's value to offsets in its source, by walking both. */
function locator(source: string, value: string, style: number): (offset: number) => number {
  let inSource = 0;
  let inValue = 0;
  const skipBlanks = (): void => {
    while (isBlank(source[inSource])) inSource++;
  };
  const skipLayout = (): void => {
    if (style === DOUBLE_QUOTED && source[inSource] === '\\' && /[\r\n]/.test(source[inSource + 1]!)) {
      inSource++;
      skipBlanks();
    } else if (!/[ \t\n]/.test(value[inValue] ?? ' ')) skipBlanks();
  };
  // Most of a source is its value, and passing that in one loop is several times as fast.
  const skipSame = (offset: number): void => {
    let [from, to] = [inSource, inValue];
    while (to < offset && source.charCodeAt(from) === value.charCodeAt(to) && isItself(value.charCodeAt(to))) {
      from++;
      to++;
    }
    [inSource, inValue] = [from, to];
  };
  return (offset) => {
    for (skipLayout(); inValue < offset; skipLayout()) {
      const first = inValue;
      skipSame(offset);
      if (inValue > first) continue;
      const character = source[inSource] ?? '';
      if (style === DOUBLE_QUOTED && character === '\\') {
        const length = ESCAPE_LENGTHS[source[inSource + 1]!] ?? 2;
        inSource += length;
        if (length === ESCAPE_LENGTHS.U && isSurrogate(value[inValue]!)) inValue++;
      } else if (style === SINGLE_QUOTED && character === "'") inSource += 2;
      else if (/[\r\n]/.test(character)) skipBlanks();
      else if (character === value[inValue]) inSource++;
      inValue++;
    }
    return inSource;
  };
}
