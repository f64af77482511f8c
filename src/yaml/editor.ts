import { isBlockScalar, isEmpty, keptBefore, lacksBraces, leadOf, previous } from './extent.js';
import { staleAliases } from './aliases.js';
import { YamlError } from './error.js';
import { mergedKeys, overriddenKeys } from './keys.js';
import { LINEAGES, NEW_ITEM } from './lineage.js';
import { changedKeys, itemPositions, type ChangedKeys } from './match-entries.js';
import type { Entry } from './render.js';
import { append, insertBefore } from './splice-insert.js';
import { textForMove } from './splice-move.js';
import { remove, type Emptied } from './splice-remove.js';
import { renameKey, replace } from './splice-replace.js';
import { splicedPieces, type Splice } from './splice.js';
import { Splicer } from './splicer.js';
import { NONE, type Node } from './tape.js';
import { MAPPING, SEQUENCE, type Tree } from './tree.js';
import { equal, isList, isMapping, type Mapping, type Value } from './value.js';

/** Up to this many keys are looked for one by one. */
const FEW_KEYS = 8;

/** Finds the smallest nodes that must change for a tree to hold new values. */
export class Editor {
  /** By the key's node. */
  private readonly renamed = new Map<Node, string>();
  /** Two parallel lists, as a Map would take three times the memory. */
  private readonly replaced = { nodes: [] as Node[], values: [] as Value[] };
  /** List items, the values of map entries, and documents. */
  private readonly removed = new Set<Node>();
  /** By collection; under NONE, new documents. */
  private readonly added = new Map<Node, Entry[]>();
  /** By the list item or key that they go before. */
  private readonly inserted = new Map<Node, Entry[]>();

  /** The new value of each anchored node that changes. */
  private readonly anchored = new Map<Node, Value>();
  /** The aliases whose new value is that of their anchor. They stay aliases. */
  private readonly following = new Set<Node>();

  constructor(private readonly tree: Tree) {}

  /** `before` is the node's value. What `after` shares with it is not even compared. */
  update(node: Node, before: Value | undefined, after: Value): void {
    if (before === after) return;
    if (this.tree.aliases.size > 0 && this.followsAnchor(node, after)) return;
    const type = this.tree.type(node);
    if (type === MAPPING && isMapping(after)) {
      if (isMapping(before) && this.updateMapping(node, before, after)) return;
      // The map may have been made only to hold one new field, and would lose all that the template stands for.
      if (this.tree.dialect === 'kubectl' && this.tree.isTemplate(node)) {
        throw new YamlError('cannot write into "{{ ... }}"; a template must be rendered first', this.tree.start(node));
      }
    }
    if (type === SEQUENCE && isList(after)) this.updateList(node, before as readonly Value[], after);
    else if (!equal(before, after)) this.replace(node, after);
  }

  remove(node: Node): void {
    this.removed.add(node);
  }

  add(collection: Node, entry: Entry): void {
    const entries = this.added.get(collection);
    if (entries) entries.push(entry);
    else this.added.set(collection, [entry]);
  }

  /** `node` is a document, or an item of a list. */
  addBefore(node: Node, value: Value): void {
    this.inserted.set(node, [[undefined, value]]);
  }

  splices(): Splice[] {
    const emptied = this.takeEmptied();
    if (this.tree.aliases.size > 0) {
      const grown = [...this.added.keys(), ...Array.from(this.inserted.keys(), (item) => this.tree.parent(item))];
      const stale = staleAliases(this.tree, [...this.replaced.nodes, ...this.renamed.keys()], this.removed, [
        ...grown,
        ...this.following,
      ]);
      for (const alias of stale) if (!this.following.has(alias)) this.replace(alias, this.tree.value(alias));
    }
    return this.splice(emptied);
  }

  /** The new text, not yet joined: a large one is best never held whole. */
  pieces(): string[] {
    return splicedPieces(this.tree.text, this.splices());
  }

  toString(): string {
    return this.pieces().join('');
  }

