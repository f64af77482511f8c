// In a properties, INI or .env text, the dots of a path may be those of a key.
import type { Segment } from '../resource/paths/field-path.js';
import { child, getIn, isMapping, type Mapping } from '../yaml/value.js';

/** The keys that the segments from `index` on spell, and the index of the segment after them. */
export function keysFrom(segments: readonly Segment[], index: number): { keys: string[]; next: number } {
  const keys: string[] = [];
  let next = index;
  for (let segment = segments[next]; segment?.type === 'key'; segment = segments[next]) {
    keys.push(segment.whole?.[0] ?? segment.key);
    next += segment.whole?.[1] ?? 1;
  }
  return { keys, next };
}

/**
 * The fields that the keys name: those that exist, or else the one to create, if only one can be meant. In a holder that
 * has sections, the first few keys may name one.
 */
export function fieldsNamed(holder: Mapping, keys: readonly string[], hasSections: boolean): string[][] {
  const whole = [keys.join('.')];
  if (!hasSections || keys.length === 1) return [whole];
  const inSections = keys
    .slice(1)
    .map((_, index) => [keys.slice(0, index + 1).join('.'), keys.slice(index + 1).join('.')]);
  const existing = [whole, ...inSections].filter((path) => getIn(holder, path) !== undefined);
  if (existing.length > 0) return existing;
  const lastIsKey = inSections.at(-1)!;
  const section = child(holder, lastIsKey[0]!);
  if (section !== undefined) return isMapping(section) ? [lastIsKey] : [];
  return keys.length === 2 && !hasDottedKeys(holder) ? [lastIsKey] : [];
}

/** Where keys outside sections have dots, as in PHP's files, `date.timezone` may be one more, and no new section. */
export function hasDottedKeys(holder: Mapping): boolean {
  return Object.entries(holder).some(([key, value]) => key.includes('.') && !isMapping(value));
}
