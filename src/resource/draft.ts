// A resource's object while it is being edited. Each collection is copied once, on its first edit, and then changed in
// place, so that many edits of one large map stay linear. Whatever is handed out is never changed again.
import { inheritLineage, NEW_ITEM, noteRenamedKey, positionsOf } from '../yaml/lineage.js';
import type { Splice } from '../yaml/splice.js';
import { assign, isList, type Key, type Mapping, type Path, type Value } from '../yaml/value.js';
import { OpenString, stepInto, type DraftValue } from './paths/open-string.js';
import { isOpening, type Opening, type Route } from './paths/place.js';

export type Edit =
  | { readonly op: 'set'; readonly route: Route; readonly value: Value }
  /** `value` is the text after the splices, with the type that the field takes. */
  | { readonly op: 'splice'; readonly route: Route; readonly splices: readonly Splice[]; readonly value: Value }
  /** The route ends with the position of the first item. `positions` are where the input had these items, if it did. */
  | {
      readonly op: 'insert';
      readonly route: Route;
      readonly items: readonly Value[];
      readonly positions?: readonly number[];
    }
  | { readonly op: 'remove'; readonly route: Route; readonly count?: number }
  | { readonly op: 'renameKey'; readonly route: Route; readonly key: string };

/** A field that a step wrote. `splices` are there if it wrote only those parts of the field's text. */
export type WrittenPath = Path & { readonly splices?: readonly Splice[] };

type Slots = Record<Key, DraftValue>;

function slotsOf(holder: DraftValue): Slots {
  return (holder instanceof OpenString ? holder.parts : holder) as unknown as Slots;
}

function put(holder: DraftValue, step: Key | Opening, value: DraftValue): void {
  assign(slotsOf(holder) as Record<string, Value>, (isOpening(step) ? step.index : step) as string, value as Value);
}

export class Draft {
  /** The collections and open strings that nobody else has seen. */
  private readonly owned = new Set<DraftValue | undefined>();
  private hasOpenStrings = false;
  /** For each map with renamed keys, the position that every key is to have. Moving them at each rename is quadratic. */
  private readonly keyOrders = new Map<DraftValue, Map<string, number>>();

  /** `root` may hold open strings: read it only through the path engine. */
  constructor(
    public root: Mapping,
    readonly written: WrittenPath[] = [],
  ) {}

  /** Leaves the present root to whoever holds it. */
  release(): void {
    this.orderKeys(this.root);
    if (this.owned.has(this.root)) this.owned.add((this.root = inheritLineage({ ...this.root }, this.root)));
  }

  get object(): Mapping {
    for (const mapping of this.keyOrders.keys()) this.orderKeys(mapping);
    if (this.hasOpenStrings) this.close(this.root);
    this.owned.clear();
    this.hasOpenStrings = false;
    return this.root;
  }

  /** What stands there, which may still change. */
  peek(route: Route): DraftValue | undefined {
    return route.reduce<DraftValue | undefined>(stepInto, this.root);
  }

  get(route: Route): Value | undefined {
    if (route.length === 0) return this.object;
    const found = this.peek(route);
    if (!this.owned.has(found)) return found as Value | undefined;
    const value = this.close(found!);
    if (value !== found) put(this.holderOf(route), route.at(-1)!, value);
    return value;
  }

  /** For a removal from a list, gives the positions that the items had in the input. */
  apply(edit: Edit): number[] | undefined {
    const { route } = edit;
    const holder = this.holderOf(route);
    const last = route.at(-1)!;
    if (edit.op === 'set' || edit.op === 'splice') put(holder, last, edit.value);
    else if (edit.op === 'renameKey') this.renameKey(holder as Record<string, Value>, last as string, edit.key);
    else if (!isList(holder as Value)) delete slotsOf(holder)[last as string];
    else {
      const list = holder as Value[];
      const [count, items] = edit.op === 'insert' ? [0, edit.items] : [edit.count ?? 1, []];
      const positions = edit.op === 'insert' ? edit.positions : undefined;
      const removed = splice(
        positionsOf(list),
        last as number,
        count,
        items.map((_, index) => positions?.[index] ?? NEW_ITEM),
      );
      splice(list, last as number, count, items);
      return removed;
    }
    return undefined;
  }

  /** The collection or open string that holds the route's last step, ready to be changed. */
  private holderOf(route: Route): DraftValue {
    let holder: DraftValue = (this.root = this.own(this.root, route[0]!) as Mapping);
    for (let depth = 1; depth < route.length; depth++) {
      const inner = this.own(stepInto(holder, route[depth - 1]!)!, route[depth]!);
      put(holder, route[depth - 1]!, inner);
      holder = inner;
    }
    return holder;
  }

  private own(value: DraftValue, next: Key | Opening): DraftValue {
    let own = value;
    if (isOpening(next)) {
      own = OpenString.opened(value, next)!;
      this.hasOpenStrings = true;
    } else if (!this.owned.has(value)) {
      own = inheritLineage(Array.isArray(value) ? [...(value as Value[])] : { ...(value as Mapping) }, value as object);
    }
    this.owned.add(own);
    return own;
  }

  /** The key keeps its place. */
  private renameKey(mapping: Record<string, Value>, from: string, to: string): void {
    const order = this.keyOrders.get(mapping) ?? new Map(Object.keys(mapping).map((key, index) => [key, index]));
    this.keyOrders.set(mapping, order.set(to, order.get(from) ?? Number.MAX_SAFE_INTEGER));
    const value = mapping[from]!;
    delete mapping[from];
    assign(mapping, to, value);
    noteRenamedKey(mapping, from, to);
  }

  private orderKeys(holder: DraftValue): void {
    const order = this.keyOrders.get(holder);
    if (!order) return;
    this.keyOrders.delete(holder);
    const mapping = holder as Record<string, Value>;
    const position = (key: string): number => order.get(key) ?? Number.MAX_SAFE_INTEGER;
    for (const [key, value] of Object.entries(mapping).toSorted(([a], [b]) => position(a) - position(b))) {
      delete mapping[key];
      assign(mapping, key, value);
    }
  }

  private close(value: DraftValue): Value {
    if (!this.owned.delete(value)) return value as Value;
    if (value instanceof OpenString) return value.text((part) => this.close(part));
    this.orderKeys(value);
    const slots = slotsOf(value);
    for (const key of Object.keys(slots)) if (this.owned.has(slots[key])) put(value, key, this.close(slots[key]!));
    return value;
  }
}

/** As `Array.splice`, for more items than a call can take. */
function splice<T>(list: T[], start: number, count: number, items: readonly T[]): T[] {
  const tail = list.splice(start);
  for (const item of items.concat(tail.slice(count))) list.push(item);
  return tail.slice(0, count);
}
