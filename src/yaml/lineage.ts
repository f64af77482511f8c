// Which entry of the input each entry of an edited list or map is, so that the writer keeps comments with their entries.

/** For an item that the input did not have. */
export const NEW_ITEM = -1;

export interface Lineage {
  /** Of a list: for each item, its position in the list that was read. */
  readonly positions?: number[];
  /** Of a map: from each renamed key to the key that was read. */
  readonly keys?: Map<string, string>;
  /** The entries that were put back after an earlier removal, by key or position, each with its comment. */
  readonly restored?: ReadonlyMap<string | number, string>;
}

/** A collection that has no entry here has each item in its old position, and each key under its old name. */
export const LINEAGES = new WeakMap<object, Lineage>();

let lastRestored = 2 ** 29;

/** For an item that is put back: a position past the end of any list, and like no other. */
export function restoredPosition(): number {
  return ++lastRestored;
}

/** Gives a copy of a collection its own copy of the lineage. */
export function inheritLineage<T extends object>(copy: T, original: object): T {
  const lineage = LINEAGES.get(original);
  if (lineage) {
    LINEAGES.set(copy, {
      ...lineage,
      positions: lineage.positions?.slice(),
      keys: lineage.keys && new Map(lineage.keys),
    });
  }
  return copy;
}

/** The list's positions, to be changed along with its items. Call it before they change. */
export function positionsOf(list: readonly unknown[]): number[] {
  if (!LINEAGES.has(list)) LINEAGES.set(list, { positions: [...list.keys()] });
  return LINEAGES.get(list)!.positions!;
}

export function noteRenamedKey(mapping: object, from: string, to: string): void {
  if (!LINEAGES.has(mapping)) LINEAGES.set(mapping, { keys: new Map() });
  const keys = LINEAGES.get(mapping)!.keys!;
  const asRead = keys.get(from) ?? from;
  keys.delete(from);
  if (asRead !== to) keys.set(to, asRead);
}
