// The places of a resource that an entry may be about.
import { offsetsOf, wordDifferences } from '../../resource/text/differences.js';
import {
  child,
  equal,
  isList,
  isMapping,
  isScalar,
  textOf,
  type Mapping,
  type Path,
  type Value,
} from '../../yaml/value.js';
import type { Entry } from '../annotation.js';
import { ANY_ITEM, formatAddress, isNamed, itemsNamed, parseAddress, type EntryPath } from './address.js';
import { isEmptyCollection } from './compare.js';
import { decoded, linesOf } from './lines.js';
import { hasMarks, hasSameLineCount, hasUnknown, lengthOf, literalStart, matchText, matchValue } from './marks.js';
import { groupBy } from './groups.js';

/** A field, an item or a line. For the removal of an item or a line, it is the list or the text. */
export interface Spot {
  readonly path: Path;
  /** Decoded, if the entry is. Undefined for a key that is absent. */
  readonly value: Value | undefined;
  /** Of a line: its text's lines, and where it stands among them. */
  readonly line?: { readonly all: readonly string[]; readonly index: number; readonly offset: number };
}

export function isAboutLines({ of }: Entry): boolean {
  return of === 'line' || of === 'part';
}

export function isRemoval({ of, now }: Entry): boolean {
  return now === undefined && of !== 'key';
}

export function isRemovedItem(entry: Entry): boolean {
  return isRemoval(entry) && !entry.of && typeof parseAddress(entry.path)!.at(-1) === 'object';
}

/** `was` or `now`, with the line break that `of: line` leaves out. */
export function sideOf(entry: Entry, side: 'was' | 'now'): Value | undefined {
  const value = entry[side];
  return entry.of === 'line' && value !== undefined ? `${value as string}\n` : value;
}

/** The same for the same place of one resource. */
export function keyOf(path: Path, offset?: number): string {
  return `${path.join('\0')}\0${offset ?? ''}`;
}

/** What stands at a spot that says `stored`, and what its marks stand for. */
export function reading({ value, line }: Spot, stored: Value): { text: Value; hidden: string[] } | undefined {
  if (!line) {
    const hidden = matchValue(stored, value);
    return hidden && { text: value!, hidden };
  }
  let text = '';
  const length = lengthOf(stored as string);
  for (let index = line.index; index < line.all.length && text.length < length; index++) text += line.all[index];
  const match = matchText(stored as string, text, 0);
  const isWhole = match?.end === text.length && (match.hidden.length === 0 || hasSameLineCount(stored as string, text));
  return isWhole ? { text, hidden: match.hidden } : undefined;
}

/** Up to this many spots are tried one by one. */
const FEW = 8;

/** What an index files a value under. */
function labelOf(value: Value | undefined): string {
  return textOf(isMapping(value) ? child(value, 'name') : value);
}

/** The spots of one address, with indexes that keep thousands of entries in one text or list linear. */
export class Spots {
  /** By how many characters of each spot's text they go by; 0 is for all of it. */
  private readonly indexes = new Map<number, Map<string, Spot[]>>();
  private present: Spot[] | undefined;
  private withUnknown: Spot[] | undefined;

  constructor(
    readonly all: readonly Spot[],
    private readonly areRemovedKeys: boolean,
  ) {}

  /** Those that are as the entry left them. `count` is how many there were. */
  saying(entry: Entry, count?: number): readonly Spot[] {
    const now = sideOf(entry, 'now');
    if (now === undefined) return this.all.filter(({ value }) => (value === undefined) === this.areRemovedKeys);
    if (isMadeCollection(entry)) {
      return this.all.filter(({ value }) => (isList(now) ? isList(value) : isMapping(value)));
    }
    const found = this.withText(now);
    if (count === undefined || found.length >= count) return found;
    // A later config has put a secret there, so what this one wrote is not known.
    const unknown = (this.withUnknown ??= this.all.filter(({ value }) => hasUnknown(value)));
    const more = new Set([...found, ...unknown.filter((spot) => reading(spot, now))]);
    return more.size === found.length ? found : this.all.filter((spot) => more.has(spot));
  }

  withText(stored: Value): Spot[] {
    return this.candidates(stored).filter((spot) => reading(spot, stored));
  }

  beginningWith(start: string): readonly Spot[] {
    if (start !== '') return this.lookUp(start, start.length);
    return (this.present ??= this.all.filter(({ value }) => value !== undefined));
  }

