// The changes between two versions of a resource.
import { differences, offsetsOf } from '../../resource/text/differences.js';
import { LINEAGES } from '../../yaml/lineage.js';
import { equal, isList, isMapping, textOf, type Key, type Mapping, type Path, type Value } from '../../yaml/value.js';
import { stepTo, type EntryPath } from './address.js';
import { groupBy } from './groups.js';
import { allDecoded, hasLines, linesOf } from './lines.js';

export interface Change {
  readonly address: EntryPath;
  /** Where it is in the second version, and where in the first. For a removed item, `path` ends with its old position. */
  readonly path: Path;
  readonly oldPath: Path;
  readonly encoding?: 'base64';
  /** For `lines`, `was` and `now` have their line breaks, and `offset` is where `now` starts. */
  readonly of?: 'lines' | 'key';
  readonly offset?: number;
  /** The position of what was removed. */
  readonly at?: number;
  readonly was?: Value;
  readonly now?: Value;
}

/** For each key of `after` that `before` has, perhaps under another name: that name. */
export function pairKeys(before: Mapping, after: Mapping): (key: string) => string | undefined {
  const [oldNames, newNames] = [LINEAGES.get(before)?.keys, LINEAGES.get(after)?.keys];
  const same = (key: string): string | undefined => (Object.hasOwn(before, key) ? key : undefined);
  if (!oldNames?.size && !newNames?.size) return same;
  const byNameAsRead = new Map(Object.keys(before).map((key) => [oldNames?.get(key) ?? key, key]));
  const pairs = new Map<string, string>();
  const taken = new Set<string>();
  const pair = (key: string, old: string | undefined): void => {
    if (old === undefined || pairs.has(key) || taken.has(old)) return;
    pairs.set(key, old);
    taken.add(old);
  };
  for (const key of Object.keys(after)) if (newNames?.has(key)) pair(key, byNameAsRead.get(newNames.get(key)!));
  for (const key of Object.keys(after)) pair(key, byNameAsRead.get(key));
  for (const key of Object.keys(after)) pair(key, same(key));
  return (key) => pairs.get(key);
}

/** For each item of `after`, its position in `before` if it was there. Edits keep track of that. */
export function pairItems(before: readonly Value[], after: readonly Value[]): (number | undefined)[] {
  const [oldIds, newIds] = [LINEAGES.get(before)?.positions, LINEAGES.get(after)?.positions];
  if (!oldIds && !newIds) return after.map((_, position) => (position < before.length ? position : undefined));
  const pairs: (number | undefined)[] = [];
  let next = 0;
  for (const { end, newStart, newEnd } of differences(oldIds ?? [...before.keys()], newIds ?? [...after.keys()])) {
    while (pairs.length < newStart) pairs.push(next++);
    while (pairs.length < newEnd) {
      pairs.push(next < end && equal(before[next], after[pairs.length]) ? next++ : undefined);
    }
    next = end;
  }
  while (pairs.length < after.length) pairs.push(next++);
  return pairs;
}

/** A map or list with nothing in it stands for one that was made, and its content follows as changes of its own. */
export function isEmptyCollection(value: Value | undefined): boolean {
  return (isMapping(value) || isList(value)) && Object.keys(value).length === 0;
}

class Comparison {
  readonly changes: Change[] = [];
  private readonly address: EntryPath[number][] = [];
  private readonly path: Key[] = [];
  private readonly oldPath: Key[] = [];

  constructor(private readonly isSecret: boolean) {}

  values(was: Value | undefined, now: Value): void {
    if (was === now) return;
    if (isMapping(was) && isMapping(now)) return this.maps(was, now);
    if (isList(was) && isList(now)) return this.lists(was, now);
    if (typeof was === 'string' && typeof now === 'string') return this.texts(was, now);
    const isMade = (was ?? null) === null && typeof this.path.at(-1) === 'string';
    if (isMade && (isMapping(now) || isList(now))) {
      const empty = isList(now) ? [] : {};
      this.add({ was, now: empty });
      this.values(empty, now);
    } else if (!equal(was, now)) this.add({ was, now });
  }

