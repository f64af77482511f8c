// The one engine behind field paths. It visits the fields that a path reaches, and gives back the value with the
// visitor's changes.
import { Embedded } from '../../yaml/embedded.js';
import { YamlError } from '../../yaml/error.js';
import {
  assign,
  child,
  isCollection,
  isList,
  isScalar,
  withChild,
  type Key,
  type Mapping,
  type Path,
  type Value,
} from '../../yaml/value.js';
import { fromBase64, textIn, toBase64 } from '../text/base64.js';
import type { FieldPath, Match, Segment } from './field-path.js';
import { matchingPositions } from './list-match.js';

/** The strings that a field lies inside. */
export interface Inside {
  /** How much of the path leads to the outermost one. */
  readonly depth: number;
  readonly json: boolean;
  /** One of them was base64. */
  readonly decoded: boolean;
}

export interface Place {
  readonly path: Path;
  readonly inside: Inside | undefined;
}

export interface Creator {
  /** An empty map, list or string to hold the rest of the path. It throws if the field can be none that would. */
  container(place: Place, next: Segment): Value;
  /** The typed key of a new list item. */
  itemKey(text: string, place: Place): Value;
}

export interface Visitor {
  /** Takes the first exact match in a list, and never searches for plain text. */
  readonly reading?: boolean;
  readonly base64?: boolean;
  /** Present if missing fields are to be made. */
  readonly create?: Creator;
  /** `value` is undefined for a field that is being made. Returning undefined says that the field does not count. */
  visit(value: Value | undefined, place: Place): Value | undefined;
}

/** Where a path stopped short. */
export interface Miss extends Place {
  readonly segment: Segment;
  readonly value: Value | undefined;
  readonly unreadable?: YamlError;
}

type Collection = Mapping | readonly Value[];

export class FieldWalk {
  reached = 0;
  /** The miss furthest along the path. */
  miss: Miss | undefined;
  /** Strings that the path goes into, and that are not JSON or YAML. */
  readonly unreadable: Miss[] = [];
  private missedAt = -1;
  private readonly path: Key[] = [];
  private inside: Inside | undefined;
  private readonly segments: readonly Segment[];
  /** With more than one `**`, there can be many ways to one field. */
  private searched: Set<string> | undefined;
  private creating: boolean;

  constructor(
    { segments }: FieldPath,
    private readonly visitor: Visitor,
  ) {
    this.segments = segments;
    this.creating = visitor.create !== undefined;
    if (segments.findIndex(isDeep) !== segments.findLastIndex(isDeep)) this.searched = new Set();
  }

  over<T extends Value>(value: T): T {
    return this.step(value, 0) as T;
  }

  private place(...more: Key[]): Place {
    return { path: [...this.path, ...more], inside: this.inside };
  }

  private missed<T extends Value | undefined>(value: T, index: number): T {
    if (index > this.missedAt) {
      [this.missedAt, this.miss] = [index, { ...this.place(), segment: this.segments[index]!, value }];
    }
    return value;
  }

  private step(value: Value | undefined, index: number): Value | undefined {
    const segment = this.segments[index];
    if (!segment) {
      const result = this.visitor.visit(value, this.place());
      if (result === undefined) return value;
      this.reached++;
      return result;
    }
    if (isCollection(value)) return this.within(value, segment, index);
    // `**` searches only a string that the path has named.
    if (typeof value === 'string') {
      return isDeep(segment) && this.segments[index - 1]?.type === 'each'
        ? this.missed(value, index)
        : this.enter(value, index);
    }
    if (isScalar(value) || !this.creating) return this.missed(value, index);
    if (segment.type === 'each') return this.missed(value, index);
    const container = this.visitor.create!.container(this.place(), segment);
    const filled = this.step(container, index);
    return filled === container ? value : filled;
  }

  private within(holder: Collection, segment: Segment, index: number): Value {
    if (segment.type === 'deep') return this.atAnyDepth(holder, index);
    if (segment.type === 'each') {
      return Object.keys(holder).length > 0
        ? this.under(holder, keysOf(holder), index + 1)
        : this.missed(holder, index);
    }
    if (segment.type === 'match') {
      return isList(holder) ? this.matching(holder, segment, index) : this.missed(holder, index);
    }
    if (!isList(holder)) {
      if (segment.whole && Object.hasOwn(holder, segment.whole[0])) {
        return this.under(holder, [segment.whole[0]], index + segment.whole[1]);
      }
      return this.creating || Object.hasOwn(holder, segment.key)
        ? this.under(holder, [segment.key], index + 1)
        : this.missed(holder, index);
    }
    const position =
      segment.key === '-' ? Math.max(holder.length - 1, 0) : /^\d+$/.test(segment.key) ? Number(segment.key) : Infinity;
    return position < holder.length + (this.creating ? 1 : 0)
      ? this.under(holder, [position], index + 1)
      : this.missed(holder, index);
  }

