// Fills the placeholders in every key and string, for `vars` and `substitute`.
import type { ResourceEditor } from '../../edit/editor.js';
import type { Field } from '../../edit/field.js';
import { asText, fit } from '../../edit/fit.js';
import type { Target } from '../../edit/journal.js';
import { Refusal } from '../../edit/refusal.js';
import { describeResource } from '../../report/report.js';
import { describeType } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import { mayHaveText, stringsIn, type FoundText } from '../../resource/strings.js';
import { checkEncoding } from '../../sources/encoding.js';
import type { Payload } from '../../sources/source.js';
import { applySplices, type Splice } from '../../yaml/splice.js';
import { isScalar, textOf, type Value } from '../../yaml/value.js';
import type { Run } from '../step.js';

/** A piece of text, and what takes its place. */
export interface Placeholder {
  readonly start: number;
  readonly end: number;
  readonly payload: Payload;
  /** Its value is text, even if it is the whole field. */
  readonly isText?: boolean;
}

export interface Syntax {
  /** What every placeholder holds. */
  readonly marker: string;
  find(text: string, resource: Resource, found: FoundText): Placeholder[];
}

/** All are found before any is filled, so that no value is ever searched. */
export function fillPlaceholders(
  resources: readonly Resource[],
  { marker, find }: Syntax,
  target: Target,
  run: Run,
): void {
  const hasMarker = (text: string): boolean => text.includes(marker);
  const planned = resources
    .filter((resource) => mayHaveText(resource, hasMarker))
    .map((resource) => {
      const fields = stringsIn(resource.object, hasMarker).flatMap((found) => {
        // A reference that holds a placeholder has yet to follow this run's renames, and could not once it is filled.
        const text = found.isKey ? found.text : textOf(run.resolved(resource, found.path));
        const placeholders = find(text, resource, found);
        return placeholders.length > 0 ? [{ found, text, placeholders }] : [];
      });
      return { resource, fields };
    });
  for (const { resource, fields } of planned.filter((each) => each.fields.length > 0)) {
    run.report.explain?.(2, 'plain', describeResource(resource));
    run.edit(resource, target, (editor) => {
      for (const { found, text, placeholders } of fields) {
        editor.at(found.path, (field) => {
          for (const { payload } of placeholders) editor.noteWritten(payload, field.place);
          if (found.isKey) field.renameKey(applySplices(text, placeholders.map(spliceOf)));
          else {
            if (text !== found.text) field.set(text);
            fillValue(field, text, placeholders, editor);
          }
        });
      }
    });
  }
}

function spliceOf({ start, end, payload: { value } }: Placeholder): Splice & { placeholder: true } {
  if (!isScalar(value)) {
    throw new Refusal(
      `a placeholder in a key or a longer text needs a scalar${value === undefined ? '' : `, not ${describeType(value)}`}`,
    );
  }
  return { start, end, text: asText(value), placeholder: true };
}

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

/** In a text that is JSON as it stands, each placeholder is inside a string, where a value's quotes must stay text. */
function splicesIn(text: string, placeholders: readonly Placeholder[]): ReturnType<typeof spliceOf>[] {
  const splices = placeholders.map(spliceOf);
  const escaped = (value: string): string => JSON.stringify(value).slice(1, -1);
  // A default is written in the text itself, and so is escaped already.
  const needsEscape = ({ start, end, text: value }: Splice): boolean =>
    escaped(value) !== value && !text.slice(start, end).includes(value);
  return splices.some(needsEscape) && isJson(text)
    ? splices.map((each) => (needsEscape(each) ? { ...each, text: escaped(each.text) } : each))
    : splices;
}

/** A placeholder that is the whole field takes its type as a created field does. */
function fillValue(field: Field, text: string, placeholders: readonly Placeholder[], editor: ResourceEditor): void {
  const { start, end, payload, isText } = placeholders[0]!;
  const isWhole = start === 0 && end === text.length && !isText && payload.value !== undefined;
  const typed = (value: Value): Value => fit(value, isWhole ? undefined : '', field.place, editor, isWhole);
  if (!isWhole) {
    field.editText(
      () => splicesIn(text, placeholders),
      (filled) => (editor.declared(field.place) ? typed(filled) : filled),
    );
  } else if (!isScalar(payload.value)) field.set(typed(payload.value!));
  else {
    const value = typed(payload.value);
    field.editText(
      () => [{ start, end, text: textOf(value), placeholder: true }],
      () => value,
    );
  }
  for (const each of placeholders) {
    checkEncoding({ value: each.payload.value, undecoded: each.payload.undecoded }, undefined, field, editor);
  }
}
