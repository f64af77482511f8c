import { isEmpty, lacksBraces, leadOf } from './extent.js';
import type { Entry } from './render.js';
import { applySplices, type Splice } from './splice.js';
import { Splicer } from './splicer.js';
import { NONE, type Node } from './tape.js';
import { MAPPING, SEQUENCE, type Tree } from './tree.js';
import { child, equal, isList, isMapping, type Mapping, type Value } from './value.js';

/** Finds the smallest nodes that must change for a tree to hold new values. */
export class Editor {
  private readonly replaced = new Map<Node, Value>();
  /** List items, the values of map entries, and documents. */
  private readonly removed = new Set<Node>();
  /** By collection; under NONE, new documents. */
  private readonly added = new Map<Node, Entry[]>();

  constructor(private readonly tree: Tree) {}

  /** `before` is the node's value. What `after` shares with it is not even compared. */
  update(node: Node, before: Value | undefined, after: Value): void {
    if (before === after) return;
    const type = this.tree.type(node);
    if (type === MAPPING && isMapping(after) && this.updateMapping(node, before as Mapping, after)) return;
    if (type === SEQUENCE && isList(after)) this.updateList(node, before as readonly Value[], after);
    else if (!equal(before, after)) this.replaced.set(node, after);
  }

  remove(node: Node): void {
    this.removed.add(node);
  }

  add(collection: Node, entry: Entry): void {
    const entries = this.added.get(collection);
    if (entries) entries.push(entry);
    else this.added.set(collection, [entry]);
  }

  splices(): Splice[] {
    this.replaceEmptied();
    this.expandAliases();
    const splicer = new Splicer(this.tree);
    splicer.remove(this.removed);
    for (const [node, value] of this.replaced) splicer.replace(node, value);
    for (const [node, entries] of this.added) splicer.append(node, entries);
    return splicer.finish();
  }

  toString(): string {
    return applySplices(this.tree.text, this.splices());
  }

  /** False if the map cannot be edited entry by entry. */
  private updateMapping(node: Node, before: Mapping, after: Mapping): boolean {
    const { tree } = this;
    const changed = Object.keys(after).filter((key) => after[key] !== child(before, key));
    const lost = Object.keys(before).filter((key) => !Object.hasOwn(after, key));
    const own = new Map<string, Node>();
    for (let key = node + 1, end = tree.next(node); key < end; ) {
      const value = tree.next(key);
      const name = tree.key(key);
      if (isEmpty(tree, value) && leadOf(tree, value) === NONE) return false;
      if (name !== '<<' || !tree.isMergeKey(key)) own.set(name, value);
      else if (lost.length > 0) return false;
      key = tree.next(value);
    }
    if (lacksBraces(tree, node) && (lost.length > 0 || changed.some((key) => !own.has(key)))) return false;
    for (const key of lost) this.remove(own.get(key)!);
    for (const key of changed) {
      const value = own.get(key);
      if (value !== undefined) this.update(value, before[key], after[key]!);
      // A key that was merged in is overridden by one of the map's own.
      else if (!equal(child(before, key), after[key])) this.add(node, [key, after[key]!]);
    }
    return true;
  }

  private updateList(node: Node, before: readonly Value[], after: readonly Value[]): void {
    let surplus = before.length - after.length;
    let position = 0;
    for (const [index, item] of this.tree.children(node).entries()) {
      if (surplus > 0 && !equal(before[index], after[position])) {
        this.remove(item);
        surplus--;
      } else this.update(item, before[index], after[position++]!);
    }
    for (const item of after.slice(position)) this.add(node, [undefined, item]);
  }

  /** A collection that keeps no entry has nothing to line new ones up with. */
  private replaceEmptied(): void {
    const { tree } = this;
    for (const node of new Set([...this.added.keys(), ...Array.from(this.removed, (each) => tree.parent(each))])) {
      if (node === NONE) continue;
      const isMap = tree.type(node) === MAPPING;
      const values = tree.children(node).filter((_, index) => !isMap || index % 2 === 1);
      if (!values.every((each) => this.removed.has(each))) continue;
      const entries = this.added.get(node) ?? [];
      for (const each of values) this.removed.delete(each);
      this.added.delete(node);
      this.replaced.set(node, isMap ? Object.fromEntries(entries) : entries.map(([, value]) => value));
    }
  }

  /** An alias keeps its value when its anchor changes or goes. */
  private expandAliases(): void {
    const { tree, replaced, removed } = this;
    if (tree.aliases.size === 0) return;
    const touched = new Set<Node>();
    for (const edited of [...replaced.keys(), ...removed, ...this.added.keys()]) {
      for (let node = edited; node !== NONE && !touched.has(node); node = tree.parent(node)) touched.add(node);
    }
    const keysRemoved = new Set([...removed].flatMap((node) => (tree.parent(node) !== NONE && tree.type(tree.parent(node)) === MAPPING ? [node - 1] : [])));
    const isGone = (node: Node): boolean => node !== NONE && (replaced.has(node) || removed.has(node) || keysRemoved.has(node) || isGone(tree.parent(node)));
    const stale = [...tree.aliases].filter(([alias, anchored]) => (touched.has(anchored) || isGone(anchored)) && !isGone(alias));
    for (const [alias] of stale) replaced.set(alias, tree.value(alias));
  }
}
