// Fills the placeholders in keys and strings, for `vars` and `substitute`.
import type { ResourceEditor } from '../../edit/editor.js';
import type { Field } from '../../edit/field.js';
import type { Target } from '../../edit/target.js';
import { refusing } from '../../edit/refusal.js';
import type { PlaceholderValues } from '../../references/text/fields.js';
import { describeResource } from '../../report/report.js';
import { isOpening } from '../../resource/paths/place.js';
import type { Resource } from '../../resource/resource.js';
import { spellingsIn, type Spelling } from '../../resource/styles.js';
import { toBase64 } from '../../resource/text/base64.js';
import { checkEncoding } from '../../sources/encoding.js';
import type { Payload } from '../../sources/source.js';
import type { Variables } from '../../sources/variables.js';
import type { Splice } from '../../yaml/splice.js';
import { isScalar, textOf, type Value } from '../../yaml/value.js';
import type { Run } from '../step.js';
import { textsIn, type Search, type Text } from './texts.js';

/** A text that may hold placeholders, and its surroundings. */
export interface Site extends Text {
  readonly resource: Resource;
  /** Its value must be text, whatever it says. */
  readonly takesText: boolean;
  spelling(): Spelling;
}

/** What a text becomes. */
export interface Filling {
  /** The values that go into it. */
  readonly payloads: readonly Payload[];
  /** May throw a Refusal. Without splices, the value takes the place of the whole text. */
  result(editor: ResourceEditor): { readonly value: Value; readonly splices?: readonly Splice[] };
}

export interface Syntax extends Omit<Search, 'at'> {
  /** Undefined if the text stays as it is. */
  fill(site: Site): Filling | undefined;
  /** Tells a rename which namespace a host such as `db.${NS}.svc` is in. */
  readonly values: PlaceholderValues;
}

/** For the syntax `${name}`. */
export function valuesOf(variables: Variables): PlaceholderValues {
  return (placeholder) => {
    const name = /^\$\{([\w.-]+)\}$/.exec(placeholder)?.[1];
    return (name && textOf(variables.read(name)?.value)) || undefined;
  };
}

function write(field: Field, site: Site, filling: Filling, editor: ResourceEditor): void {
  for (const payload of filling.payloads) editor.noteWritten(payload, field.place);
  const { value, splices } = filling.result(editor);
  if (site.isKey) return field.renameKey(textOf(value));
  if (site.encodes) return field.set(toBase64(textOf(value)));
  if (!isScalar(value)) field.set(value);
  else {
    if (site.text !== field.value) field.set(site.text);
    const whole = { start: 0, end: site.text.length, text: textOf(value) };
    field.editText(
      () => (splices ?? [whole]).map((splice) => ({ ...splice, placeholder: true })),
      () => value,
    );
  }
  for (const { undecoded } of filling.payloads) checkEncoding({ value, undecoded }, undefined, field, editor);
}

/** All are found before any is filled, so that no value is ever searched. */
export function fillPlaceholders(resources: readonly Resource[], syntax: Syntax, target: Target, run: Run): void {
  const search = { ...syntax, at: target.at };
  const planned = resources.map((resource) => {
    let spellings: ReturnType<typeof spellingsIn> | undefined;
    const fields = textsIn(resource, search).flatMap(({ place, text: written, isKey, encodes }) => {
      // A reference that holds a placeholder has yet to follow this run's renames, and could not once it is filled.
      const text = isKey || place.inside ? written : textOf(run.resolved(resource, place.path, syntax.values));
      const spelling = (): Spelling => (spellings ??= spellingsIn(resource))(place.route, isKey);
      const takesText = isKey || encodes || isOpening(place.route.at(-1));
      const site = { resource, place, text, isKey, encodes, takesText, spelling };
      const filling = refusing(
        () => ({ at: target.at, resource, field: place.path }),
        () => syntax.fill(site),
      );
      return filling ? { site, filling } : [];
    });
    return { resource, fields };
  });
  for (const { resource, fields } of planned.filter((each) => each.fields.length > 0)) {
    run.report.explain?.(2, 'plain', describeResource(resource));
    run.edit(resource, target, (editor) => {
      for (const { site, filling } of fields) {
        editor.at(site.place.route, (field) => write(field, site, filling, editor));
      }
    });
  }
}
