import type { Resource } from '../resource/resource.js';
import { mayCollectGarbage } from '../yaml/garbage.js';

/** The keys under which an index files a resource. The function itself identifies the index. */
export type Index = (resource: Resource) => readonly string[];

/** Asks for the resources that an index files under any of the keys. */
export type Lookup = readonly [index: Index, keys: readonly string[]];

export function namesOf(resource: Resource): string[] {
  return [...resource.ids.map((id) => id.name), ...resource.aliases];
}

export const byName: Index = namesOf;

/** Few enough candidates that building one more index would not pay. */
export const FEW = 16;
/** An index costs about as much to build as this many passes over the resources. */
const PASSES_PER_INDEX = 2;

interface Built {
  /** Most keys have one position, which takes no array. */
  readonly positionsByKey: Map<string, number | number[]>;
  /** How many of the catalog's changes it has taken in. */
  changesFiled: number;
  /** For each key, how many positions had been removed when its list was last cleared of them. */
  readonly removalsSeen: Map<string, number>;
}

/** The resources that a step is working on, with indexes that are built on first use. */
export class Catalog {
  /** By position. A removed resource stays here, so that positions never change, but nothing finds it. */
  readonly resources: Resource[];
  private readonly removed = new Set<number>();
  private readonly indexes = new Map<Index, Built>();
  private readonly timesWanted = new Map<Index, number>();
  /** The positions that were set, in turn. An index catches up with them when it is next used. */
  private readonly changes: number[] = [];

  constructor(resources: readonly Resource[]) {
    this.resources = [...resources];
  }

  /** All but the removed ones. */
  get present(): readonly Resource[] {
    return this.removed.size === 0 ? this.resources : this.resources.filter((_, position) => this.has(position));
  }

  /** The positions, in order, of the resources that have any of the keys, and perhaps of some that once had. */
  find(index: Index, keys: readonly string[]): readonly number[] {
    return union(this.listsFor([index, keys]));
  }

  /** The positions, in order, of the resources that all the lookups find, and perhaps of others. */
  narrow(lookups: Iterable<Lookup>): Iterable<number> {
    const found: { lists: readonly (readonly number[])[]; size: number }[] = [];
    for (const lookup of lookups) {
      if (!this.isWorthUsing(lookup[0])) continue;
      const lists = this.listsFor(lookup);
      const size = lists.reduce((sum, list) => sum + list.length, 0);
      if (size <= FEW) return union(lists).slice();
      found.push({ lists, size });
    }
    const [fewest, ...others] = found.toSorted((a, b) => a.size - b.size);
    if (!fewest) return this.positions();
    const filters = others.flatMap(({ lists }) => (lists.length === 1 ? lists : []));
    return union(fewest.lists).filter((position) =>
      filters.every((list) => list[placeIn(list, position)] === position),
    );
  }

  has(position: number): boolean {
    return !this.removed.has(position);
  }

  positions(): Iterable<number> {
    return this.removed.size === 0 ? this.resources.keys() : this.positionsLeft();
  }

  /** The position just past the end adds a resource. */
  set(position: number, resource: Resource): void {
    this.resources[position] = resource;
    if (this.indexes.size > 0) this.changes.push(position);
  }

  remove(position: number): void {
    this.removed.add(position);
  }

  private *positionsLeft(): Generator<number> {
    for (const position of this.resources.keys()) if (this.has(position)) yield position;
  }

  private isWorthUsing(index: Index): boolean {
    if (this.indexes.has(index)) return true;
    const times = this.timesWanted.get(index) ?? 0;
    this.timesWanted.set(index, times + 1);
    return times >= PASSES_PER_INDEX && this.resources.length > FEW;
  }

  private listsFor([index, keys]: Lookup): (readonly number[])[] {
    let built = this.indexes.get(index);
    if (!built) {
      built = { positionsByKey: new Map(), changesFiled: this.changes.length, removalsSeen: new Map() };
      this.indexes.set(index, built);
      for (let position = 0; position < this.resources.length; position++) this.file(built, index, position);
    }
    while (built.changesFiled < this.changes.length) this.file(built, index, this.changes[built.changesFiled++]!);
    return keys.map((key) => this.listAt(built, key));
  }

  private listAt({ positionsByKey, removalsSeen }: Built, key: string): readonly number[] {
    const found = positionsByKey.get(key) ?? [];
    const list = typeof found === 'number' ? [found] : found;
    if ((removalsSeen.get(key) ?? 0) === this.removed.size) return list;
    const present = list.filter((position) => this.has(position));
    positionsByKey.set(key, present);
    removalsSeen.set(key, this.removed.size);
    return present;
  }

  private file({ positionsByKey }: Built, index: Index, position: number): void {
    mayCollectGarbage();
    for (const key of index(this.resources[position]!)) {
      const positions = positionsByKey.get(key);
      if (positions === undefined || positions === position) positionsByKey.set(key, position);
      else if (typeof positions === 'number') {
        positionsByKey.set(key, [Math.min(positions, position), Math.max(positions, position)]);
      }
      // A push would leave room for many more.
      else if (positions.length < FEW && (positions.at(-1) ?? -1) < position) {
        positionsByKey.set(key, positions.concat(position));
      } else if (positions.at(-1)! < position) positions.push(position);
      else {
        const place = placeIn(positions, position);
        if (positions[place] !== position) positions.splice(place, 0, position);
      }
    }
  }
}

function union(lists: readonly (readonly number[])[]): readonly number[] {
  return lists.length === 1 ? lists[0]! : [...new Set(lists.flat())].toSorted((a, b) => a - b);
}

/** Where a position stands in a sorted list, or would. */
function placeIn(sorted: readonly number[], position: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < position) low = middle + 1;
    else high = middle;
  }
  return low;
}
