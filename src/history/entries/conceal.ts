// The texts of a change as an entry stores them.
import { wordDifferences } from '../../resource/text/differences.js';
import {
  secrecyAt,
  secrecyBelow,
  secretInChange,
  secretInNew,
  secretInOld,
  type Secrecy,
} from '../../secrets/changes.js';
import { without, type Range } from '../../secrets/search/ranges.js';
import type { Secrets } from '../../secrets/secrets.js';
import { isList, isMapping, isScalar, mapValues, textOf, type Mapping, type Value } from '../../yaml/value.js';
import type { Change } from './compare.js';
import { hide, hideBoth } from './marks.js';

/** A name is no secret: whoever may list the resource sees it. */
export function isOfId({ path }: Pick<Change, 'path'>): boolean {
  if (path.length === 1) return path[0] === 'kind';
  return path.length === 2 && path[0] === 'metadata' && (path[1] === 'name' || path[1] === 'namespace');
}

/** A scalar with no mark keeps its type. */
function typed(scalar: Value, stored: string): Value {
  return stored === textOf(scalar) ? scalar : stored;
}

function concealValue(value: Value, secrecy: Secrecy, find: (text: string, secrecy: Secrecy) => Range[]): Value {
  const below = (item: Value, key: string | number): Value =>
    concealValue(item, secrecyBelow(secrecy, value, key), find);
  if (isList(value)) return value.map(below);
  if (isMapping(value)) return mapValues(value, below);
  return value === null ? value : typed(value, hide(textOf(value), find(textOf(value), secrecy)));
}

export function secrecyOf({ was, path, oldPath }: Change, before: Mapping, after: Mapping): Secrecy {
  return was === undefined ? secrecyAt(after, path) : secrecyAt(before, oldPath);
}

/** The parts of `was` that are gone from `now`, and have only words of the names. */
function replacedNames(was: string, now: string, names: readonly string[]): Range[] {
  const wordsOf = (text: string): string[] => text.match(/[^-./ ]+/g) ?? [];
  const known = new Set(names.flatMap(wordsOf));
  const replaced = names.length > 0 ? wordDifferences(was, now) : [];
  return replaced.filter(({ start, end }) => wordsOf(was.slice(start, end)).every((word) => known.has(word)));
}

/** The old names of the resources that it `follows` stay readable even in a Secret, as a run needs them back. */
export function concealed(
  change: Change,
  secrecy: Secrecy,
  secrets: Secrets,
  follows: readonly string[] = [],
): Pick<Change, 'was' | 'now'> {
  const { was, now, of } = change;
  if (of === 'key') return { was };
  const isOpen = isOfId(change) || (secrecy.kind === 'public' && secrets.isEmpty);
  if (isOpen && typeof was === 'string' && typeof now === 'string') return { was: hide(was, []), now: hide(now, []) };
  const inOld = (text: string, at: Secrecy): Range[] => (isOfId(change) ? [] : secretInOld(text, at, secrets));
  const inNew = (text: string, at: Secrecy): Range[] => (isOfId(change) ? [] : secretInNew(text, at, secrets));
  if (isScalar(was) && isScalar(now) && !isOfId(change)) {
    const [old, text] = [textOf(was), textOf(now)];
    const secret = secretInChange(old, text, secrecy, secrets, of === 'lines');
    const names = secret.was.length > 0 ? follows.flatMap((id) => secrets.namesOf(id)) : [];
    const stored = hideBoth(old, text, { ...secret, was: without(secret.was, replacedNames(old, text, names)) });
    return { was: typed(was, stored[0]), now: typed(now, stored[1]) };
  }
  return {
    was: was === undefined ? was : concealValue(was, secrecy, inOld),
    now: now === undefined ? now : concealValue(now, secrecy, inNew),
  };
}
