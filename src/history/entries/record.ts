// Turns changes into entries.
import { noteOldValue, secrecyAt, secretInOld, type Secrecy } from '../../secrets/changes.js';
import type { Secrets } from '../../secrets/secrets.js';
import { child, getIn, isList, type Mapping, type Path, type Value } from '../../yaml/value.js';
import type { Entry } from '../annotation.js';
import { ANY_ITEM, formatAddress, isNamed, withoutNames } from './address.js';
import type { Change } from './compare.js';
import { concealed, isOfId, secrecyOf } from './conceal.js';
import { groupBy } from './groups.js';
import { decoded, linesOf } from './lines.js';
import { hasMarks, someText, withLineCounts } from './marks.js';
import {
  checkByteOf,
  isAboutLines,
  isRemoval,
  keyOf,
  keyOfSpot,
  SpotFinder,
  startOf,
  twinsIn,
  type Spot,
} from './spots.js';

/** A change, with what only its maker knows of it. */
export interface NotedChange extends Change, Pick<Entry, 'follows' | 'comment' | 'style'> {
  /** Overrides what its place says. */
  readonly secrecy?: Secrecy['kind'];
  /** The text was edited by hand, and the config that wrote this has yet to see that. */
  readonly written?: Entry['now'];
}

type Writable<T> = { -readonly [K in keyof T]: T[K] };

function entryOf(change: NotedChange, before: Mapping, after: Mapping, secrets: Secrets): Writable<Entry> {
  const { address, encoding, at, follows, style } = change;
  const place = secrecyOf(change, before, after);
  // A reference holds names, and a run needs the old ones back.
  const kind =
    place.kind === 'secret' ? place.kind : (change.secrecy ?? (follows && !change.of ? 'public' : place.kind));
  let { was, now } = concealed(change, { path: place.path, kind }, secrets, follows);
  if (change.of === 'lines' && hasMarks(now)) now = withLineCounts(now as string, change.now as string);
  let of: Entry['of'] = change.of === 'lines' ? 'part' : change.of;
  if (of === 'part' && [was, now].every((side) => side === undefined || (side as string).endsWith('\n'))) {
    [of, was, now] = ['line', (was as string | undefined)?.slice(0, -1), (now as string | undefined)?.slice(0, -1)];
  }
  // The comment on a secret may hold the one before it.
  const comment = change.comment && !hasMarks(was) && !secrets.holds(change.comment) ? change.comment : undefined;
  return { path: formatAddress(address), encoding, of, follows, at, comment, style, was, now };
}

/** Call this for all resources before any gets its entries, so that each hides the same texts. */
export function noteOldValues(
  changes: readonly NotedChange[],
  before: Mapping,
  after: Mapping,
  secrets: Secrets,
): void {
  for (const change of changes) {
    if (change.was === undefined || change.of === 'key' || change.follows || isOfId(change)) continue;
    noteOldValue(change.was, secrecyOf(change, before, after), secrets);
  }
}

/** In the order of their paths, and within a text or list in that of the changes. */
export function entriesFor(
  changes: readonly NotedChange[],
  before: Mapping,
  after: Mapping,
  secrets: Secrets,
): Entry[] {
  const drafts = changes.map((change) => ({ change, entry: entryOf(change, before, after, secrets) }));
  /** Nothing else on its path could be taken for it. */
  const isPlain = ({ path, of, now }: Change): boolean =>
    of !== 'lines' && (now === undefined ? path.every((key) => typeof key === 'string') : passesNoChoice(after, path));
  const groups = groupBy(drafts, (draft) => (isPlain(draft.change) ? draft : JSON.stringify(draft.entry)));
  let counter: Counter | undefined;
  return Array.from(groups.values(), (group) => {
    const { entry, change } = group[0]!;
    if (!isPlain(change)) {
      (counter ??= new Counter(after, changes, secrets)).count(
        entry,
        group.map((each) => each.change),
      );
    }
    if (change.written !== undefined) entry.now = change.written;
    return entry;
  }).sort((a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : 0));
}

function passesNoChoice(object: Mapping, path: Path): boolean {
  let holder: Value | undefined = object;
  for (const key of path) {
    if (isList(holder) && holder.length > 1) return false;
    holder = child(holder, key);
  }
  return true;
}

/** Where a change is found again. A removed item or line is found by its list or text. */
function keyOfChange({ path, offset, of, now }: Change): string {
  if (now !== undefined) return keyOf(path, offset);
  return keyOf(of === undefined && typeof path.at(-1) === 'number' ? path.slice(0, -1) : path);
}

/** Gives an entry what tells its places from others that say the same. */
class Counter {
  private readonly finder: SpotFinder;
  private readonly changed: ReadonlySet<string>;
  /** By the path without names, and `now`: the places that say so and have no entry. */
  private readonly unchanged = new Map<string, Set<string>>();

  constructor(
    private readonly after: Mapping,
    changes: readonly Change[],
    private readonly secrets: Secrets,
  ) {
    this.finder = new SpotFinder(after);
    this.changed = new Set(changes.map(keyOfChange));
  }

  count(entry: Writable<Entry>, changes: readonly Change[]): void {
    const { address, path } = changes[0]!;
    const spots = this.finder.spotsOf(entry, address);
    const saying = spots.saying(entry).map(keyOfSpot);
    if (saying.length > 1) entry.count = saying.length;
    if (saying.length > changes.length) {
      const meant = new Set(changes.map(keyOfChange));
      entry.which = saying.flatMap((key, index) => (meant.has(key) ? index : []));
      const twins = hasMarks(entry.now) ? spots.saying(entry).filter((spot) => !this.changed.has(keyOfSpot(spot))) : [];
      if (twins.length > 0 && !twins.some((spot) => this.isSecret(spot))) entry.beside = checkByteOf(twins);
    }
    if (address.some(isNamed)) {
      const unchanged = this.unchangedLike(entry, changes[0]!);
      entry.others = unchanged.size - saying.filter((key) => unchanged.has(key)).length || undefined;
    }
    if (isRemoval(entry) && (entry.of || typeof path.at(-1) === 'number')) {
      const stored = getIn(this.after, entry.of ? path : path.slice(0, -1))!;
      const holder = (entry.encoding && decoded(stored)) ?? stored;
      entry.twins = twinsIn(entry, holder) || undefined;
      if (entry.of) entry.among = linesOf(holder as string).length;
    } else if (
      entry.was !== undefined &&
      entry.now !== undefined &&
      !isAboutLines(entry) &&
      address.includes(ANY_ITEM)
    ) {
      const { length } = spots.beginningWith('');
      if (length > 1 && startOf(entry) === '') entry.among = length;
    }
  }

  private isSecret({ path, value }: Spot): boolean {
    const secrecy = secrecyAt(this.after, path);
    return secrecy.kind === 'secret' || someText(value, (text) => secretInOld(text, secrecy, this.secrets).length > 0);
  }

  private unchangedLike(entry: Entry, { address }: Change): Set<string> {
    const anyName = withoutNames(address);
    const key = JSON.stringify([formatAddress(anyName), entry.of, entry.encoding, entry.now]);
    if (!this.unchanged.has(key)) {
      const saying = this.finder.spotsOf(entry, anyName).saying(entry).map(keyOfSpot);
      this.unchanged.set(key, new Set(saying.filter((each) => !this.changed.has(each))));
    }
    return this.unchanged.get(key)!;
  }
}
