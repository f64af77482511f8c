// Finds what each of a config's entries is about, in a resource that may have been edited since.
import { equal, isList, textOf, type Mapping, type Value } from '../../yaml/value.js';
import type { Entry } from '../annotation.js';
import { ANY_ITEM, isNamed, parseAddress, withoutNames, type EntryPath } from '../entries/address.js';
import { linesOf } from '../entries/lines.js';
import { hasMarks, hasTouchingMarks, matchValue, revealed } from '../entries/marks.js';
import {
  checkByteOf,
  isAboutLines,
  isRemoval,
  isRemovedItem,
  keyOfSpot,
  reading,
  sideOf,
  SpotFinder,
  startOf,
  twinsIn,
  type Spot,
} from '../entries/spots.js';
import { cutsWord, hiddenAround, hiddenIfOneResized } from './edited-marks.js';
import { mergeWords } from './merge-words.js';

/**
 * `intact` says `now`, and `undone` says `was`. A `lost` one is somewhere, but nothing says where. `was` and `now` have
 * the texts that their marks stand for, as far as those still stand.
 */
export interface Located {
  readonly entry: Entry;
  readonly state: 'intact' | 'undone' | 'edited' | 'gone' | 'lost';
  readonly spot?: Spot;
  readonly text?: Value;
  readonly was?: Value;
  readonly now?: Value;
  readonly hidden: readonly string[];
  /** Of an edit somewhere in secret text: what the original may now be. `was` then has none of that text. */
  readonly possibleOriginals?: readonly Value[];
  /** Of a lost one: the places that say `now`, though there are more or fewer than there were. */
  readonly candidates?: readonly Located[];
}

export function locate(entries: readonly Entry[], object: Mapping): Located[] {
  return new Search(entries, object).findAll();
}

class Search {
  private readonly finder: SpotFinder;
  /** The places that entries are known to be about. */
  private readonly claimed = new Set<string>();
  /** The places on the entries' own paths. */
  private named: ReadonlySet<string> | undefined;

  constructor(
    private readonly entries: readonly Entry[],
    object: Mapping,
  ) {
    this.finder = new SpotFinder(object);
  }

  findAll(): Located[] {
    const { entries } = this;
    const renamedKeys = new Set(entries.flatMap(({ of, path }) => (of === 'key' ? path : [])));
    const intact = entries.map((entry) => {
      // Another key has been renamed to the one that was removed.
      if (isRemoval(entry) && !entry.of && renamedKeys.has(entry.path)) {
        return this.finder.reach(parseAddress(entry.path)!).map(({ path }) => ({ path, value: undefined }));
      }
      const count = entry.count ?? 1;
      const spots = this.finder.spotsOf(entry, parseAddress(entry.path)!).saying(entry, count);
      return spots.length === count ? meant(entry, spots) : undefined;
    });
    if (intact.includes(undefined) || entries.some(({ beside }) => beside !== undefined)) {
      for (const [index, spots] of intact.entries()) {
        if (entries[index]!.now !== undefined) for (const spot of spots ?? []) this.claimed.add(keyOfSpot(spot));
      }
    }
    return entries.flatMap((entry, index) => {
      if (intact[index] && this.twinsHaveMoved(entry)) return lostAmong(entry, intact[index]);
      return intact[index]?.map((spot) => findingAt(entry, spot, true)) ?? this.findChanged(entry);
    });
  }

  private twinsHaveMoved(entry: Entry): boolean {
    if (entry.beside === undefined) return false;
    const twins = this.unclaimed(this.finder.spotsOf(entry, parseAddress(entry.path)!).saying(entry));
    return checkByteOf(twins) !== entry.beside;
  }

  private findChanged(entry: Entry): Located[] {
    const address = parseAddress(entry.path)!;
    const way = isRemovedItem(entry) ? address.slice(0, -1) : address;
    const names = way.slice(0, way.findLastIndex(isNamed) + 1);
    if (this.finder.reach(names).length === 0) return this.findRenamed(entry, address);
    const { count = 1, among } = entry;
    const spots = this.finder.spotsOf(entry, address);
    const saying = spots.saying(entry, count);
    const isOneField = !isAboutLines(entry) && !address.includes(ANY_ITEM);
    const present = isRemoval(entry) ? spots.all : spots.beginningWith('');
    if (entry.of === 'key') {
      return [without(entry, saying.length > 0 ? 'lost' : this.hasOldKey(entry, address) ? 'undone' : 'gone')];
    }
    if (present.length === 0) return [without(entry, 'gone')];
    if (isOneField || isRemoval(entry)) {
      return present.length === count
        ? meant(entry, present).map((spot) => findingAt(entry, spot))
        : [without(entry, 'lost')];
    }
    const start = startOf(entry);
    const isKnownByStart = start !== '' || (entry.was !== undefined && present.length >= (among ?? 0));
    const alike = this.unclaimed(isKnownByStart ? spots.beginningWith(start) : saying);
    const hasNewTwin = saying.length > count;
    if (alike.length === count && !hasNewTwin) return meant(entry, alike).map((spot) => findingAt(entry, spot));
    const was = sideOf(entry, 'was');
    if (saying.length === 0 && was !== undefined && spots.withText(was).length > 0) return [without(entry, 'undone')];
    const isGone = alike.length === 0 && saying.length === 0 && !isAboutLines(entry);
    return [isGone ? without(entry, 'gone') : lostAmong(entry, this.unclaimed(saying))];
  }

