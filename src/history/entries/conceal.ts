// The texts of a change as an entry stores them.
import {
  secrecyAt,
  secrecyBelow,
  secretInChange,
  secretInNew,
  secretInOld,
  type Secrecy,
} from '../../secrets/changes.js';
import type { Range } from '../../secrets/search/ranges.js';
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

export function concealed(change: Change, secrecy: Secrecy, secrets: Secrets): Pick<Change, 'was' | 'now'> {
  const { was, now, of } = change;
  if (of === 'key') return { was };
  const inOld = (text: string, at: Secrecy): Range[] => (isOfId(change) ? [] : secretInOld(text, at, secrets));
  const inNew = (text: string, at: Secrecy): Range[] => (isOfId(change) ? [] : secretInNew(text, at, secrets));
  if (isScalar(was) && isScalar(now) && !isOfId(change)) {
    const [old, text] = [textOf(was), textOf(now)];
    const stored = hideBoth(old, text, secretInChange(old, text, secrecy, secrets, of === 'lines'));
    return { was: typed(was, stored[0]), now: typed(now, stored[1]) };
  }
  return {
    was: was === undefined ? was : concealValue(was, secrecy, inOld),
    now: now === undefined ? now : concealValue(now, secrecy, inNew),
  };
}
