// Puts changes that were undone back onto a resource that has changed meanwhile.
import { toBase64 } from '../../resource/text/base64.js';
import { differences, offsetsOf } from '../../resource/text/differences.js';
import { secrecyAt, secretInOld } from '../../secrets/changes.js';
import type { Secrets } from '../../secrets/secrets.js';
import { inheritLineage, LINEAGES, NEW_ITEM, noteRenamedKey } from '../../yaml/lineage.js';
import { applySplices, type Splice } from '../../yaml/splice.js';
import {
  assign,
  child,
  equal,
  isList,
  isMapping,
  textOf,
  type Key,
  type Mapping,
  type Path,
  type Value,
} from '../../yaml/value.js';
import { pairItems, pairKeys } from '../entries/compare.js';
import { allDecoded, hasLines, joinLines, linesOf } from '../entries/lines.js';
import { hasUnknown } from '../entries/marks.js';
import { mergeWords } from './merge-words.js';

/**
 * `current` and `changed` both come from `base`. Where both changed one field or line, the text of `changed` stands,
 * and that is an overlap. With `mergesWords`, the two are merged where they can be.
 */
export function putBack(
  base: Mapping,
  changed: Mapping,
  current: Mapping,
  secrets: Secrets,
  mergesWords = false,
): { object: Mapping; overlaps: boolean } {
  const merge = new Merge((text, path) => secretInOld(text, secrecyAt(current, path), secrets).length > 0, mergesWords);
  return { object: merge.values(base, changed, current) as Mapping, overlaps: merge.overlaps };
}

/** For each item of `base`, its position in `current`. Its items may have been taken out and added again. */
function positionsIn(base: readonly Value[], current: readonly Value[]): Map<number, number> {
  const keysOf = (list: readonly Value[]): string[] =>
    list.map((item) => textOf(child(item, 'name')) || JSON.stringify(item));
  const positions = new Map<number, number>();
  let [old, position] = [0, 0];
  const last = { start: base.length, end: base.length, newStart: current.length, newEnd: current.length };
  for (const { start, end, newStart, newEnd } of [...differences(keysOf(base), keysOf(current)), last]) {
    const paired = end - start === newEnd - newStart ? end : start;
    while (old < paired) positions.set(old++, position++);
    [old, position] = [end, newEnd];
  }
  return positions;
}

class Merge {
  overlaps = false;
  private readonly path: Key[] = [];

  constructor(
    private readonly holdsSecret: (text: string, path: Path) => boolean,
    private readonly mergesWords: boolean,
  ) {}

  values(base: Value | undefined, changed: Value | undefined, current: Value | undefined): Value | undefined {
    if (equal(base, changed)) return current;
    if (equal(base, current)) return changed;
    if (isMapping(changed) && isMapping(current)) return this.maps(isMapping(base) ? base : {}, changed, current);
    if (isList(changed) && isList(current)) return this.lists(isList(base) ? base : [], changed, current);
    if (typeof base === 'string' && typeof changed === 'string' && typeof current === 'string') {
      const plain = allDecoded([base, changed, current], false);
      const texts = (plain ?? [base, changed, current]) as [string, string, string];
      const text = hasLines(texts[0]) ? this.texts(...texts) : this.overlapping(...texts);
      return plain ? toBase64(text) : text;
    }
    this.overlaps = true;
    return changed;
  }

  /**
   * Beside a secret the two are merged, as an entry could not hold the text that would have to wait. If they cannot be,
   * `current` stands if it is all known, and the other change waits for its config to run again.
   */
  private overlapping(base: string, changed: string, current: string): string {
    this.overlaps = true;
    const isSecret = [current, changed].some((text) => this.holdsSecret(text, this.path));
    const merged = isSecret || this.mergesWords ? mergeWords(current, base, changed, true) : undefined;
    return merged ?? (isSecret && !hasUnknown(current) ? current : changed);
  }

  private below(key: Key, ...versions: [Value | undefined, Value | undefined, Value | undefined]): Value | undefined {
    this.path.push(key);
    const value = this.values(...versions);
    this.path.pop();
    return value;
  }

  private maps(base: Mapping, changed: Mapping, current: Mapping): Mapping {
    const oldKeyOf = pairKeys(base, changed);
    const newKeys = new Map(Object.keys(changed).map((key) => [oldKeyOf(key) ?? key, key]));
    const merged: Record<string, Value> = inheritLineage({}, current);
    for (const old of new Set([...Object.keys(current), ...newKeys.keys()])) {
      const key = newKeys.get(old) ?? old;
      const value = this.below(old, child(base, old), newKeys.has(old) ? changed[key] : undefined, child(current, old));
      if (value === undefined) continue;
      assign(merged, key, value);
      if (key !== old) noteRenamedKey(merged, old, key);
    }
    return merged;
  }

  private lists(base: readonly Value[], changed: readonly Value[], current: readonly Value[]): Value[] {
    const inCurrent = positionsIn(base, current);
    const pairs = pairItems(base, changed);
    const merged: (Value | undefined)[] = [...current];
    // What `changed` added goes before the next item that all three have.
    const added = new Map<number, number[]>();
    let waiting: number[] = [];
    for (const [position, old] of pairs.entries()) {
      const at = old === undefined ? undefined : inCurrent.get(old);
      if (at !== undefined) {
        merged[at] = this.below(at, base[old!], changed[position], current[at]);
        added.set(at, waiting);
        waiting = [];
      } else if (old === undefined || this.values(base[old], changed[position], undefined) !== undefined) {
        waiting.push(position);
      }
    }
    added.set(current.length, waiting);
    const kept = new Set(pairs);
    for (const [old, at] of inCurrent) if (!kept.has(old)) merged[at] = this.values(base[old], undefined, current[at]);
    const asRead = LINEAGES.get(current)?.positions;
    const items = [...merged, undefined].flatMap((item, at) => [
      ...(added.get(at) ?? []).map((position) => ({ item: changed[position]!, position: NEW_ITEM })),
      ...(item === undefined ? [] : [{ item, position: asRead?.[at] ?? at }]),
    ]);
    const list = items.map(({ item }) => item);
    LINEAGES.set(list, { positions: items.map(({ position }) => position) });
    return list;
  }

  private texts(base: string, changed: string, current: string): string {
    const lines = linesOf(base);
    const offsets = offsetsOf(lines);
    const splicesTo = (text: string): Splice[] => {
      const other = linesOf(text);
      return differences(lines, other).flatMap(({ start, end, newStart, newEnd }) =>
        end - start === newEnd - newStart
          ? other
              .slice(newStart, newEnd)
              .map((line, index) => ({ start: offsets[start + index]!, end: offsets[start + index + 1]!, text: line }))
          : { start: offsets[start]!, end: offsets[end]!, text: other.slice(newStart, newEnd).join('') },
      );
    };
    const standing = splicesTo(changed);
    let next = 0;
    const apart = splicesTo(current).filter(({ start, end, text }) => {
      while (next < standing.length && standing[next]!.end <= start) next++;
      const other = standing[next];
      if (!other || other.start >= end) return true;
      this.overlaps = true;
      if (other.start === start && other.end === end) {
        standing[next] = { start, end, text: this.overlapping(`${base}\n`.slice(start, end), other.text, text) };
      }
      return false;
    });
    const splices = [...apart, ...standing].toSorted((a, b) => a.start - b.start || a.end - b.end);
    return joinLines([applySplices(lines.join(''), splices)]);
  }
}