  /** No item has the name any more. It was renamed if its text is where no text of the kind was before. */
  private findRenamed(entry: Entry, address: EntryPath): Located[] {
    const { count = 1, others = 0 } = entry;
    const spots = this.unclaimed(this.finder.spotsOf(entry, withoutNames(address)).saying(entry));
    if (others === 0 && spots.length === count) return meant(entry, spots).map((spot) => findingAt(entry, spot, true));
    const mayBeRenamed = spots.length === others + count || (others === 0 && spots.length > count);
    if (mayBeRenamed) return [lostAmong(entry, spots)];
    return [without(entry, this.mayBeRenamedAndEdited(entry, address) ? 'lost' : 'gone')];
  }

  /** Whether the written words stand, beside an edit, in an item that no entry names. */
  private mayBeRenamedAndEdited(entry: Entry, address: EntryPath): boolean {
    const { was, now } = entry;
    if (typeof was !== 'string' || typeof now !== 'string' || entry.of) return false;
    const spotsAt = (each: Entry, path: EntryPath): readonly Spot[] =>
      this.finder.spotsOf(each, path).beginningWith('');
    this.named ??= new Set(
      [...new Map(this.entries.map((each) => [each.path, each])).values()].flatMap((each) =>
        spotsAt(each, parseAddress(each.path)!).map(keyOfSpot),
      ),
    );
    return spotsAt(entry, withoutNames(address)).some(
      (spot) =>
        spot.value !== now &&
        !this.named!.has(keyOfSpot(spot)) &&
        mergeWords(was, now, textOf(spot.value)) !== undefined,
    );
  }

  private hasOldKey({ was }: Entry, address: EntryPath): boolean {
    return this.finder.reach(address.with(-1, was as string)).some(({ value }) => value !== undefined);
  }

  private unclaimed(spots: readonly Spot[]): Spot[] {
    return spots.filter((spot) => !this.claimed.has(keyOfSpot(spot)));
  }
}

function meant({ which }: Entry, spots: readonly Spot[]): readonly Spot[] {
  return which ? which.map((index) => spots[index]!) : spots;
}

function without(entry: Entry, state: Located['state']): Located {
  return { entry, state, hidden: [] };
}

function lostAmong(entry: Entry, spots: readonly Spot[]): Located {
  return { ...without(entry, 'lost'), candidates: spots.map((spot) => findingAt(entry, spot, true)) };
}

function findingAt(entry: Entry, spot: Spot, isIntact = false): Located {
  const [was, now] = [sideOf(entry, 'was'), sideOf(entry, 'now')];
  const finding = (state: Located['state'], text: Value | undefined, hidden: readonly string[] = []): Located => ({
    entry,
    state,
    spot,
    text,
    hidden,
    was: was === undefined ? was : revealed(was, 'was', hidden),
    now: now === undefined ? now : revealed(now, 'now', hidden),
  });
  if (isRemoval(entry)) return finding(...stateOfRemoval(entry, spot));
  const read = now === undefined ? undefined : reading(spot, now);
  if (read || isIntact) return finding('intact', read?.text, read?.hidden);
  const text = spot.line ? editedLines(now as string, spot) : spot.value;
  if (text === undefined) return without(entry, 'lost');
  if (hasTouchingMarks(now)) {
    const readings = was === undefined ? [] : hiddenIfOneResized(now, textOf(text));
    const possibleOriginals = readings
      .filter((hidden) => !cutsWord(now, hidden))
      .map((hidden) => revealed(was!, 'was', hidden));
    const isUndone = possibleOriginals.includes(text);
    return { ...finding(isUndone ? 'undone' : 'edited', text), possibleOriginals };
  }
  const edited = finding('edited', text, typeof now === 'string' ? hiddenAround(now, textOf(text)) : []);
  const saysWas =
    equal(edited.was, text) || (spot.line !== undefined && was !== undefined && !hasMarks(was) && reading(spot, was));
  return saysWas ? { ...edited, state: 'undone' } : edited;
}

/** As many lines as were written, if they are known to be those: they end alike, or only the last differs. */
function editedLines(now: string, { line }: Spot): string | undefined {
  const written = now.match(line!.all[line!.index]!.endsWith(',') ? /[^,\n]*[,\n]/g : /[^\n]*\n/g) ?? [now];
  const standing = line!.all.slice(line!.index, line!.index + written.length);
  const isSame = written.map((text, index) => matchValue(text, standing[index]) !== undefined);
  return isSame.at(-1) || !isSame.slice(0, -1).includes(false) ? standing.join('') : undefined;
}

function stateOfRemoval(entry: Entry, { value }: Spot): [Located['state'], Value | undefined] {
  const was = sideOf(entry, 'was')!;
  const last = parseAddress(entry.path)!.at(-1)!;
  if (isAboutLines(entry)) {
    const lines = linesOf(value as string);
    if (lines.length === entry.among) return ['intact', undefined];
    return [twinsIn(entry, value!) > (entry.twins ?? 0) ? 'undone' : 'edited', undefined];
  }
  if (typeof last === 'string') {
    return [value === undefined ? 'intact' : equal(was, value) ? 'undone' : 'edited', value];
  }
  const isBack = isList(value) && twinsIn(entry, value) > (entry.twins ?? 0);
  return [isBack ? 'undone' : 'intact', undefined];
}
