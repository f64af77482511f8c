import { ALIAS, DOCUMENT, POP, SCALAR, type Event } from './js-yaml.js';
import { YamlError } from './error.js';
import { count, LIMITS } from './limits.js';

/** A row's number. */
export type Node = number;
export const NONE = -1;

// The columns of a row. A collection's END is the node after its last descendant.
export const FLAGS = 0;
export const START = 1;
export const END = 2;
export const PARENT = 3;
export const WIDTH = 4;

// FLAGS packs the event type, the style and, for a scalar, what decoding it takes.
export const TYPE_MASK = 7;
export const STYLE_SHIFT = 3;
export const CHOMPING_SHIFT = 6;
export const VERBATIM = 1 << 8;
export const INDENT_SHIFT = 9;
/** Of a map: it has `<<`, or may give a key more than once. */
export const LAYERED = 1 << 9;

export interface Properties {
  readonly anchorStart: number;
  readonly anchorEnd: number;
  readonly tagStart: number;
  readonly tagEnd: number;
}

/**
 * Stands in for the parser's array of events (see src/dev/patch-js-yaml.ts) and keeps each as four integers.
 * As objects, the events of a large document would take twenty times its size.
 */
export class Tape {
  rows: Int32Array;
  length = 0;
  /** Where the text being parsed starts in the whole. */
  base = 0;
  /** Anchors and tags. Until rows are linked, PARENT holds an index into this list. */
  readonly properties: Properties[] = [];

  constructor(textLength: number) {
    this.rows = new Int32Array(Math.min((textLength >> 2) + 4, LIMITS.nodes) * WIDTH);
  }

  push(event: Event): void {
    const row = this.length++ * WIDTH;
    if (row === this.rows.length) this.grow();
    const { rows, base } = this;
    const { type } = event;
    rows[row + PARENT] = NONE;
    if (type === POP || type === DOCUMENT) {
      rows[row] = type;
      return;
    }
    if (type === ALIAS) {
      rows[row] = type;
      rows[row + START] = base + event.anchorStart - 1;
      rows[row + END] = base + event.anchorEnd;
      return;
    }
    if (type === SCALAR) {
      rows[row] =
        type |
        (event.style << STYLE_SHIFT) |
        (event.chomping << CHOMPING_SHIFT) |
        (event.fast ? VERBATIM : 0) |
        ((event.indent + 1) << INDENT_SHIFT);
      rows[row + START] = event.valueStart === NONE ? NONE : base + event.valueStart;
      rows[row + END] = event.valueEnd === NONE ? NONE : base + event.valueEnd;
    } else {
      rows[row] = type | (event.style << STYLE_SHIFT);
      rows[row + START] = base + event.start;
    }
    if (event.anchorStart !== NONE || event.tagStart !== NONE) {
      rows[row + PARENT] = this.addProperties([event.anchorStart, event.anchorEnd, event.tagStart, event.tagEnd]);
    }
  }

  /** The parser learns that it is in a map only after the first key, and then inserts the map's event. */
  splice(index: number, _removed: 0, event: Event): void {
    this.push(event);
    const { rows } = this;
    const first = index * WIDTH;
    const last = (this.length - 1) * WIDTH;
    for (let column = 0; column < WIDTH; column++) {
      const inserted = rows[last + column]!;
      for (let row = last; row > first; row -= WIDTH) rows[row + column] = rows[row - WIDTH + column]!;
      rows[first + column] = inserted;
    }
  }

  at(index: number): { type: number } | undefined {
    return index < this.length ? { type: this.rows[index * WIDTH]! & TYPE_MASK } : undefined;
  }

  private addProperties(offsets: readonly number[]): number {
    const [anchorStart, anchorEnd, tagStart, tagEnd] = offsets.map((offset) =>
      offset === NONE ? NONE : this.base + offset,
    ) as [number, number, number, number];
    return this.properties.push({ anchorStart, anchorEnd, tagStart, tagEnd }) - 1;
  }

  private grow(): void {
    if (this.length > LIMITS.nodes) {
      throw new YamlError(`more than the limit of ${count(LIMITS.nodes)} keys and values`, 0);
    }
    const rows = new Int32Array(Math.min(this.rows.length * 2, LIMITS.nodes * WIDTH));
    rows.set(this.rows);
    this.rows = rows;
  }
}
