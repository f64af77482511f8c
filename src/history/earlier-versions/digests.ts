// The digests by which version 2 knew a text without storing it.
import { isList, isMapping, textOf, type Value } from '../../yaml/value.js';

const BASE = 0x01000193;
const LONGEST_LABEL = 64;

export function digestOfText(text: string): string {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, BASE) + text.charCodeAt(index)) | 0;
  return (Math.imul(hash, BASE) >>> 0).toString(36);
}

/** All that was stored of a secret text: where its lines end, and where it has anything but letters and digits. */
export function shapeOf(text: string): string {
  return text.replace(/[^\na-z\d]/gi, '.').replace(/[^\n.]/g, 'a');
}

export function digestOfValue(value: Value, byShape = false): string {
  const spelt = (inner: Value): string => {
    if (isList(inner)) return `[${inner.map(spelt).join()}]`;
    if (isMapping(inner)) {
      const entries = Object.entries(inner).map(([key, item]) => `${spelt(key)}:${spelt(item)}`);
      return `{${entries.toSorted().join()}}`;
    }
    const text = byShape ? shapeOf(textOf(inner)) : textOf(inner);
    return typeof inner === 'string' ? JSON.stringify(text) : text;
  };
  return digestOfText(spelt(value));
}

/** Two characters of the digest of the last word before the offset on its line. */
export function labelBefore(text: string, offset: number): string {
  const lines = text.slice(Math.max(offset - LONGEST_LABEL, 0), offset).split('\n');
  return digestOfText(lines.at(-1)!.match(/\w+/g)?.at(-1) ?? '').slice(-2);
}
