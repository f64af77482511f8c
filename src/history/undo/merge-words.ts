// A three-way merge by words, for a text that was edited by hand beside what a config wrote.
import { wordDifferences, type Difference } from '../../resource/text/differences.js';
import { applySplices, type Splice } from '../../yaml/splice.js';

/** `was`, with the edits that made `now` into `text`. Undefined unless they are all beside the written words or, with `mayTouch`, at least outside them. */
export function mergeWords(was: string, now: string, text: string, mayTouch = false): string | undefined {
  const splicesTo = (other: string, found: readonly Difference[]): Splice[] =>
    found.map(({ start, end, newStart, newEnd }) => ({ start, end, text: other.slice(newStart, newEnd) }));
  const undone = splicesTo(was, wordDifferences(now, was));
  const end = now.endsWith('\n') ? now.length - 1 : now.length;
  for (const early of [false, true]) {
    const edits = splicesTo(text, wordDifferences(now, text, early));
    if (
      edits.every((edit) =>
        undone.every((written) => (mayTouch ? isApart(edit, written) : isBeside(edit, written, end))),
      )
    ) {
      return applySplices(
        now,
        [...undone, ...edits].toSorted((a, b) => a.start - b.start || a.end - b.end),
      );
    }
  }
  return undefined;
}

function isApart(a: Splice, b: Splice): boolean {
  return (a.end <= b.start || b.end <= a.start) && !(a.start === b.start && a.end === b.end);
}

/** An edit may touch words that were only added, as a prefix is, on the side of the text that they were added to. */
function isBeside(edit: Splice, written: Splice, endOfText: number): boolean {
  const wasAdded = written.text === '';
  if (edit.end === written.start && wasAdded) return written.start > 0;
  if (edit.start === written.end && wasAdded) return written.end < endOfText;
  return edit.end < written.start || edit.start > written.end;
}
