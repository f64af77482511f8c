// A unified diff from splices. Only the lines that they touch are compared, so the time is linear in the size of the
// file.
import { diffArrays } from 'diff';
import { applySplices, type Splice } from '../yaml/splice.js';

const CONTEXT = 3;
/** Past this many differing lines, a stretch is shown as removed and added whole. */
const MOST_EDITS = 500;

export interface Line {
  readonly sign: ' ' | '-' | '+';
  readonly text: string;
  /** Where it starts, or would start, in the old text and in the new. */
  readonly oldOffset: number;
  readonly newOffset: number;
}

export interface Hunk {
  readonly heading: string;
  readonly lines: readonly Line[];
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

/** Most stretches are one line that has changed, which takes no search. */
function mayShareLine(before: readonly string[], after: readonly string[]): boolean {
  return before.length !== 1 || after.includes(before[0]!);
}

function markedLines(text: string, splices: readonly Splice[]): Line[] {
  const lines: Line[] = [];
  // Neighbouring stretches read better as one block of old lines and one of new, so additions wait.
  let additions: Line[] = [];
  const endBlock = (): void => {
    for (const line of additions) lines.push(line);
    additions = [];
  };
  let [oldOffset, newOffset] = [0, 0];
  const add = (sign: Line['sign'], texts: readonly string[]): void => {
    if (sign === ' ' && texts.length > 0) endBlock();
    for (const line of texts) {
      (sign === '+' ? additions : lines).push({ sign, text: line, oldOffset, newOffset });
      if (sign !== '+') oldOffset += line.length;
      if (sign !== '-') newOffset += line.length;
    }
  };
  for (const stretch of stretchesOf(text, splices)) {
    add(' ', linesOf(text.slice(oldOffset, stretch.start)));
    const old = text.slice(stretch.start, stretch.end);
    const [before, after] = [linesOf(old), linesOf(applySplices(old, stretch.splices))];
    const parts = (mayShareLine(before, after)
      ? diffArrays(before, after, { maxEditLength: MOST_EDITS })
      : undefined) ?? [
      { value: before, added: false, removed: true },
      { value: after, added: true, removed: false },
    ];
    for (const { value, added, removed } of parts) add(added ? '+' : removed ? '-' : ' ', value);
  }
  add(' ', linesOf(text.slice(oldOffset)));
  endBlock();
  return lines;
}

export function hunksOf(text: string, splices: readonly Splice[]): Hunk[] {
  const lines = markedLines(text, splices);
  const shown = new Uint8Array(lines.length);
  for (const [index, { sign }] of lines.entries()) {
    if (sign !== ' ') shown.fill(1, Math.max(index - CONTEXT, 0), index + CONTEXT + 1);
  }
  const hunks: Hunk[] = [];
  let [oldLine, newLine] = [1, 1];
  for (let index = 0; index < lines.length;) {
    const end = shown.indexOf(shown[index] ? 0 : 1, index);
    const run = lines.slice(index, end < 0 ? undefined : end);
    const [oldCount, newCount] = [
      run.filter(({ sign }) => sign !== '+').length,
      run.filter(({ sign }) => sign !== '-').length,
    ];
    if (shown[index]) {
      const heading = `@@ -${oldCount === 0 ? oldLine - 1 : oldLine},${oldCount} +${newCount === 0 ? newLine - 1 : newLine},${newCount} @@`;
      hunks.push({ heading, lines: run });
    }
    [oldLine, newLine, index] = [oldLine + oldCount, newLine + newCount, index + run.length];
  }
  return hunks;
}