  private maps(was: Mapping, now: Mapping): void {
    const oldKeyOf = pairKeys(was, now);
    const [oldKeys, keys] = [Object.keys(was), Object.keys(now)];
    let paired = 0;
    for (const key of keys) {
      const oldKey = oldKeyOf(key);
      if (oldKey !== undefined) paired++;
      if (oldKey === key && was[key] === now[key]) continue;
      this.below(key, key, oldKey ?? key, () => {
        if (oldKey !== undefined && oldKey !== key) this.add({ of: 'key', was: oldKey });
        this.values(oldKey === undefined ? undefined : was[oldKey], now[key]!);
      });
    }
    if (paired === oldKeys.length) return;
    const kept = new Set(keys.map(oldKeyOf));
    oldKeys.forEach((key, at) => kept.has(key) || this.below(key, key, key, () => this.add({ at, was: was[key] })));
  }

  private lists(was: readonly Value[], now: readonly Value[]): void {
    const pairs = pairItems(was, now);
    pairs.forEach((old, position) => {
      const item = old === undefined ? undefined : was[old];
      if (item === now[position]) return;
      this.below(stepTo(now, position, item), position, old ?? position, () => this.values(item, now[position]!));
    });
    const kept = new Set(pairs);
    was.forEach((item, at) => kept.has(at) || this.below(stepTo(was, at), at, at, () => this.add({ at, was: item })));
  }

  private texts(oldText: string, newText: string): void {
    const both = allDecoded([oldText, newText], this.path[0] === 'data' && this.path.length === 2 && this.isSecret);
    const [was, now] = (both ?? [oldText, newText]) as [string, string];
    const encoding = both && 'base64';
    if (!hasLines(was)) return this.add({ encoding, was, now });
    const [oldLines, lines] = [linesOf(was), linesOf(now)];
    const offsets = offsetsOf(lines);
    const add = (start: number, end: number, newStart: number, newEnd: number): void =>
      this.add({
        encoding,
        of: 'lines',
        offset: offsets[newStart],
        at: newStart === newEnd ? newStart : undefined,
        was: oldLines.slice(start, end).join('') || undefined,
        now: lines.slice(newStart, newEnd).join('') || undefined,
      });
    for (const { start, end, newStart, newEnd } of differences(oldLines, lines)) {
      const isLineByLine = start === end || end - start === newEnd - newStart;
      if (!isLineByLine) add(start, end, newStart, newEnd);
      for (let line = 0; isLineByLine && line < newEnd - newStart; line++) {
        const isSame = start < end && oldLines[start + line] === lines[newStart + line];
        if (!isSame) add(start + line, Math.min(start + line + 1, end), newStart + line, newStart + line + 1);
      }
    }
  }

  private below(step: EntryPath[number], key: Key, oldKey: Key, compare: () => void): void {
    this.address.push(step);
    this.path.push(key);
    this.oldPath.push(oldKey);
    compare();
    for (const stack of [this.address, this.path, this.oldPath]) stack.pop();
  }

  private add({ encoding, of, offset, at, was, now }: Partial<Change>): void {
    const [address, path, oldPath] = [[...this.address], [...this.path], [...this.oldPath]];
    this.changes.push({ address, path, oldPath, encoding, of, offset, at, was, now });
  }
}

export function changesBetween(before: Mapping, after: Mapping): Change[] {
  const comparison = new Comparison(after.kind === 'Secret');
  comparison.values(before, after);
  return comparison.changes;
}

type Extent = Pick<Change, 'path' | 'offset' | 'now'>;

/** Tells whether a change lies in a field or in lines that one of `extents` is about. */
export function coverageOf(extents: readonly Extent[]): (change: Extent) => boolean {
  const byField = groupBy(extents, ({ path }) => path.join('\0'));
  const endOf = ({ offset, now }: Extent): number => offset! + textOf(now).length;
  return (change) =>
    change.path.some((_, depth) =>
      byField
        .get(change.path.slice(0, depth + 1).join('\0'))
        ?.some(
          (each) =>
            each.offset === undefined ||
            change.offset === undefined ||
            (each.offset < endOf(change) && change.offset < endOf(each)),
        ),
    );
}
