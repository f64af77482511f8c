import { isEmpty, lacksBraces, leadOf } from './extent.js';
import type { Entry } from './render.js';
import { append, insertBefore } from './splice-insert.js';
import { remove } from './splice-remove.js';
import { replace } from './splice-replace.js';
import { splicedPieces, type Splice } from './splice.js';
import { Splicer } from './splicer.js';
import { NONE, type Node } from './tape.js';
import { MAPPING, SEQUENCE, type Tree } from './tree.js';
import { child, equal, isList, isMapping, type Mapping, type Value } from './value.js';

/** Up to this many keys are looked for one by one. */
const FEW_KEYS = 8;

/** Finds the smallest nodes that must change for a tree to hold new values. */
export class Editor {
  private readonly replaced = new Map<Node, Value>();
  /** List items, the values of map entries, and documents. */
  private readonly removed = new Set<Node>();
  /** By collection; under NONE, new documents. */
  private readonly added = new Map<Node, Entry[]>();
  /** By the list item that they go before. */
  private readonly inserted = new Map<Node, Entry[]>();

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
    const splicer = new Splicer(this.tree, this.removed);
    remove(splicer);
    for (const [node, entries] of this.inserted) insertBefore(splicer, node, entries);
    for (const [node, value] of this.replaced) replace(splicer, node, value);
    for (const [node, entries] of this.added) append(splicer, node, entries);
    return splicer.finish();
  }

  /** The new text, not yet joined: a large one is best never held whole. */
  pieces(): string[] {
    return splicedPieces(this.tree.text, this.splices());
  }

  toString(): string {
    return this.pieces().join('');
  }

  /** False if the map cannot be edited entry by entry. */
  private updateMapping(node: Node, before: Mapping, after: Mapping): boolean {
    const { tree } = this;
    const changed: string[] = [];
    let kept = 0;
    for (const key in after) {
      const old = before[key];
      if (old !== after[key]) changed.push(key);
      if (old === after[key] || Object.hasOwn(before, key)) kept++;
    }
    const lost =
      kept < Object.keys(before).length ? Object.keys(before).filter((key) => !Object.hasOwn(after, key)) : [];
    const nodeOf =
      changed.length + lost.length > FEW_KEYS ? this.indexOfFields(node) : (key: string): Node => tree.field(node, key);
    const nodes = changed.map(nodeOf);
    const reshaped = lost.length > 0 || nodes.includes(NONE) || changed.includes('<<');
    if (nodes.some((value) => value !== NONE && isEmpty(tree, value) && leadOf(tree, value) === NONE)) return false;
    if (
      reshaped &&
      (lacksBraces(tree, node) || ((lost.length > 0 || changed.includes('<<')) && tree.field(node, '<<') !== NONE))
    ) {
      return false;
    }
    for (const key of lost) this.remove(nodeOf(key));
    for (let index = 0; index < changed.length; index++) {
      const key = changed[index]!;
      if (nodes[index] !== NONE) this.update(nodes[index]!, before[key], after[key]!);
      // A key that was merged in is overridden by one of the map's own.
      else if (!equal(child(before, key), after[key])) this.add(node, [key, after[key]!]);
    }
    return true;
  }

  private indexOfFields(node: Node): (key: string) => Node {
    const children = this.tree.children(node);
    const fields = new Map(
      children.flatMap((each, index) => (index % 2 === 0 ? [[this.tree.key(each), children[index + 1]!]] : [])),
    );
    return (key) => fields.get(key) ?? NONE;
  }

  private updateList(node: Node, before: readonly Value[], after: readonly Value[]): void {
    let surplus = before.length - after.length;
    let position = 0;
    for (let index = 0, item = node + 1; index < before.length; index++, item = this.tree.next(item)) {
      const inserted =
        surplus < 0 ? after.slice(position, position - surplus + 1).findIndex((each) => equal(before[index], each)) : 0;
      if (inserted > 0) {
        this.inserted.set(
          item,
          after.slice(position, (position += inserted)).map((each) => [undefined, each]),
        );
        surplus += inserted;
      }
      if (surplus > 0 && !equal(before[index], after[position])) {
        this.remove(item);
        surplus--;
      } else this.update(item, before[index], after[position++]!);
    }
    for (; position < after.length; position++) this.add(node, [undefined, after[position]!]);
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
    for (const edited of [
      ...replaced.keys(),
      ...removed,
      ...this.added.keys(),
      ...Array.from(this.inserted.keys(), (item) => tree.parent(item)),
    ]) {
      for (let node = edited; node !== NONE && !touched.has(node); node = tree.parent(node)) touched.add(node);
    }
    const keysRemoved = new Set(
      [...removed].flatMap((node) =>
        tree.parent(node) !== NONE && tree.type(tree.parent(node)) === MAPPING ? [node - 1] : [],
      ),
    );
    const isGone = (node: Node): boolean =>
      node !== NONE && (replaced.has(node) || removed.has(node) || keysRemoved.has(node) || isGone(tree.parent(node)));
    const stale = [...tree.aliases].filter(
      ([alias, anchored]) => (touched.has(anchored) || isGone(anchored)) && !isGone(alias),
    );
    for (const [alias] of stale) replaced.set(alias, tree.value(alias));
  }
}
