import { ALIAS, decodeScalar, FLOW, MAPPING, PLAIN, SCALAR, SEQUENCE, type ScalarSource } from './js-yaml.js';
import { mergedEntries, ValueBuilder } from './builder.js';
import { endOf } from './extent.js';
import { lineFinder } from './lines.js';
import { standardName } from './scalar.js';
import {
  CHOMPING_SHIFT,
  END,
  INDENT_SHIFT,
  LAYERED,
  nextOf,
  NONE,
  PARENT,
  START,
  STYLE_SHIFT,
  TYPE_MASK,
  VERBATIM,
  WIDTH,
  type Node,
  type Properties,
} from './tape.js';
import { valueSlice } from './sharing.js';
import { decodeWithUnicodeBreaks, hasUnicodeBreak } from './unicode-breaks.js';
import { child, textOf, type Key, type Mapping, type Path, type Value } from './value.js';

export { ALIAS, MAPPING, SCALAR, SEQUENCE } from './js-yaml.js';

/**
 * For YAML, a repeated key is an error, and a map's own keys win over those of `<<`. For kubectl, whatever comes last
 * wins.
 */
export type Dialect = 'yaml' | 'kubectl';

/** Parsed text: numbered nodes in document order, which become values only when asked for. */
export class Tree {
  readonly roots: Node[] = [];
  readonly properties = new Map<Node, Properties>();
  /** From each alias to its anchored node. */
  readonly aliases = new Map<Node, Node>();
  readonly lineAt: (offset: number) => number;
  hasLayeredMaps = false;
  readonly hasUnicodeBreaks: boolean;
  private readonly builder: ValueBuilder;

