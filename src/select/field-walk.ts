// The one engine behind field paths. It finds the fields that a path reaches, and changes nothing.
import { podPaths } from '../kubernetes/pods.js';
import { YamlError } from '../yaml/error.js';
import {
  child,
  getIn,
  isCollection,
  isList,
  isScalar,
  setIn,
  type Key,
  type Mapping,
  type Value,
} from '../yaml/value.js';
import { idOf } from '../resource/id.js';
import { isListPosition, type FieldPath, type Match, type Segment } from '../resource/paths/field-path.js';
import type { Found, Miss, WalkOptions } from './found.js';
import { fieldsNamed, keysFrom } from './key-value-path.js';
import { matchedKeys, matchingPositions } from './list-match.js';
import { closed, closedDeeply, isString, OpenString, type DraftValue } from '../resource/paths/open-string.js';
import { DECODED, formatAt, isOpening, placeAt, routeKey, type Opening, type Place } from '../resource/paths/place.js';

type Collection = Mapping | readonly Value[];

const NO_NEEDS: Found['needs'] = [];

export class FieldWalk {
  /** Behind `**`, inner fields come first. */
  readonly found: Found[] = [];
  /** Strings that the path goes into, and that cannot be read. */
  readonly unreadable: Miss[] = [];
  /** The path starts with `$pod`, and the resource has none. */
  readonly hasNoPod: boolean = false;
  private furthest: (Omit<Miss, 'value'> & { readonly value: DraftValue | undefined }) | undefined;
  private missedAt = -1;
  private readonly route: (Key | Opening)[] = [];
  private needs = NO_NEEDS;
  private segments: readonly Segment[];
  /** With more than one `**`, there can be many ways to one field. */
  private readonly searched: Set<string> | undefined;
  private creating: boolean;

  constructor(
    root: Value,
    { segments }: FieldPath,
    private readonly options: WalkOptions,
  ) {
    this.segments = segments;
    this.creating = options.create !== undefined;
    if (segments.findIndex(isDeep) !== segments.findLastIndex(isDeep)) this.searched = new Set();
    if (segments[0]?.type === 'pod') {
      const pods = podPaths({
        id: idOf(root),
        get object() {
          return closedDeeply(root);
        },
      });
      this.hasNoPod = pods.length === 0;
      if (this.hasNoPod) this.missed(root, 0);
      for (const pod of pods) {
        this.segments = [...pod.map((key): Segment => ({ type: 'key', key: String(key) })), ...segments.slice(1)];
        this.step(root, 0);
      }
    } else this.step(root, 0);
  }

  /** The miss furthest along the path. */
  get miss(): Miss | undefined {
    return this.furthest && { ...this.furthest, value: closed(this.furthest.value) };
  }

  /** That of the properties, INI or .env text that the walk is in. */
  private get format(): Opening['format'] {
    return this.route.findLast(isOpening)?.format;
  }

  private place(...more: Key[]): Place {
    return placeAt([...this.route, ...more]);
  }

  private missed(value: DraftValue | undefined, index: number, segment = this.segments[index]!): void {
    if (index > this.missedAt) {
      [this.missedAt, this.furthest] = [index, { ...this.place(), segment, value }];
    }
  }

  private step(value: DraftValue | undefined, index: number): void {
    const segment = this.segments[index];
    if (!segment) this.found.push({ place: this.place(), needs: this.needs });
    else if (isString(value)) {
      // `**` searches only a string that the path has named.
      if (this.format || (isDeep(segment) && this.segments[index - 1]?.type === 'each')) this.missed(value, index);
      else this.enter(value, index);
    } else if (isCollection(value)) this.within(value, segment, index);
    else if (isScalar(value) || !this.creating || segment.type === 'each') this.missed(value, index);
    else this.made(this.options.create!.container(this.place(), segment), index);
  }

  /** Goes on as if `value` stood here. */
  private made(value: Value, index: number): void {
    const { needs } = this;
    this.needs = [...needs, { place: this.place(), value }];
    this.step(value, index);
    this.needs = needs;
  }

  private within(holder: Collection, segment: Segment, index: number): void {
    if (segment.type === 'deep') return this.atAnyDepth(holder, index);
    if (segment.type === 'each') {
      const keys = keysOf(holder);
      return keys.length > 0 ? keys.forEach((key) => this.under(holder, key, index + 1)) : this.missed(holder, index);
    }
    if (segment.type === 'match') {
      return isList(holder) ? this.matching(holder, segment, index) : this.missed(holder, index);
    }
    if (segment.type === 'pod') return this.missed(holder, index);
    if (!isList(holder)) {
      if (this.format) return this.inKeyValues(holder, index);
      if (segment.whole && Object.hasOwn(holder, segment.whole[0])) {
        return this.under(holder, segment.whole[0], index + segment.whole[1]);
      }
      return this.creating || Object.hasOwn(holder, segment.key)
        ? this.under(holder, segment.key, index + 1)
        : this.missed(holder, index);
    }
    const position =
      segment.key === '-' ? Math.max(holder.length - 1, 0) : /^\d+$/.test(segment.key) ? Number(segment.key) : Infinity;
    return position < holder.length + (this.creating ? 1 : 0)
      ? this.under(holder, position, index + 1)
      : this.missed(holder, index);
  }

