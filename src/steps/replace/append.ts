// mode: append and mode: prepend.
import type { Field } from '../../edit/field.js';
import { convert, fit, fitInner } from '../../edit/fit.js';
import { Refusal } from '../../edit/refusal.js';
import type { FieldType } from '../../kubernetes/field-types.js';
import { describeType } from '../../report/wording.js';
import { equal, isList, listOf, type Value } from '../../yaml/value.js';
import { mergeOf, positionLike } from './list-items.js';
import type { Write } from './write.js';

function holdsRun(list: readonly Value[], run: readonly Value[]): boolean {
  return list.some((_, start) => run.every((item, offset) => equal(list[start + offset], item)));
}

/** An item whose merge key is there replaces that item. The rest are added together, unless they are there together. */
export function append(
  field: Field,
  value: Value,
  forced: FieldType | undefined,
  { editor, run, options: { mode } }: Write,
): void {
  const { place } = field;
  if (field.isBlank) field.set(fit([], undefined, place, editor));
  const old = field.value!;
  if (!isList(old)) throw new Refusal(`mode: ${mode} needs a list to add to, not ${describeType(old)}`);
  const items = (isList(value) ? value : [value]).map((item, index) =>
    forced ? convert(item, forced) : fitInner(item, old.length + index, place, editor),
  );
  // The input may name a resource as it was called before this run's renames.
  const lists = place.inside ? [old] : [old, listOf(run.resolved(editor.resource, place.path))];
  const keys = mergeOf(field, items, editor);
  const added = items.filter((item) => {
    const position =
      typeof keys === 'string'
        ? undefined
        : lists.map((list) => positionLike(list, item, keys)).find((each) => each !== undefined);
    if (position !== undefined) field.below(position).set(item);
    return position === undefined && !(keys === 'set' && holdsRun(old, [item]));
  });
  if (!lists.some((list) => holdsRun(list, added))) field.append(added, mode === 'prepend' ? 0 : undefined);
}
