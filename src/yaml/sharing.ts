// Manifests repeat the same keys, short values and small collections. Values never change, so one copy of each will do.
import type { Mapping, Value } from './value.js';

const SLOTS = 1024;
/** From this length, V8's slices point into the whole text, which the table must not keep alive. */
const SHORTEST_VIEW = 13;
const recent: string[] = Array.from({ length: SLOTS }, () => '');

/** For the name of a property, which V8 copies out of the text. */
export function keySlice(text: string, start: number, end: number): string {
  const slot = ((end - start) * 613 + text.charCodeAt(start) * 31 + text.charCodeAt(end - 1)) & (SLOTS - 1);
  const known = recent[slot]!;
  return known.length === end - start && text.startsWith(known, start)
    ? known
    : (recent[slot] = text.slice(start, end));
}

export function valueSlice(text: string, start: number, end: number): string {
  return end - start < SHORTEST_VIEW ? keySlice(text, start, end) : text.slice(start, end);
}

/** Sharing collections saves a tenth of the memory and can cost a tenth of the time, so only a huge text gets it. */
const LONG_TEXT = 60_000_000;
const MOST_NODES = 40;

export class SharedCollections {
  private readonly recent = new Map<number, Mapping | readonly Value[]>();

  static forText(text: string): SharedCollections | undefined {
    return text.length < LONG_TEXT ? undefined : new SharedCollections();
  }

  /** The last collection with as many nodes and as long a text, if it is the same. Inner ones are shared first. */
  share(collection: Mapping | readonly Value[], nodes: number, length: number): Value {
    if (nodes > MOST_NODES) return collection;
    const slot = (length & (SLOTS - 1)) * MOST_NODES + nodes;
    const known = this.recent.get(slot);
    if (known && isSame(known, collection)) return known;
    this.recent.set(slot, collection);
    return collection;
  }
}

function isSame(a: object, b: object): boolean {
  const [keys, others] = [Object.keys(a), Object.keys(b)];
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === others.length &&
    keys.every((key, index) => key === others[index] && (a as Mapping)[key] === (b as Mapping)[key])
  );
}
