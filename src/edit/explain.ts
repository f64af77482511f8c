// How an edit reads in an explanation or a message, with secrets left out.
import type { Draft } from '../resource/draft.js';
import { HIDDEN, showPath, type Report } from '../report/report.js';
import { isPlaceholder, isSecretField } from '../secrets/secret-fields.js';
import { blank } from '../secrets/secrets.js';
import { showValue } from '../report/wording.js';
import type { Place } from '../resource/paths/place.js';
import { renderFlow, YAML_FLOW } from '../yaml/render.js';
import { textOf, type Value } from '../yaml/value.js';
import type { Request } from './journal.js';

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
export function explainEdit(
  { edit, changes }: Request,
  { place, changed, old, value }: Effect,
  draft: Draft,
  report: Report,
): void {
  const { explain, secrets } = report;
  // What a secret replaces is likely the one before it.
  const rotates = (before: Value, after: Value): boolean =>
    changed && !isPlaceholder(textOf(before)) && secrets.find(renderFlow(after, YAML_FLOW)).some(({ moved }) => moved);
  let before = showField(draft, old, place);
  if (edit.op === 'splice') {
    const text = textOf(old);
    const rotated = edit.splices.filter(
      (each) =>
        !('placeholder' in each) && each.start < each.end && rotates(text.slice(each.start, each.end), each.text),
    );
    if (rotated.length > 0) before = showField(draft, blank(text, rotated), place);
  } else if (old !== undefined && value !== undefined && rotates(old, value)) before = HIDDEN;
  const news = changed
    ? `${before} → ${edit.op === 'remove' ? '(removed)' : showField(draft, value, place)}`
    : `${changes ? 'stays' : 'already'} ${before}`;
  explain!(
    3,
    changed ? 'change' : 'skip',
    `${showPath(place.path, draft.root)}${edit.op === 'renameKey' ? ' (its key)' : ''}: ${news}`,
  );
}
