// Puts back what was undone only to get at the running config's own changes.
import { wordDifferences } from '../resource/text/differences.js';
import { isPlaceholder } from '../secrets/secret-fields.js';
import type { Secrets } from '../secrets/secrets.js';
import { equal, type Mapping } from '../yaml/value.js';
import type { ConfigHistory, Entry } from './annotation.js';
import { formatAddress, parseAddress, withoutNames, type EntryPath } from './entries/address.js';
import { changesBetween, type Change } from './entries/compare.js';
import { groupBy } from './entries/groups.js';
import { revealed, UNKNOWN_TEXT } from './entries/marks.js';
import { entriesFor, type NotedChange } from './entries/record.js';
import type { Undoing } from './undo/input.js';
import type { Located } from './undo/locate.js';
import { patched } from './undo/patch.js';
import { putBack } from './undo/put-back.js';
import { changesNothing, merged, patchesFor } from './undo/undo.js';

/** Another config's changes, made again on `before`. */
export interface Redoing {
  readonly undoing: Undoing;
  readonly before: Mapping;
  readonly after: Mapping;
  /** The running config has changed a field or line that this one changed too. */
  readonly overlaps: boolean;
}

/** `level` is the resource's. Another package's changes are merged by words, as it may not be rendered with this one. */
export function redo(undoings: readonly Undoing[], start: Mapping, level: number, secrets: Secrets): Redoing[] {
  let current = start;
  return undoings.map((undoing) => {
    const before = current;
    const { object, overlaps } = putBack(
      undoing.unchanged,
      undoing.changed,
      before,
      secrets,
      (undoing.config.up ?? 0) !== level,
    );
    current = object;
    return { undoing, before, after: object, overlaps };
  });
}

/** Gives the finding that a change repeats, by its path and the text that stands there. */
export function findingsByChange(findings: readonly Located[]): (change: Change) => Located | undefined {
  const keyOf = (address: EntryPath, text: unknown): string =>
    JSON.stringify([formatAddress(withoutNames(address)), text]);
  const known = new Map(
    findings.map((finding) => [keyOf(parseAddress(finding.entry.path)!, finding.text ?? finding.was), finding]),
  );
  return ({ address, was, now }) => known.get(keyOf(address, now ?? was));
}

/** Only its own config knows why a replaced text is no secret, as when its pattern spells it out. */
function keepReadable({ was, now }: Entry, secrets: Secrets): void {
  if (typeof was !== 'string' || typeof now !== 'string') return;
  const [old, text] = [revealed(was, 'was', []), revealed(now, 'now', [])] as [string, string];
  for (const { start, end } of wordDifferences(old, text)) {
    for (const replaced of old.slice(start, end).split(UNKNOWN_TEXT)) {
      if (replaced !== '' && !isPlaceholder(replaced)) secrets.addMarker(replaced);
    }
  }
}

/** The config's entries, with `was` as it now is. */
export function historyOf({ undoing, before, after }: Redoing, secrets: Secrets): ConfigHistory {
  const { config, findings, unchanged } = undoing;
  if (equal(before, unchanged)) return config;
  for (const { entry } of findings) keepReadable(entry, secrets);
  const findingOf = findingsByChange(findings);
  const followsByPath = new Map(
    Array.from(
      groupBy(config.fields, ({ path }) => path),
      ([path, entries]) => {
        const ids = [...new Set(entries.flatMap(({ follows = [] }) => follows))];
        return [path, ids.length > 0 ? ids : undefined];
      },
    ),
  );
  const changes = changesBetween(before, after).map((change): NotedChange => {
    const finding = findingOf(change);
    const { comment, style, now } = finding?.entry ?? {};
    // A reference that was merged with the earlier config's change says neither's text.
    const follows = finding ? finding.entry.follows : followsByPath.get(formatAddress(change.address));
    const awaitsItsConfig = finding?.state === 'edited' && merged(finding) === undefined;
    return { ...change, follows, comment, style, written: awaitsItsConfig ? now : undefined };
  });
  // These were not undone, and are for their own config to deal with.
  const left = findings
    .filter((finding) => finding.state === 'lost' || changesNothing(finding))
    .map(({ entry }) => entry);
  return { ...config, fields: [...entriesFor(changes, before, after, secrets), ...new Set(left)] };
}

/** `current`, with some of a config's own entries standing as if they had not been undone. */
export function withStanding(
  { changed, findings }: Undoing,
  kept: readonly Located[],
  current: Mapping,
  secrets: Secrets,
): ReturnType<typeof putBack> {
  const undone = (which: readonly Located[]): Mapping =>
    patched(
      changed,
      patchesFor(which, () => 'merge'),
    );
  const standing = new Set(kept);
  return putBack(undone(findings), undone(findings.filter((each) => !standing.has(each))), current, secrets);
}