  /** Notes the new value of an anchored node, and whether an alias of it is given the same. */
  private followsAnchor(node: Node, after: Value): boolean {
    if (this.tree.properties.has(node)) this.anchored.set(node, after);
    const follows = equal(this.anchored.get(this.tree.aliases.get(node) ?? NONE), after);
    if (follows) this.following.add(node);
    return follows;
  }

  /** Whether a map's `<<: *alias` brings, from its changed anchor, just what the map is to have. */
  private followsMerge(node: Node, after: Mapping): boolean {
    const { tree } = this;
    const [key, ...others] = tree.children(node).filter((each, index) => index % 2 === 0 && tree.isMergeKey(each));
    const merged = key === undefined ? undefined : this.anchored.get(tree.aliases.get(key + 1) ?? NONE);
    if (others.length > 0 || !isMapping(merged)) return false;
    const own = tree.fields(node);
    const sameKeys = equal(Object.keys(merged), Object.keys(tree.mergedBy(key!)));
    const agrees = Object.keys(merged).every((name) => own.has(name) || equal(merged[name], after[name]));
    return sameKeys && agrees && this.followsAnchor(key! + 1, merged);
  }

  private replace(node: Node, value: Value): void {
    this.replaced.nodes.push(node);
    this.replaced.values.push(value);
  }

  private splice(emptied: Emptied): Splice[] {
    const splicer = new Splicer(this.tree, this.removed);
    remove(splicer, emptied);
    for (const [node, entries] of this.inserted) insertBefore(splicer, node, entries);
    for (const [node, name] of this.renamed) renameKey(splicer, node, name);
    this.replaced.nodes.forEach((node, index) => replace(splicer, node, this.replaced.values[index]!));
    for (const [node, entries] of this.added) append(splicer, node, entries);
    return splicer.finish();
  }

  /** False if the map cannot be edited entry by entry. */
  private updateMapping(node: Node, before: Mapping, after: Mapping): boolean {
    const { tree } = this;
    const changes = changedKeys(before, after);
    const { updated, renamed, added, lost } = changes;
    const fields = updated.length + renamed.size + lost.length > FEW_KEYS ? tree.fields(node) : undefined;
    const nodes: Node[] = [];
    const followsMerge = this.anchored.size > 0 && tree.isLayered(node) && this.followsMerge(node, after);
    for (let index = 0; index < updated.length; index++) {
      const key = updated[index]!;
      const value = fields ? (fields.get(key) ?? NONE) : tree.field(node, key);
      if (value !== NONE && standsAlone(tree, value)) return false;
      // A key that was merged in is overridden by one of the map's own.
      if (value === NONE && !followsMerge && !equal(before[key], after[key])) added.push(key);
      nodes.push(value);
    }
    if (renamed.size + added.length + lost.length > 0 && !this.updateKeys(node, before, after, changes, fields)) {
      return false;
    }
    for (let index = 0; index < updated.length; index++) {
      if (nodes[index] !== NONE) this.update(nodes[index]!, before[updated[index]!], after[updated[index]!]!);
    }
    return true;
  }

  /** Adds, removes and renames. False, with nothing done, if the map must be written anew. */
  private updateKeys(
    node: Node,
    before: Mapping,
    after: Mapping,
    { renamed, added, lost }: ChangedKeys,
    fields?: ReadonlyMap<string, Node>,
  ): boolean {
    const { tree } = this;
    const nodeOf = (key: string): Node => (fields ? fields.get(key)! : tree.field(node, key));
    if (lacksBraces(tree, node) && added.length + lost.length > 0) return false;
    const gone = [...lost, ...renamed.keys()];
    const merged = mergedKeys(tree, node);
    if ([...gone, ...renamed.values()].some((key) => merged.has(key))) return false;
    for (const asRead of renamed.keys()) {
      if (standsAlone(tree, nodeOf(asRead)) || isBlockScalar(tree, previous(tree, nodeOf(asRead)))) return false;
    }
    for (const key of lost) this.remove(nodeOf(key));
    const restored = LINEAGES.get(after)?.restored;
    const successors = restored && keptSuccessors(before, after, new Set([...gone, ...merged]));
    for (const key of added) {
      const entry: Entry = [key, after[key]!, undefined, restored?.get(key)];
      const next = restored?.has(key) ? successors!.get(key) : undefined;
      if (next === undefined) this.add(node, entry);
      else {
        const nextKey = previous(tree, nodeOf(next));
        this.inserted.set(nextKey, [...(this.inserted.get(nextKey) ?? []), entry]);
      }
    }
    for (const [asRead, key] of renamed) {
      this.renamed.set(previous(tree, nodeOf(asRead)), key);
      this.update(nodeOf(asRead), before[asRead], after[key]!);
    }
    if (tree.isLayered(node)) this.removeOverridden(node, new Set([...gone, ...added]));
    return true;
  }

