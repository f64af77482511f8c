// How an edit reads in an explanation or a message, with secrets left out.
import type { Draft, Edit } from '../resource/draft.js';
import { markChange } from '../report/marks.js';
import { HIDDEN, showPath, type Report } from '../report/report.js';
import { isSecretField } from '../secrets/secret-fields.js';
import { showValue } from '../report/wording.js';
import { outerPath, type Place } from '../resource/paths/place.js';
import { isScalar, type Value } from '../yaml/value.js';

/** What an edit did to one field. */
interface Effect {
  readonly place: Place;
  readonly changed: boolean;
  readonly old: Value | undefined;
  readonly value: Value | undefined;
}

/** Between two writes, a Secret holds text that is neither in the input nor in the output. */
export function showField(draft: Draft, value: Value | undefined, { path }: Place): string {
  if (value === undefined) return '(absent)';
  return isSecretField(draft.root, path) ? HIDDEN : showValue(value);
}

/** Only for a report that wants an explanation. */
export function explainEdit(edit: Edit, { place, changed, old, value }: Effect, draft: Draft, report: Report): void {
  const { noteOldValue, secrecyAt } = require('../secrets/changes.js') as typeof import('../secrets/changes.js');
  const isKey = edit.op === 'renameKey';
  const secrecy = { ...secrecyAt(draft.root, place.path), path: outerPath(place) };
  if (changed && old !== undefined && !isKey) noteOldValue(old, secrecy, report.secrets);
  const show = (side: 'was' | 'now', shown: Value | undefined): string =>
    isScalar(shown) && !isKey && secrecy.kind !== 'secret'
      ? markChange(side, old, value, secrecy)
      : showField(draft, shown, place);
  const news = changed
    ? `${show('was', old)} → ${edit.op === 'remove' ? '(removed)' : show('now', value)}`
    : `already ${show('now', value)}`;
  report.explain!(
    3,
    changed ? 'change' : 'skip',
    `${showPath(place.path, draft.root)}${isKey ? ' (its key)' : ''}: ${news}`,
  );
}
