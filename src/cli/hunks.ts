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
    last.splices.push({ start: splice.start - last.start, end: splice.end - last.start, text: splice.text });
  }
  return stretches;
}

/** The lines of one stretch, by whether they stay, go or come. */
function partsOf(old: string, splices: readonly Splice[]): [Line['sign'], string[]][] {
  const [before, after] = [linesOf(old), linesOf(applySplices(old, splices))];
  // Most stretches are one line, which has changed or has new ones below it. That takes no search.
  if (before.length === 1 && before[0] === after[0]) {
    return [
      [' ', before],
      ['+', after.slice(1)],
    ];
  }
  const mayShareLine = before.length !== 1 || after.includes(before[0]!);
  const parts = mayShareLine ? diffArrays(before, after, { maxEditLength: MOST_EDITS }) : undefined;
  if (parts) return parts.map(({ value, added, removed }) => [added ? '+' : removed ? '-' : ' ', value]);
  return [
    ['-', before],
    ['+', after],
  ];
}

/** The place that has been reached in the old text or the new, and the line at which the hunk began. */
interface Side {
  offset: number;
  line: number;
  first: number;
}

/** Makes a `Line` only of what is shown, as a large file has far more lines than changes. */
class HunkWriter {
  readonly hunks: Hunk[] = [];
  private lines: Line[] = [];
  /** Neighbouring stretches read better as one block of old lines and one of new, so additions wait. */
  private additions: Line[] = [];
  private readonly old: Side = { offset: 0, line: 1, first: 1 };
  private readonly new: Side = { offset: 0, line: 1, first: 1 };

  constructor(private readonly text: string) {}

  /** Passes the old text up to `end`, which starts a line. The first and last lines of that are context. */
  keepUntil(end: number, isLast = false): void {
    const { text, old } = this;
    if (old.offset === end && !isLast) return;
    this.endBlock();
    const lineEnd = (start: number): number => text.indexOf('\n', start) + 1 || text.length;
    const keepLine = (): void => this.add(' ', text.slice(old.offset, lineEnd(old.offset)));
    for (let count = 0; count < CONTEXT && this.lines.length > 0 && old.offset < end; count++) keepLine();
    if (isLast) return this.endHunk();
    let shown = end;
    for (let count = 0; count < CONTEXT && shown > old.offset; count++) {
      shown = shown < 2 ? 0 : text.lastIndexOf('\n', shown - 2) + 1;
    }
    if (shown > old.offset) {
      this.endHunk();
      let skipped = 0;
      for (let start = old.offset; start < shown; start = lineEnd(start)) skipped++;
      const length = shown - old.offset;
      for (const side of [old, this.new]) {
        side.offset += length;
        side.first = side.line += skipped;
      }
    }
    while (old.offset < end) keepLine();
  }

  add(sign: Line['sign'], text: string): void {
    (sign === '+' ? this.additions : this.lines).push({
      sign,
      text,
      oldOffset: this.old.offset,
      newOffset: this.new.offset,
    });
    if (sign !== '+') pass(this.old, text);
    if (sign !== '-') pass(this.new, text);
  }

  private endBlock(): void {
    for (const line of this.additions) this.lines.push(line);
    this.additions = [];
  }

  private endHunk(): void {
    if (this.lines.length === 0) return;
    this.hunks.push({ heading: `@@ -${rangeOf(this.old)} +${rangeOf(this.new)} @@`, lines: this.lines });
    this.lines = [];
  }
}

function pass(side: Side, line: string): void {
  side.offset += line.length;
  side.line++;
}

function rangeOf({ first, line }: Side): string {
  return `${line === first ? first - 1 : first},${line - first}`;
}

export function hunksOf(text: string, splices: readonly Splice[]): Hunk[] {
  const writer = new HunkWriter(text);
  for (const stretch of stretchesOf(text, splices)) {
    let offset = stretch.start;
    for (const [sign, lines] of partsOf(text.slice(stretch.start, stretch.end), stretch.splices)) {
      if (sign !== ' ' && lines.length > 0) writer.keepUntil(offset);
      for (const line of lines) {
        if (sign !== ' ') writer.add(sign, line);
        if (sign !== '+') offset += line.length;
      }
    }
  }
  writer.keepUntil(text.length, true);
  return writer.hunks;
}
