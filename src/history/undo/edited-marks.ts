// What an entry's marks stand for in a text that has been edited by hand, so that their lengths no longer fit.
import { lengthOf, partsOf } from '../entries/marks.js';

/** Each reading costs a trial run. An edit further on in a line stops the run. */
const MOST_READINGS = 9;

/** For a text that was edited in one place: what the marks on each side of the edit stand for. */
export function hiddenAround(stored: string, text: string): string[] {
  const parts = partsOf(stored);
  const shift = text.length - lengthOf(stored);
  const hidden: string[] = [];
  let [offset, isPastEdit] = [0, false];
  for (const [index, part] of parts.entries()) {
    const start = Math.max(offset + (isPastEdit ? shift : 0), 0);
    if (index % 2 === 1) hidden.push(text.slice(start, start + Number(part)));
    else isPastEdit ||= !text.startsWith(part, offset);
    offset += index % 2 === 0 ? part.length : Number(part);
  }
  return hidden;
}

/** What the marks stand for if just one of their texts has changed its length: a reading for each that it could be. */
export function hiddenIfOneResized(stored: string, text: string): string[][] {
  const parts = partsOf(stored);
  const shift = text.length - lengthOf(stored);
  const readings: string[][] = [];
  for (let resized = 1; resized < parts.length && readings.length < MOST_READINGS; resized += 2) {
    if (Number(parts[resized]) + shift < 0) continue;
    let end = 0;
    const pieces = parts.map((part, index) =>
      text.slice(end, (end += index % 2 === 0 ? part.length : Number(part) + (index === resized ? shift : 0))),
    );
    if (pieces.every((piece, index) => index % 2 === 1 || piece === parts[index])) {
      readings.push(pieces.filter((_, index) => index % 2 === 1));
    }
  }
  return readings;
}

/** Text that was added right against a written word is not beside it, so such a reading confirms nothing. */
export function cutsWord(stored: string, hidden: readonly string[]): boolean {
  const literals = partsOf(stored).filter((_, index) => index % 2 === 0);
  return hidden.some(
    (each, index) =>
      index > 0 && literals[index] === '' && /^[a-z\d]{2}$/i.test(hidden[index - 1]!.slice(-1) + each.slice(0, 1)),
  );
}
