// Digests of what was written. They tell a hand edit from our own text, and are no defence against anyone.
import { isList, isMapping, textOf, type Value } from '../../yaml/value.js';

/** A polynomial hash, as it can slide along a text to find a piece of it. Stored in histories: never change it. */
const BASE = 0x01000193;
const LONGEST_LABEL = 64;

function hashOf(text: string, start = 0, end = text.length): number {
  let hash = 0;
  for (let index = start; index < end; index++) hash = (Math.imul(hash, BASE) + text.charCodeAt(index)) | 0;
  return hash;
}

/** The last multiplication spreads short texts over all the digits. */
function spell(hash: number): string {
  return (Math.imul(hash, BASE) >>> 0).toString(36);
}

export function digestOfText(text: string): string {
  return spell(hashOf(text));
}

/** Where pieces of this length and digest start. */
export function offsetsOf(text: string, length: number, digest: string): number[] {
  const wanted = Number.parseInt(digest, 36) | 0;
  const offsets: number[] = [];
  let outgoing = 1;
  for (let power = 0; power < length; power++) outgoing = Math.imul(outgoing, BASE);
  for (let start = 0, hash = hashOf(text, 0, length); start + length <= text.length; start++) {
    if (Math.imul(hash, BASE) === wanted) offsets.push(start);
    hash = (Math.imul(hash, BASE) + text.charCodeAt(start + length) - Math.imul(outgoing, text.charCodeAt(start))) | 0;
  }
  return offsets;
}

/** All that may be stored of a secret text: where its lines end, and where it has anything but letters and digits. */
export function shapeOf(text: string): string {
  return text.replace(/[^\n]/g, (character) => (/[a-z\d]/i.test(character) ? 'a' : '.'));
}

export function digestOfValue(value: Value, byShape = false): string {
  const spelt = (each: Value): string => {
    if (isList(each)) return `[${each.map(spelt).join()}]`;
    if (isMapping(each)) {
      return `{${Object.keys(each)
        .map((key) => `${spelt(key)}:${spelt(each[key]!)}`)
        .toSorted()
        .join()}}`;
    }
    const text = byShape ? shapeOf(textOf(each)) : textOf(each);
    return typeof each === 'string' ? JSON.stringify(text) : text;
  };
  return digestOfText(spelt(value));
}

/**
 * Lines of one shape can be told apart only by what they say. This is of the last word before the offset on its line,
 * and so short that countless words share it.
 */
export function labelBefore(text: string, offset: number): string {
  const line = text
    .slice(Math.max(offset - LONGEST_LABEL, 0), offset)
    .split('\n')
    .at(-1)!;
  return digestOfText(line.match(/\w+/g)?.at(-1) ?? '').slice(-2);
}
