import type { Range } from './ranges.js';

/** A longer text is held in pieces of this length, which bounds the work at each place in a search. */
export const LONGEST_PIECE = 64;
const PREFIX = 4;
const FILTER_SIZE = 1 << 16;

export interface Match<T> extends Range {
  readonly owners: ReadonlySet<T>;
}

function prefixHash(text: string, start: number, width: number): number {
  let hash = width;
  for (let offset = start; offset < start + width; offset++) hash = (hash * 127 + text.charCodeAt(offset)) & 0x3fffffff;
  return hash;
}

/** Finds many texts at once, in time that does not grow with their number. More may be added at any point. */
export class TextIndex<T> {
  private readonly owners = new Map<string, Set<T>>();
  private readonly lengthsByPrefix = new Map<number, Set<number>>();
  /** Most places start no text, and this says so faster than a Map. */
  private readonly mayStart = new Uint8Array(FILTER_SIZE);
  private readonly prefixWidths = new Set<number>();

  add(text: string, owner: T): void {
    const length = Math.min(text.length, LONGEST_PIECE);
    const width = Math.min(length, PREFIX);
    for (let next = 0; next < text.length; next += length) {
      const start = Math.min(next, text.length - length);
      const piece = text.slice(start, start + length);
      const hash = prefixHash(piece, 0, width);
      this.owners.set(piece, (this.owners.get(piece) ?? new Set<T>()).add(owner));
      this.lengthsByPrefix.set(hash, (this.lengthsByPrefix.get(hash) ?? new Set<number>()).add(length));
      this.mayStart[hash % FILTER_SIZE] = 1;
      this.prefixWidths.add(width);
    }
  }

  get isEmpty(): boolean {
    return this.owners.size === 0;
  }

  matchesIn(text: string): Match<T>[] {
    const matches: Match<T>[] = [];
    for (const width of this.prefixWidths) {
      for (let start = 0; start + width <= text.length; start++) {
        const hash = prefixHash(text, start, width);
        const lengths = this.mayStart[hash % FILTER_SIZE] === 1 && this.lengthsByPrefix.get(hash);
        if (!lengths) continue;
        for (const length of lengths) {
          const end = start + length;
          const owners = end <= text.length && this.owners.get(text.slice(start, end));
          if (owners) matches.push({ start, end, owners });
        }
      }
    }
    return matches;
  }
}
