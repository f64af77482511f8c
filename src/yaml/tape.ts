import { ALIAS, CLIP, PLAIN, SCALAR } from './js-yaml.js';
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
export const INDENT_SHIFT = 10;
/** Of a map: it has `<<`, or may give a key more than once. */
export const LAYERED = 1 << 9;
/** Of a scalar: it has a tag or an anchor. */
const HAS_PROPERTIES = 1 << 9;
/** The flags of most scalars: unquoted, on one line, and with no tag. */
export const SIMPLE_SCALAR = SCALAR | (PLAIN << STYLE_SHIFT) | (CLIP << CHOMPING_SHIFT) | VERBATIM;

/** Even memory that is never written to brings on a garbage collection, so the tape starts small. */
const FIRST_ROWS = 1 << 15;

/** The first node that is not this one or inside it. */
export function nextOf(rows: Int32Array, node: Node): Node {
  return (rows[node * WIDTH]! & TYPE_MASK) < SCALAR ? rows[node * WIDTH + END]! : node + 1;
}

export interface Properties {
  readonly anchorStart: number;
  readonly anchorEnd: number;
  readonly tagStart: number;
  readonly tagEnd: number;
}

/**
 * Stands in for the parser's array of events (see src/dev/js-yaml/js-yaml.patch) and keeps each as four integers.
 * As objects, the events of a large document would take twenty times its size.
 */
export class Tape {
  rows: Int32Array;
  length = 0;
  /** Anchors and tags. Until rows are linked, PARENT holds an index into this list. */
  readonly properties: Properties[] = [];

  constructor(private readonly textLength: number) {
    this.rows = new Int32Array(Math.min((textLength >> 2) + 4, FIRST_ROWS) * WIDTH);
  }

  /** The start of a document, or the end of it or of a collection. */
  addMark(type: number): void {
    this.add(type, NONE, NONE);
  }

  addCollection(type: number, start: number, style: number): void {
    this.add(type | (style << STYLE_SHIFT), start, NONE);
  }

  addScalar(start: number, end: number, style: number, chomping: number, indent: number, verbatim: boolean): void {
    const flags =
      SCALAR |
      (style << STYLE_SHIFT) |
      (chomping << CHOMPING_SHIFT) |
      (verbatim ? VERBATIM : 0) |
      ((indent + 1) << INDENT_SHIFT);
    this.add(flags, start, end);
  }

  addSimpleScalar(start: number, end: number): void {
    this.add(SIMPLE_SCALAR, start, end);
  }

  /** The offsets are those of the name. */
  addAlias(start: number, end: number): void {
    this.add(ALIAS, start - 1, end);
  }

  /** Of the last event. */
  setProperties(anchorStart: number, anchorEnd: number, tagStart: number, tagEnd: number): void {
    const row = (this.length - 1) * WIDTH;
    if ((this.rows[row]! & TYPE_MASK) === SCALAR) this.rows[row]! |= HAS_PROPERTIES;
    this.rows[row + PARENT] = this.properties.push({ anchorStart, anchorEnd, tagStart, tagEnd }) - 1;
  }

  /** The parser learns that it is in a map only after the first key, and then puts the map's event before it. */
  moveLastTo(index: number): void {
    const { rows } = this;
    const first = index * WIDTH;
    const last = (this.length - 1) * WIDTH;
    for (let column = 0; column < WIDTH; column++) {
      const moved = rows[last + column]!;
      for (let row = last; row > first; row -= WIDTH) rows[row + column] = rows[row - WIDTH + column]!;
      rows[first + column] = moved;
    }
  }

  typeAt(index: number): number {
    return index < this.length ? this.rows[index * WIDTH]! & TYPE_MASK : NONE;
  }

  private add(flags: number, start: number, end: number): void {
    const row = this.length++ * WIDTH;
    if (row === this.rows.length) this.grow();
    const { rows } = this;
    rows[row] = flags;
    rows[row + START] = start;
    rows[row + END] = end;
    rows[row + PARENT] = NONE;
  }

  private grow(): void {
    if (this.length > LIMITS.nodes) {
      throw new YamlError(`more than the limit of ${count(LIMITS.nodes)} keys and values`, 0);
    }
    // The rest of the text is likely as dense as what has been read.
    const read = this.rows.findLast((offset, cell) => cell % WIDTH === START && offset > 0) ?? this.textLength;
    const likely = (this.length * this.textLength * 1.1) / read;
    const rows = new Int32Array(Math.ceil(Math.min(Math.max(likely, this.length * 1.5), LIMITS.nodes)) * WIDTH);
    rows.set(this.rows);
    this.rows = rows;
  }
}