  constructor(
    readonly text: string,
    public rows: Int32Array,
    readonly dialect: Dialect,
  ) {
    this.lineAt = lineFinder(text);
    this.builder = new ValueBuilder(this);
    this.hasUnicodeBreaks = dialect === 'kubectl' && hasUnicodeBreak(text) && !/^\s*\{/.test(text);
  }

  type(node: Node): number {
    return this.rows[node * WIDTH]! & TYPE_MASK;
  }

  style(node: Node): number {
    return (this.rows[node * WIDTH]! >> STYLE_SHIFT) & 7;
  }

  isCollection(node: Node): boolean {
    return (this.rows[node * WIDTH]! & TYPE_MASK) < SCALAR;
  }

  isFlow(node: Node): boolean {
    return node !== NONE && this.isCollection(node) && this.style(node) === FLOW;
  }

  /** Whether a map has `<<`, or may give a key more than once. */
  isLayered(node: Node): boolean {
    return (this.rows[node * WIDTH]! & (LAYERED | TYPE_MASK)) === (LAYERED | MAPPING);
  }

  markLayered(mapping: Node): void {
    this.rows[mapping * WIDTH]! |= LAYERED;
    this.hasLayeredMaps = true;
  }

  /** An unquoted `{{ ... }}`. To YAML it is a map whose key is a map; to us it is text, which nothing writes into. */
  isTemplate(node: Node): boolean {
    return (
      (this.rows[node * WIDTH]! & ~LAYERED) === (MAPPING | (FLOW << STYLE_SHIFT)) &&
      this.text.startsWith('{{', this.start(node))
    );
  }

  /** As the parser gives it: inside quotes, below a block scalar's header, and NONE for an empty scalar. */
  start(node: Node): number {
    return this.rows[node * WIDTH + START]!;
  }

  /** For scalars and aliases. */
  end(node: Node): number {
    return this.rows[node * WIDTH + END]!;
  }

  parent(node: Node): Node {
    return this.rows[node * WIDTH + PARENT]!;
  }

  /** The first node that is not this one or inside it. */
  next(node: Node): Node {
    return nextOf(this.rows, node);
  }

  /** A list's items, or a map's keys and values in turn. */
  children(node: Node): Node[] {
    const children: Node[] = [];
    for (let each = node + 1, end = this.next(node); each < end; each = this.next(each)) children.push(each);
    return children;
  }

  /** The node of a map's own field, without looking through aliases and merge keys. */
  field(node: Node, name: string): Node {
    const { rows } = this;
    const flags = rows[node * WIDTH]!;
    if ((flags & TYPE_MASK) !== MAPPING) return NONE;
    if (flags & LAYERED) return this.fields(node).get(name) ?? NONE;
    for (let key = node + 1, end = rows[node * WIDTH + END]!; key < end;) {
      const row = key * WIDTH;
      if (rows[row]! & VERBATIM) {
        const start = rows[row + START]!;
        if (rows[row + END]! - start === name.length && this.text.startsWith(name, start)) return key + 1;
        key = nextOf(rows, key + 1);
      } else {
        const value = nextOf(rows, key);
        if (this.key(key) === name) return value;
        key = nextOf(rows, value);
      }
    }
    return NONE;
  }

  /** The node of each field whose value is the map's own. */
  fields(mapping: Node): Map<string, Node> {
    const fields = new Map<string, Node>();
    for (let key = mapping + 1, end = this.next(mapping); key < end; key = this.next(this.next(key))) {
      if (!this.isMergeKey(key)) fields.set(this.key(key), this.next(key));
      else if (this.dialect === 'kubectl') for (const name of Object.keys(this.mergedBy(key))) fields.delete(name);
    }
    return fields;
  }

  /** The value at a path, building nothing that lies beside it. */
  valueAt(node: Node, path: Path): Value | undefined {
    let current = node;
    for (let depth = 0; depth < path.length; depth++) {
      const key = path[depth]!;
      const found = typeof key === 'string' ? this.field(current, key) : NONE;
      if (found !== NONE) current = found;
      else if (!this.mayHoldUnseen(current, key)) return undefined;
      else return path.slice(depth).reduce<Value | undefined>(child, this.value(current));
    }
    return this.value(current);
  }

  /** Whether the node's value may have a child that `field` does not find. */
  private mayHoldUnseen(node: Node, key: Key): boolean {
    const type = this.type(node);
    return type === ALIAS || this.isLayered(node) || (type === SEQUENCE && typeof key === 'number');
  }

  value(node: Node): Value {
    return this.builder.value(node);
  }

  /** Keys are text, as in JSON. */
  key(node: Node): string {
    if (this.type(node) === SCALAR) return this.scalarText(node);
    return this.isCollection(node) ? this.source(node) : textOf(this.value(node));
  }

  isMergeKey(node: Node): boolean {
    if (this.type(node) !== SCALAR || this.scalarText(node) !== '<<') return false;
    const tag = this.tag(node);
    return tag === '' ? this.style(node) === PLAIN : tag === '!' || standardName(tag) === 'merge';
  }

  /** The entries that a `<<` brings. */
  mergedBy(key: Node): Mapping {
    return mergedEntries(this.value(this.next(key)));
  }

  /** Whether a scalar's source is its text, with nothing to decode. */
  isVerbatim(node: Node): boolean {
    return (this.rows[node * WIDTH]! & VERBATIM) !== 0;
  }

  scalarEvent(node: Node): ScalarSource {
    const flags = this.rows[node * WIDTH]!;
    return {
      valueStart: this.start(node),
      valueEnd: this.end(node),
      style: this.style(node),
      chomping: (flags >> CHOMPING_SHIFT) & 3,
      indent: (flags >>> INDENT_SHIFT) - 1,
    };
  }

  scalarText(node: Node): string {
    if (this.hasUnicodeBreaks && hasUnicodeBreak(this.text.slice(this.start(node), this.end(node)))) {
      return decodeWithUnicodeBreaks(this.text, this.scalarEvent(node));
    }
    return this.isVerbatim(node)
      ? valueSlice(this.text, this.start(node), this.end(node))
      : decodeScalar(this.text, this.scalarEvent(node));
  }

  tag(node: Node): string {
    const properties = this.properties.get(node);
    return properties && properties.tagStart !== NONE ? this.text.slice(properties.tagStart, properties.tagEnd) : '';
  }

  /** Of a collection. */
  source(node: Node): string {
    return this.text.slice(this.start(node), endOf(this, node));
  }
}
