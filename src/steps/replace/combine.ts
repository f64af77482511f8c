// mode: merge and mode: append.
import type { Field } from '../../edit/field.js';
import { convert, fit, fitInner } from '../../edit/fit.js';
import { Refusal } from '../../edit/refusal.js';
import type { FieldType } from '../../kubernetes/field-types.js';
import { describeType } from '../../resource/messages/wording.js';
import { equal, isList, isMapping, listOf, type Value } from '../../yaml/value.js';
import type { Write } from './write.js';

/** Works on a map or a list, or on a string that holds one. */
export function combine(
  field: Field,
  value: Value,
  mode: 'merge' | 'append',
  forced: FieldType | undefined,
  job: Write,
): void {
  const collection = field.shape === 'string' ? documentIn(field) : field;
  if (mode === 'merge') merge(collection, value, job);
  else append(collection, value, forced, job);
}

function documentIn(field: Field): Field {
  const [first, ...rest] = field.documents() ?? [];
  if (!first) throw new Refusal('mode needs a map or a list, and the field is a string that holds neither');
  if (rest.some(({ shape }) => shape === 'map' || shape === 'list')) {
    throw new Refusal('the string holds several documents, so mode cannot tell which to change');
  }
  return first;
}

function isMissing({ shape }: Field): boolean {
  return shape === 'absent' || shape === 'null';
}

/** Maps merge at every depth; anything else is replaced. */
function merge(field: Field, value: Value, job: Write): void {
  if (!isMapping(value)) throw new Refusal(`mode: merge needs a map from the source, not ${describeType(value)}`);
  if (isMissing(field)) field.set(fit({}, undefined, field.place, job.editor));
  if (field.shape !== 'map') {
    throw new Refusal(`mode: merge needs a map to merge into, not ${describeType(field.value!)}`);
  }
  for (const [key, item] of Object.entries(value)) {
    const entry = field.below(key);
    if (isMapping(item) && (entry.shape === 'map' || isMissing(entry))) merge(entry, item, job);
    else entry.set(fitInner(item, key, field.place, job.editor));
  }
}

/** A list from the source is added item by item. An item counts as there if it will be once references are fixed. */
function append(field: Field, value: Value, forced: FieldType | undefined, { editor, run }: Write): void {
  const { place } = field;
  if (isMissing(field)) field.set(fit([], undefined, place, editor));
  const old = field.value!;
  if (!isList(old)) throw new Refusal(`mode: append needs a list to add to, not ${describeType(old)}`);
  const standing = [...old, ...(place.inside ? [] : listOf(run.resolved(editor.resource, place.path)))];
  const added: Value[] = [];
  for (const each of isList(value) ? value : [value]) {
    const item = forced ? convert(each, forced) : fitInner(each, old.length + added.length, place, editor);
    if (![...standing, ...added].some((other) => equal(other, item))) added.push(item);
  }
  field.append(added);
}