  private candidates(stored: Value): readonly Spot[] {
    const label = labelOf(stored);
    if (this.all.length <= FEW) return this.all;
    const start = literalStart(label);
    if (!this.all[0]!.line) return hasMarks(label) ? this.beginningWith(start) : this.lookUp(start, 0);
    // The first line ends at a line break or, if it is part of a long one, at a comma.
    const [line, part] = [/^[^\n]*\n/.exec(start)?.[0], /^[^\n,]*,/.exec(start)?.[0]];
    const whole = line === undefined && hasMarks(label) ? this.beginningWith(start) : this.lookUp(line ?? '', 0);
    const cut = part === undefined ? [] : this.lookUp(part, 0);
    if (cut.length === 0 || whole.length === 0) return cut.length === 0 ? whole : cut;
    const both = new Set([...whole, ...cut]);
    return this.all.filter((spot) => both.has(spot));
  }

  private lookUp(text: string, length: number): readonly Spot[] {
    if (!this.indexes.has(length)) {
      this.indexes.set(
        length,
        groupBy(this.all, ({ value }) => labelOf(value).slice(0, length || undefined)),
      );
    }
    return this.indexes.get(length)!.get(text) ?? [];
  }
}

/** An entry for a map or list that the run made. It stands for as long as the field is one. */
export function isMadeCollection({ path, was, now }: Entry): boolean {
  return (was ?? null) === null && isEmptyCollection(now) && typeof parseAddress(path)!.at(-1) === 'string';
}

/** Finds the spots of one version of a resource. */
export class SpotFinder {
  private readonly known = new Map<string, Spots>();

  constructor(private readonly object: Mapping) {}

  /** `address` is the entry's own, or that without its names. */
  spotsOf(entry: Entry, address: EntryPath): Spots {
    const ofLines = isAboutLines(entry) && !isRemoval(entry);
    const ofLists = isRemovedItem(entry);
    const ofKeys = isRemoval(entry) && !entry.of && !ofLists;
    const steps = ofLists ? address.slice(0, -1) : address;
    const key = `${ofLines} ${ofLists} ${ofKeys} ${entry.encoding} ${address === parseAddress(entry.path) ? entry.path : formatAddress(address)}`;
    if (!this.known.has(key)) {
      let spots = this.reach(steps);
      if (entry.encoding) spots = spots.map(({ path, value }) => ({ path, value: decoded(value) ?? value }));
      if (ofLists) spots = spots.filter(({ value }) => isList(value));
      if (isAboutLines(entry)) spots = spots.filter(({ value }) => typeof value === 'string');
      this.known.set(key, new Spots(ofLines ? spots.flatMap(linesIn) : spots, ofKeys));
    }
    return this.known.get(key)!;
  }

  /** A last key that is absent counts, if its map is there. */
  reach(address: EntryPath): Spot[] {
    let spots: Spot[] = [{ path: [], value: this.object }];
    for (const step of address) {
      const next: Spot[] = [];
      for (const { path, value } of spots) {
        if (typeof step === 'string') {
          if (isMapping(value)) next.push({ path: path.concat(step), value: child(value, step) });
        } else if (isList(value)) {
          for (const position of step === ANY_ITEM ? value.keys() : itemsNamed(value, step)) {
            next.push({ path: path.concat(position), value: value[position] });
          }
        }
      }
      spots = next;
    }
    return spots;
  }
}

function linesIn({ path, value }: Spot): Spot[] {
  const all = linesOf(value as string);
  const offsets = offsetsOf(all);
  return all.map((text, index) => ({ path, value: text, line: { all, index, offset: offsets[index]! } }));
}

export function keyOfSpot({ path, line }: Spot): string {
  return keyOf(path, line?.offset);
}

/** How a line or item that was edited is known: by its text up to the first written word. Empty if that is none. */
export function startOf(entry: Entry): string {
  if (!isScalar(entry.now)) return '';
  const [was, now] = [literalStart(textOf(entry.was)), literalStart(textOf(entry.now))];
  if (entry.was === undefined) return /^[^=:\n]*[=:]/.exec(now)?.[0] ?? '';
  return /^[^\n]*/.exec(now.slice(0, wordDifferences(was, now)[0]?.newStart))![0];
}

/** How many of a list's items, or of a text's lines, are like the one that the entry removed. */
export function twinsIn(entry: Entry, holder: Value): number {
  const was = sideOf(entry, 'was')!;
  if (!isList(holder)) {
    return `\n${holder as string}\n`.split(entry.of === 'line' ? `\n${was as string}` : (was as string)).length - 1;
  }
  const last = parseAddress(entry.path)!.at(-1)!;
  return typeof last === 'object' && isNamed(last)
    ? itemsNamed(holder, last).length
    : holder.filter((item) => equal(item, was)).length;
}

/** Of the texts at these spots, which must not be secret. */
export function checkByteOf(spots: readonly Spot[]): number {
  const { createHash } = require('node:crypto') as typeof import('node:crypto');
  return createHash('sha256')
    .update(JSON.stringify(spots.map(({ value }) => value)))
    .digest()[0]!;
}
