// A write with no record cannot be taken back. That matters when another write into the same text moves its place.
import type { Splice } from '../../yaml/splice.js';

/** Whether a piece that the target finds in `before` is still there in `now`, where the target no longer finds it. */
export function leavesPieceBehind(
  before: string,
  foundBefore: readonly Splice[],
  now: string,
  foundNow: readonly Splice[],
): boolean {
  const shorter = Math.min(before.length, now.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === now[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const isFound = (start: number, end: number): boolean =>
    foundNow.some((splice) => splice.start <= start && end <= splice.end);
  const shift = now.length - before.length;
  return foundBefore.some(({ start, end }) =>
    start === end
      ? false
      : end < head
        ? !isFound(start, end)
        : start > before.length - tail && !isFound(start + shift, end + shift),
  );
}