  private inKeyValues(holder: Mapping, index: number): void {
    const { keys, next } = keysFrom(this.segments, index);
    const paths = fieldsNamed(holder, keys, this.format === 'ini' && isOpening(this.route.at(-1))).filter(
      (path) => getIn(holder, path) !== undefined || (this.creating && next === this.segments.length),
    );
    if (paths.length === 0) this.missed(holder, index, { type: 'key', key: keys.join('.') });
    for (const [first, inner] of paths) {
      if (inner === undefined) this.under(holder, first!, next);
      else this.inSection(child(holder, first!) as Mapping | undefined, first!, inner, next);
    }
  }

  private inSection(section: Mapping | undefined, name: string, key: string, index: number): void {
    const { needs } = this;
    this.route.push(name);
    if (!section) this.needs = [...needs, { place: this.place(), value: {} }];
    this.under(section ?? {}, key, index);
    this.needs = needs;
    this.route.pop();
  }

  private under(holder: Collection, key: Key, index: number): void {
    this.route.push(key);
    this.step(child(holder, key), index);
    this.route.pop();
  }

  private atAnyDepth(holder: Collection, index: number): void {
    const visit = this.searched && `${index} ${routeKey(this.route)}`;
    if (visit && this.searched!.has(visit)) return;
    if (visit) this.searched!.add(visit);
    for (const key of keysOf(holder)) {
      const inner = (holder as Record<Key, DraftValue>)[key];
      if (!isString(inner) && isCollection(inner)) this.under(holder, key, index);
    }
    this.within(holder, this.segments[index + 1]!, index + 1);
  }

  private matching(list: readonly Value[], match: Match, index: number): void {
    const positions = matchingPositions(list, match, this.options.reading ?? false);
    if (positions.length > 0) return positions.forEach((position) => this.under(list, position, index + 1));
    const isLast = index + 1 === this.segments.length;
    // `[=v]` takes the value itself, so any pattern will do; a new item's key needs a literal.
    if (!this.creating || (match.key === '' ? !isLast : match.literal === undefined)) return this.missed(list, index);
    if (match.key === '') return this.under(list, list.length, index + 1);
    const keys = matchedKeys(list, match);
    if (keys.slice(1).some(isListPosition)) return this.missed(list, index);
    const key = this.options.create!.itemKey(match.literal!, this.place(list.length, ...keys));
    this.route.push(list.length);
    this.made(setIn({}, keys, key), index + 1);
    this.route.pop();
  }

  private enter(stored: string | OpenString, index: number): void {
    const decodes = this.options.base64 && !this.route.includes(DECODED);
    const text = decodes ? (OpenString.decoded(stored)?.parts[0] as string | OpenString | undefined) : undefined;
    const count = this.found.length;
    if (text !== undefined) this.route.push(DECODED);
    const hasFields = this.inDocuments(text ?? stored, index);
    if (text !== undefined) this.route.pop();
    if (!hasFields && this.found.length === count) this.missed(stored, index);
  }

  /** False if the text holds no map or list. */
  private inDocuments(text: string | OpenString, index: number): boolean {
    const { creating, found } = this;
    // Only a string that the path has named may become a document.
    const starts = creating && this.segments[index - 1]?.type === 'key';
    if (text === '' && starts && String(this.place().path.at(-1)).endsWith('.json')) {
      this.made('{}', index);
      return true;
    }
    const open = this.open(text, index);
    if (!open) return true;
    const { parts } = open;
    const count = found.length;
    const walk = (position: number): void => {
      this.route.push(open.stepTo(position));
      this.step(parts[position], index);
      this.route.pop();
    };
    const collections = [...parts.keys()].filter((position) => isCollection(parts[position] as Value));
    // In a stream, a field is made only if no document has it, and then in the first.
    this.creating &&= parts.length < 2;
    collections.forEach(walk);
    this.creating = creating;
    if (
      creating &&
      found.length === count &&
      parts.length !== 1 &&
      (collections.length > 0 || (starts && parts.length === 0))
    ) {
      walk(collections[0] ?? 0);
    }
    return collections.length > 0;
  }

  private open(text: string | OpenString, index: number): OpenString | undefined {
    try {
      return OpenString.documents(text, formatAt(this.place()));
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      const miss = { ...this.place(), segment: this.segments[index]!, value: closed(text), unreadable: error };
      this.unreadable.push(miss);
      if (index >= this.missedAt) [this.missedAt, this.furthest] = [index, miss];
      return undefined;
    }
  }
}

function isDeep(segment: Segment): boolean {
  return segment.type === 'deep';
}

function keysOf(holder: Collection): Key[] {
  return isList(holder) ? [...holder.keys()] : Object.keys(holder);
}