  /** Goes on below each key, copying the holder once if anything changes. */
  private under(holder: Collection, keys: Iterable<Key>, index: number, onlyCollections = false): Collection {
    let copy: Record<Key, Value> | undefined;
    for (const key of keys) {
      const before = child(holder, key);
      if (onlyCollections && !isCollection(before)) continue;
      this.path.push(key);
      const after = this.step(before, index);
      this.path.pop();
      if (after !== before) {
        assign((copy ??= (isList(holder) ? [...holder] : { ...holder }) as Record<Key, Value>), key as string, after!);
      }
    }
    return copy ?? holder;
  }

  /** Inner fields first, so that the search never runs into what it has written. */
  private atAnyDepth(holder: Collection, index: number): Value {
    const visit = this.searched && JSON.stringify([index, this.path]);
    if (visit && this.searched!.has(visit)) return holder;
    if (visit) this.searched!.add(visit);
    return this.within(this.under(holder, keysOf(holder), index, true), this.segments[index + 1]!, index + 1);
  }

  private matching(list: readonly Value[], match: Match, index: number): Value {
    const positions = matchingPositions(list, match, this.visitor.reading ?? false);
    if (positions.length > 0) return this.under(list, positions, index + 1);
    const isLast = index + 1 === this.segments.length;
    // `[=v]` takes the value itself, so any pattern will do; a new item's key needs a literal.
    if (!this.creating || (match.key === '' ? !isLast : match.literal === undefined)) return this.missed(list, index);
    const item =
      match.key === ''
        ? undefined
        : withChild({}, match.key, this.visitor.create!.itemKey(match.literal!, this.place(list.length, match.key)));
    const reached = this.reached;
    const extended = this.under(item === undefined ? list : [...list, item], [list.length], index + 1);
    return this.reached > reached ? extended : list;
  }

  private enter(stored: string, index: number): Value {
    const outer = this.inside;
    const decoded = this.visitor.base64 && !outer?.decoded ? textIn(fromBase64(stored)) : undefined;
    const text = decoded ?? stored;
    // Only a string that the path has named may become a document.
    const starts = this.creating && this.segments[index - 1]?.type === 'key';
    const embedded = this.open(
      text === '' && starts && String(this.path.at(-1)).endsWith('.json') ? '{}' : text,
      index,
    );
    if (!embedded) return stored;
    const { reached, creating, searched } = this;
    const depth = outer?.depth ?? this.path.length;
    const documents = [...embedded.documents];
    const walk = (position: number): void => {
      this.inside = {
        depth,
        json: embedded.isJson(position),
        decoded: decoded !== undefined || (outer?.decoded ?? false),
      };
      if (documents.length > 1) this.searched &&= new Set();
      const result = this.step(documents[position], index);
      if (result !== undefined) documents[position] = result;
    };
    const collections = [...documents.keys()].filter((position) => isCollection(documents[position]));
    // In a stream, a field is made only if no document has it, and then in the first.
    this.creating &&= documents.length < 2;
    collections.forEach(walk);
    this.creating = creating;
    if (
      creating &&
      this.reached === reached &&
      documents.length !== 1 &&
      (collections.length > 0 || (starts && documents.length === 0))
    ) {
      walk(collections[0] ?? 0);
    }
    [this.inside, this.searched] = [outer, searched];
    if (collections.length === 0 && this.reached === reached) return this.missed(stored, index);
    if (documents.every((document, position) => document === embedded.documents[position])) return stored;
    const changed = embedded.withDocuments(documents);
    return decoded === undefined ? changed : toBase64(changed);
  }

  private open(text: string, index: number): Embedded | undefined {
    try {
      return new Embedded(text);
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      const miss = { ...this.place(), segment: this.segments[index]!, value: text, unreadable: error };
      this.unreadable.push(miss);
      if (index >= this.missedAt) [this.missedAt, this.miss] = [index, miss];
      return undefined;
    }
  }
}

function isDeep(segment: Segment): boolean {
  return segment.type === 'deep';
}

function keysOf(holder: Collection): Iterable<Key> {
  return isList(holder) ? holder.keys() : Object.keys(holder);
}
