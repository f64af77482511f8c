// The records that a resource gets from this config's writes.
import type { Target } from '../../edit/journal.js';
import { Draft } from '../../resource/draft.js';
import type { WriteRecord } from '../../history/write-record.js';
import { isPlaceholder, isSecretField } from '../../secrets/secret-fields.js';
import type { Secrets } from '../../secrets/secrets.js';
import { placeAt, type Route } from '../../resource/paths/place.js';
import type { Resource } from '../../resource/resource.js';
import { isNameOrNamespace } from './address.js';
import { describeEdit, type Description, type Discretion } from './describe.js';
import type { OwnRecord } from './undone-writes.js';
import { digestOfTarget, type FieldWrite, type ResourceEdits } from './write-log.js';

/** A `brief` record does without an old value that is long. */
export type Detail = 'brief' | 'full';

const LONGEST_BRIEF = 256;
/** More, such as every description of a CRD, count as one long value. */
const MOST_BRIEF_REMOVALS = 32;
/** `FILL_IN`, or a word between signs, such as `<password>` and `__token__`. */
const MARKED_OFF = /^(?:[A-Z_-]+|[^a-zA-Z\d]+[\w .-]+[^a-zA-Z\d]+)$/;

function discretionFor({ target }: FieldWrite, detail: Detail, draft: Draft, secrets: Secrets): Discretion {
  const spelt = target.identity().replaceAll('\\', '');
  const isInSecret = (route: Route): boolean => isSecretField(draft.root, placeAt(route).path);
  return {
    longest: detail === 'full' ? Infinity : LONGEST_BRIEF,
    // What a pattern spells out in a Secret may be its last password, and a stand-in serves as well.
    isLiteral: (text, pieceOf) =>
      isPlaceholder(text) || (spelt.includes(text) && (!pieceOf || !isInSecret(pieceOf) || MARKED_OFF.test(text))),
    isSecret: (text, route, within) =>
      isInSecret(route) ||
      (within === undefined ? secrets.holds(text) : secrets.holds(text) || !secrets.hide(within).includes(text)),
  };
}

/** A write to an id is kept as a rename. */
function isOnId({ route }: { route: Route }): boolean {
  return route[0] === 'kind' || isNameOrNamespace(route);
}

/** For each write that `detailOf` picks, in the order of the edits. */
export function describeWrites(
  { start, edits }: ResourceEdits,
  detailOf: (write: FieldWrite) => Detail | undefined,
  author: Pick<WriteRecord, 'by' | 'up'>,
  secrets: Secrets,
): { write: FieldWrite; record: WriteRecord }[] {
  const draft = new Draft(start);
  const removals = new Map<Target, number>();
  for (const { edit, write } of edits) {
    if (write && edit.op === 'remove') removals.set(write.target, (removals.get(write.target) ?? 0) + 1);
  }
  return edits.flatMap(({ edit, write }) => {
    const detail = write && !isOnId(edit) ? detailOf(write) : undefined;
    if (!write || !detail) return (draft.apply(edit), []);
    const recorded = (description: Description): { write: FieldWrite; record: WriteRecord } => ({
      write,
      record: { ...author, target: digestOfTarget(write.target), ...description },
    });
    // A removed value needs no stand-in, as nothing is written over it.
    const mayBeGone = edit.op === 'remove' && detail === 'brief' && !write.needsRecord;
    if (mayBeGone && removals.get(write.target)! > MOST_BRIEF_REMOVALS) {
      draft.apply(edit);
      return recorded({ op: 'gone', at: [edit.route[0] as string], standIn: true });
    }
    return describeEdit(draft, edit, discretionFor(write, detail, draft, secrets)).map((each) => {
      const isGone = mayBeGone && (each.standIn || (each.wasYaml ?? '').length > LONGEST_BRIEF);
      return recorded(isGone ? { op: 'gone', at: each.at, standIn: true } : each);
    });
  });
}

/** Removals that are not undone may share a record. */
export function withoutRepeats(records: readonly WriteRecord[]): WriteRecord[] {
  const gone = new Set<string>();
  return records.filter((record) => record.op !== 'gone' || gone.size < gone.add(keyOf(record)).size);
}

/** The same for the records of one write on two runs, whatever else has changed around it. */
export function keyOf({ by, up, target, op, at, was, wasYaml, length, digest, shape }: WriteRecord): string {
  return JSON.stringify([by, up, target, op, at, was, wasYaml, length, digest, shape]);
}

/** What a run wrote over a stand-in still has no real old value. */
export function withStandIn(record: WriteRecord, own: readonly OwnRecord[]): WriteRecord {
  const place = (each: WriteRecord): string => keyOf({ ...each, by: '', up: 0, length: 0, digest: '', shape: false });
  return own.some((each) => each.record.standIn && place(each.record) === place(record))
    ? { ...record, standIn: true }
    : record;
}

/** The pieces of an old value that could be the name of a resource. */
export function namesIn(value: string): string[] {
  return value.split(/[^\w.-]/);
}

/** A reference that stands only in a record's old value may come back, and then needs what it said at first. */
export function withRemovedReferences(
  { asRead, originalReferences }: Resource,
  records: readonly WriteRecord[],
): Resource['originalReferences'] {
  const removed = Object.entries(asRead.originalReferences).filter(([key]) => {
    const name = key.split(' ')[0]!.split('/').findLast(Boolean) ?? '';
    return (
      !Object.hasOwn(originalReferences, key) &&
      records.some(({ was = '', wasYaml = was }) => namesIn(wasYaml).includes(name))
    );
  });
  return removed.length === 0 ? originalReferences : { ...originalReferences, ...Object.fromEntries(removed) };
}
