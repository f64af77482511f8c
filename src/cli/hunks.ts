// A unified diff from splices. Only the lines that they touch are compared, so the time is linear in the size of the
// file.
import { diffArrays } from 'diff';
import { applySplices, type Splice } from '../yaml/splice.js';

const CONTEXT = 3;
/** Past this many differing lines, a stretch is shown as removed and added whole. */
const MOST_EDITS = 500;

export type Range = readonly [start: number, end: number];

interface Line {
  readonly sign: ' ' | '-' | '+';
  readonly text: string;
  /** Not to be shown even as context. */
  readonly hidden: boolean;
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Splices grouped by the whole lines that they touch. */
function stretchesOf(text: string, splices: readonly Splice[]): { start: number; end: number; splices: Splice[] }[] {
  const stretches: ReturnType<typeof stretchesOf> = [];
  for (const splice of splices) {
    let last = stretches.at(-1);
    if (!last || (splice.start >= last.end && last.end < text.length)) {
      const start = splice.start === 0 ? 0 : text.lastIndexOf('\n', splice.start - 1) + 1;
      stretches.push((last = { start, end: start, splices: [] }));
    }
    if (splice.end >= last.end) last.end = text.indexOf('\n', splice.end) + 1 || text.length;
    last.splices.push({ ...splice, start: splice.start - last.start, end: splice.end - last.start });
  }
  return stretches;
}

/** `hidden` is in order. */
function markedLines(text: string, splices: readonly Splice[], hidden: readonly Range[]): Line[] {
  const lines: Line[] = [];
  let offset = 0;
  let next = 0;
  const add = (sign: Line['sign'], texts: readonly string[]): void => {
    for (const line of texts) {
      while (next < hidden.length && hidden[next]![1] <= offset) next++;
      if (sign !== '+') offset += line.length;
      lines.push({ sign, text: line, hidden: sign !== '+' && next < hidden.length && hidden[next]![0] < offset });
    }
  };
  for (const stretch of stretchesOf(text, splices)) {
    add(' ', linesOf(text.slice(offset, stretch.start)));
    const old = text.slice(stretch.start, stretch.end);
    const [before, after] = [linesOf(old), linesOf(applySplices(old, stretch.splices))];
    const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? [
      { value: before, added: false, removed: true },
      { value: after, added: true, removed: false },
    ];
    for (const { value, added, removed } of parts) add(added ? '+' : removed ? '-' : ' ', value);
  }
  add(' ', linesOf(text.slice(offset)));
  return removalsFirst(lines);
}

/** Neighbouring stretches read better as one block of old lines and one of new. */
function removalsFirst(lines: readonly Line[]): Line[] {
  const ordered: Line[] = [];
  const additions: Line[] = [];
  for (const line of [...lines, undefined]) {
    if (line?.sign === '+') additions.push(line);
    else {
      if (line?.sign !== '-') for (const addition of additions.splice(0)) ordered.push(addition);
      if (line) ordered.push(line);
    }
  }
  return ordered;
}

/** The lines of the hunks, each with its line break. Undefined if a change is on a line that is hidden. */
export function hunksOf(text: string, splices: readonly Splice[], hidden: readonly Range[]): string[] | undefined {
  const lines = markedLines(text, splices, hidden);
  if (lines.some(({ sign, hidden: isHidden }) => isHidden && sign === '-')) return undefined;
  const shown = new Uint8Array(lines.length);
  for (const [index, { sign }] of lines.entries()) {
    if (sign === ' ') continue;
    for (const step of [-1, 1]) {
      for (let near = index; Math.abs(near - index) <= CONTEXT && lines[near]?.hidden === false; near += step) {
        shown[near] = 1;
      }
    }
  }
  const output: string[] = [];
  let [oldLine, newLine] = [1, 1];
  for (let index = 0; index < lines.length;) {
    const end = shown.indexOf(shown[index] ? 0 : 1, index);
    const run = lines.slice(index, end < 0 ? undefined : end);
    const [oldCount, newCount] = [
      run.filter(({ sign }) => sign !== '+').length,
      run.filter(({ sign }) => sign !== '-').length,
    ];
    if (shown[index]) {
      output.push(
        `@@ -${oldCount === 0 ? oldLine - 1 : oldLine},${oldCount} +${newCount === 0 ? newLine - 1 : newLine},${newCount} @@\n`,
      );
      for (const { sign, text: line } of run) {
        output.push(sign + line + (line.endsWith('\n') ? '' : '\n\\ No newline at end of file\n'));
      }
    }
    [oldLine, newLine, index] = [oldLine + oldCount, newLine + newCount, index + run.length];
  }
  return output;
}
