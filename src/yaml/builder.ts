// From the nodes of a tree to values.
import { MAPPING, PLAIN, SCALAR, SEQUENCE } from './js-yaml.js';
import { readPlain, readTagged } from './scalar.js';
import { keySlice, SharedCollections, valueSlice } from './sharing.js';
import { END, nextOf, SIMPLE_SCALAR, START, TYPE_MASK, WIDTH, type Node } from './tape.js';
import type { Tree } from './tree.js';
import { assign, isList, mappingOf, type Mapping, type Value } from './value.js';

export class ValueBuilder {
  private readonly aliased = new Map<Node, Value>();
  private readonly collections: SharedCollections | undefined;

  constructor(private readonly tree: Tree) {
    this.collections = SharedCollections.forText(tree.text);
  }

  value(node: Node): Value {
    const { rows } = this.tree;
    const row = node * WIDTH;
    const flags = rows[row]!;
    if (flags === SIMPLE_SCALAR && !this.tree.hasUnicodeBreaks) {
      return readPlain(valueSlice(this.tree.text, rows[row + START]!, rows[row + END]!));
    }
    switch (flags & TYPE_MASK) {
      case SCALAR:
        return this.scalar(node);
      case MAPPING:
        return this.tree.isTemplate(node) ? this.tree.source(node) : this.shared(node, this.mapping(node));
      case SEQUENCE:
        return this.shared(node, this.list(node));
      default: {
        const anchored = this.tree.aliases.get(node)!;
        if (!this.aliased.has(anchored)) this.aliased.set(anchored, this.value(anchored));
        return this.aliased.get(anchored)!;
      }
    }
  }

  private shared(node: Node, collection: Mapping | Value[]): Value {
    if (!this.collections) return collection;
    const last = this.tree.next(node) - 1;
    return this.collections.share(collection, last - node, this.tree.start(last) - this.tree.start(node));
  }

  private scalar(node: Node): Value {
    const text = this.tree.scalarText(node);
    const tag = this.tree.properties.size > 0 ? this.tree.tag(node) : '';
    if (tag !== '') return readTagged(text, tag);
    return this.tree.style(node) === PLAIN ? readPlain(text) : text;
  }

  private list(node: Node): Value[] {
    const { rows } = this.tree;
    const end = rows[node * WIDTH + END]!;
    let length = 0;
    for (let item = node + 1; item < end; item = nextOf(rows, item)) length++;
    // An array that grows as it is filled takes room for seventeen items at once.
    // oxlint-disable-next-line unicorn/no-new-array
    const items = new Array<Value>(length);
    for (let item = node + 1, index = 0; item < end; item = nextOf(rows, item)) items[index++] = this.value(item);
    return items;
  }

  private mapping(node: Node): Mapping {
    const { rows, text } = this.tree;
    const mapping: Record<string, Value> = {};
    for (let key = node + 1, end = rows[node * WIDTH + END]!; key < end;) {
      const row = key * WIDTH;
      const value = nextOf(rows, key);
      const name =
        rows[row] === SIMPLE_SCALAR ? keySlice(text, rows[row + START]!, rows[row + END]!) : this.tree.key(key);
      if (name !== '<<' || !this.tree.isMergeKey(key)) assign(mapping, name, this.value(value));
      else if (this.tree.dialect === 'yaml') addMissing(mapping, this.tree.mergedBy(key));
      else for (const [each, merged] of Object.entries(this.tree.mergedBy(key))) assign(mapping, each, merged);
      key = nextOf(rows, value);
    }
    return mapping;
  }
}

/** What the value of a `<<` brings. Of the maps in a list, the first wins. */
export function mergedEntries(value: Value): Mapping {
  if (!isList(value)) return mappingOf(value);
  const merged: Record<string, Value> = {};
  for (const mapping of value) addMissing(merged, mappingOf(mapping));
  return merged;
}

function addMissing(mapping: Record<string, Value>, defaults: Mapping): void {
  for (const [key, value] of Object.entries(defaults)) if (!Object.hasOwn(mapping, key)) assign(mapping, key, value);
}
