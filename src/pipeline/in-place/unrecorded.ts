// Release 0.1.0 kept no records of writes. Where a write has none, and the field is just what that write would have
// left, it is taken as made. This is the only place where the text is asked what an earlier run did.
import type { TextEdit } from '../../edit/journal.js';
import { applySplices, type Splice } from '../../yaml/splice.js';

/** The text from which `edit` would have made this one, if the value stands at every place where it would be put. */
export function textBefore(text: string, splices: readonly Splice[], edit: TextEdit): string | undefined {
  const standing = new Map<number, Splice>();
  const open: Splice[] = [];
  for (const splice of splices) {
    const { start, end, text: value } = splice;
    const from = Math.max(end - value.length, 0);
    const offset = end - start <= value.length ? text.slice(from, start + value.length).lastIndexOf(value) : -1;
    if (offset < 0) open.push(splice);
    else {
      standing.set(from + offset, {
        start: from + offset,
        end: from + offset + value.length,
        text: text.slice(start, end),
      });
    }
  }
  const reversals = [...standing.values()];
  if (reversals.length === 0 || reversals.some(({ start }, index) => index > 0 && start < reversals[index - 1]!.end)) {
    return undefined;
  }
  const before = applySplices(text, reversals);
  return before !== text && applySplices(before, edit(before)) === applySplices(text, open) ? before : undefined;
}
