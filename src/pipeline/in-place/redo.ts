// Pairs a target's edits with its records. Where a user has edited what it wrote, only what was undone is made again.
import type { Request } from '../../edit/journal.js';
import type { Draft, Edit } from '../../resource/draft.js';
import { routeKey } from '../../resource/paths/place.js';
import { applySplices } from '../../yaml/splice.js';
import { textOf } from '../../yaml/value.js';
import { reinserted, type OwnRecord } from './undone-writes.js';
import type { FieldWrite } from './write-log.js';

/** What is to be done of the request. `records` are the target's own that concern its field, and are marked as redone. */
export function redoneEdit(
  { edit, changes, redo }: Request,
  records: readonly OwnRecord[],
  write: FieldWrite,
  draft: Draft,
): Edit | undefined {
  const take = (test: (each: OwnRecord) => boolean): OwnRecord | undefined => {
    const found = records.find((each) => !each.redone && test(each));
    if (found) found.redone = write;
    return found;
  };
  const isThisDeep = ({ record }: OwnRecord): boolean => record.at.length === edit.route.length;
  if (edit.op === 'insert') {
    const inserted = take((each) => each.record.op === 'insert' && isThisDeep(each));
    return inserted?.state === 'edited' ? undefined : reinserted(draft, edit, inserted?.items);
  }
  for (const each of records) if (each.state === 'gone') each.redone ??= write;
  const isContested = records.some(({ state }) => state === 'edited');
  const key = routeKey(edit.route);
  const wasUndoneHere = ({ state, route }: OwnRecord): boolean =>
    state === 'undone' && (!route || edit.op === 'renameKey' || routeKey(route) === key);
  if (edit.op !== 'splice') {
    const undone = take((each) => wasUndoneHere(each) && isThisDeep(each));
    return changes && (undone || !isContested) ? edit : undefined;
  }
  const text = textOf(draft.get(edit.route));
  const splices = edit.splices.filter(
    ({ start, end }) =>
      take(
        (each) =>
          wasUndoneHere(each) &&
          (each.record.op !== 'text' || each.record.cut !== undefined || each.record.was === text.slice(start, end)),
      ) || !isContested,
  );
  if (splices.length === edit.splices.length) return changes ? edit : undefined;
  return splices.length > 0 ? { ...edit, splices, value: redo!.typed(applySplices(text, splices)) } : undefined;
}
