import { COLLECTION_STYLE, EVENT_ID, getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { lineFinder } from './lines.js';
import { readPlain } from './scalar.js';
import {
  CHOMPING_SHIFT,
  END,
  INDENT_SHIFT,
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
import { assign, child, isList, isMapping, textOf, type Mapping, type Path, type Value } from './value.js';

export const { MAPPING, SEQUENCE, SCALAR, ALIAS } = EVENT_ID;
const { PLAIN } = SCALAR_STYLE;

/** Parsed text: numbered nodes in document order, which become values only when asked for. */
export class Tree {
  readonly roots: Node[] = [];
  readonly properties = new Map<Node, Properties>();
  /** From each alias to its anchored node. */
  readonly aliases = new Map<Node, Node>();
  readonly lineAt: (offset: number) => number;
  private readonly aliased = new Map<Node, Value>();

  constructor(
    readonly text: string,
    public rows: Int32Array,
  ) {
    this.lineAt = lineFinder(text);
  }

  type(node: Node): number {
    return this.rows[node * WIDTH]! & TYPE_MASK;
  }

  style(node: Node): number {
    return (this.rows[node * WIDTH]! >> STYLE_SHIFT) & 7;
  }

  isCollection(node: Node): boolean {
    return this.type(node) < SCALAR;
  }

  isFlow(node: Node): boolean {
    return node !== NONE && this.isCollection(node) && this.style(node) === COLLECTION_STYLE.FLOW;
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
    return this.isCollection(node) ? this.rows[node * WIDTH + END]! : node + 1;
  }

  /** A list's items, or a map's keys and values in turn. */
  children(node: Node): Node[] {
    const children: Node[] = [];
    for (let each = node + 1, end = this.next(node); each < end; each = this.next(each)) children.push(each);
    return children;
  }

  /** The node of a map's own field, without looking through aliases and merge keys. */
  field(node: Node, name: string): Node {
    if (this.type(node) !== MAPPING) return NONE;
    for (let key = node + 1, end = this.next(node); key < end;) {
      const value = this.next(key);
      const start = this.start(key);
      if (
        this.isVerbatim(key)
          ? this.end(key) - start === name.length && this.text.startsWith(name, start)
          : this.key(key) === name
      ) {
        return value;
      }
      key = this.next(value);
    }
    return NONE;
  }

  /** The value at a path, building nothing that lies beside it. */
  valueAt(node: Node, path: Path): Value | undefined {
    let current = node;
    for (let depth = 0; depth < path.length; depth++) {
      const key = path[depth]!;
      const found = typeof key === 'string' ? this.field(current, key) : NONE;
      if (found !== NONE) current = found;
      else if (this.type(current) === MAPPING && this.field(current, '<<') === NONE) return undefined;
      else return path.slice(depth).reduce<Value | undefined>(child, this.value(current));
    }
    return this.value(current);
  }

  value(node: Node): Value {
    switch (this.type(node)) {
      case SCALAR:
        return this.scalar(node);
      case MAPPING:
        return this.mapping(node);
      case SEQUENCE:
        return this.children(node).map((item) => this.value(item));
      default: {
        const anchored = this.aliases.get(node)!;
        if (!this.aliased.has(anchored)) this.aliased.set(anchored, this.value(anchored));
        return this.aliased.get(anchored)!;
      }
    }
  }

  /** Keys are text, as in JSON. A template's `{{ .Host }}` reads as a map whose key is a map. */
  key(node: Node): string {
    if (this.type(node) === SCALAR) return this.scalarText(node);
    return this.isCollection(node) ? `{${node}}` : textOf(this.value(node));
  }

  isMergeKey(node: Node): boolean {
    return this.type(node) === SCALAR && this.style(node) === PLAIN && this.scalarText(node) === '<<';
  }

  /** Whether a scalar's source is its text, with nothing to decode. */
  isVerbatim(node: Node): boolean {
    return (this.rows[node * WIDTH]! & VERBATIM) !== 0;
  }

  scalarEvent(node: Node): ScalarEvent {
    const flags = this.rows[node * WIDTH]!;
    return {
      valueStart: this.start(node),
      valueEnd: this.end(node),
      style: this.style(node),
      chomping: (flags >> CHOMPING_SHIFT) & 3,
      indent: (flags >>> INDENT_SHIFT) - 1,
    } as ScalarEvent;
  }

  scalarText(node: Node): string {
    return this.isVerbatim(node)
      ? this.text.slice(this.start(node), this.end(node))
      : getScalarValue(this.text, this.scalarEvent(node));
  }

  tag(node: Node): string {
    const properties = this.properties.get(node);
    return properties && properties.tagStart !== NONE ? this.text.slice(properties.tagStart, properties.tagEnd) : '';
  }

  private scalar(node: Node): Value {
    const text = this.scalarText(node);
    const tag = this.properties.size > 0 ? this.tag(node) : '';
    if (tag !== '') {
      if (/^!$|[!:](?:str|binary)>?$/.test(tag)) return text;
      if (/[!:](?:int|float|bool|null)>?$/.test(tag)) return readPlain(text);
    }
    return this.style(node) === PLAIN ? readPlain(text) : text;
  }

  private mapping(node: Node): Mapping {
    const mapping: Record<string, Value> = {};
    for (let key = node + 1, end = this.next(node); key < end;) {
      const valueNode = this.next(key);
      const name = this.key(key);
      const value = this.value(valueNode);
      if (name === '<<' && this.isMergeKey(key)) mergeInto(mapping, value);
      else assign(mapping, name, value);
      key = this.next(valueNode);
    }
    return mapping;
  }
}

function mergeInto(mapping: Record<string, Value>, merged: Value): void {
  for (const defaults of isList(merged) ? merged : [merged]) {
    if (!isMapping(defaults)) continue;
    for (const [key, value] of Object.entries(defaults)) if (!Object.hasOwn(mapping, key)) assign(mapping, key, value);
  }
}