  /** Earlier occurrences of these keys would come to count, or be repeated by the key that is added. */
  private removeOverridden(mapping: Node, names: ReadonlySet<string>): void {
    const { tree } = this;
    for (const key of overriddenKeys(tree, mapping)) if (names.has(tree.key(key))) this.remove(tree.next(key));
  }

  private updateList(node: Node, before: readonly Value[], after: readonly Value[]): void {
    const { tree } = this;
    const positions = itemPositions(before, after);
    let items: Node[] | undefined;
    let pending: Entry[] = [];
    let item = node + 1;
    let passed = 0;
    for (let index = 0; index <= after.length; index++) {
      const position = index < after.length ? positions[index]! : before.length;
      if (position === NEW_ITEM) {
        const movedFrom = LINEAGES.get(after)?.positions?.[index] ?? NEW_ITEM;
        const moved = movedFrom === NEW_ITEM ? undefined : (items ??= tree.children(node))[movedFrom];
        pending.push([
          undefined,
          after[index]!,
          moved === undefined ? undefined : this.movedText(moved, before[movedFrom]!, after[index]!),
          LINEAGES.get(after)?.restored?.get(movedFrom),
        ]);
        continue;
      }
      for (; passed < position; passed++, item = tree.next(item)) this.remove(item);
      if (index === after.length) break;
      if (pending.length > 0) {
        this.inserted.set(item, pending);
        pending = [];
      }
      this.update(item, before[passed++], after[index]!);
      item = tree.next(item);
    }
    for (const entry of pending) this.add(node, entry);
  }

  private movedText(item: Node, before: Value, after: Value): string | undefined {
    return textForMove(this.tree, item, () => {
      const editor = new Editor(this.tree);
      editor.update(item, before, after);
      return editor.splice(editor.takeEmptied());
    });
  }

  /** The collections that keep no entry, and so have nothing to line new ones up with; and what each holds instead. */
  private takeEmptied(): Emptied {
    const { tree } = this;
    const emptied = new Map<Node, Mapping | readonly Value[]>();
    for (const node of new Set([...this.added.keys(), ...Array.from(this.removed, (each) => tree.parent(each))])) {
      if (node === NONE || keptBefore(tree, node, tree.next(node), this.removed) !== NONE) continue;
      const entries = this.added.get(node) ?? [];
      this.added.delete(node);
      const value = tree.type(node) === MAPPING ? Object.fromEntries(entries) : entries.map(([, item]) => item);
      if (tree.isFlow(node)) {
        for (const each of tree.children(node)) this.removed.delete(each);
        this.replace(node, value);
      } else emptied.set(node, value);
    }
    return emptied;
  }
}

/** For each key of `after`, the next one that the map has already. */
function keptSuccessors(before: Mapping, after: Mapping, gone: ReadonlySet<string>): Map<string, string | undefined> {
  const successors = new Map<string, string | undefined>();
  let next: string | undefined;
  for (const key of Object.keys(after).toReversed()) {
    successors.set(key, next);
    if (Object.hasOwn(before, key) && !gone.has(key)) next = key;
  }
  return successors;
}

/** The value of a key that has no colon, as in `{a, b}`. */
function standsAlone(tree: Tree, value: Node): boolean {
  return isEmpty(tree, value) && leadOf(tree, value) === NONE;
}
