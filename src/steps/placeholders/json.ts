// Strings that hold JSON, in which a value's quotes and backslashes must stay text.
import { applySplices, type Splice } from '../../yaml/splice.js';

const PLACEHOLDER = /\$+(?:\{[^{}]*\}|\([^()]*\))/g;

/** A map or list with a string in it, once each placeholder that stands for a whole value has one. */
export function isJson(text: string, filled: readonly Splice[] = []): boolean {
  if (!/^\s*[[{]/.test(text) || !text.includes('"')) return false;
  const standIns = filled.map((splice) => ({ ...splice, text: '1' }));
  try {
    JSON.parse(applySplices(text, standIns).replace(PLACEHOLDER, '1'));
    return true;
  } catch {
    return false;
  }
}

export function escapeForJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/** For each range of a JSON text, in order, whether it lies between quotes. */
export function liesInStrings(json: string, ranges: readonly Splice[]): boolean[] {
  let [offset, isInside] = [0, false];
  return ranges.map(({ start, end }) => {
    for (const [mark] of json.slice(offset, start).matchAll(/\\.|"/gs)) if (mark === '"') isInside = !isInside;
    offset = end;
    return isInside;
  });
}
