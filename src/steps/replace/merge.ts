// mode: merge, which replaces lists whole, and mode: patch, a strategic merge. In both, null removes a key.
import type { ResourceEditor } from '../../edit/editor.js';
import type { Field } from '../../edit/field.js';
import { fit, fitInner } from '../../edit/fit.js';
import { Refusal } from '../../edit/refusal.js';
import { describeType } from '../../report/wording.js';
import { placeAt } from '../../resource/paths/place.js';
import { stringsIn } from '../../resource/strings.js';
import {
  child,
  equal,
  isList,
  isMapping,
  listOf,
  mapValues,
  withChild,
  type Mapping,
  type Value,
} from '../../yaml/value.js';
import { mergeOf, positionLike, positionsLike } from './list-items.js';
import { refuseTextForCollection } from './text-for-collection.js';

const DIRECTIVE = '$patch';
const OTHER_DIRECTIVES = /^\$(?:retainKeys$|setElementOrder\/|deleteFromPrimitiveList\/)/;

export function merge(field: Field, value: Value, mode: 'merge' | 'patch', editor: ResourceEditor): void {
  const isDirective = (text: string): boolean =>
    OTHER_DIRECTIVES.test(text) || (mode === 'merge' && text === DIRECTIVE);
  const unknown = stringsIn(value, isDirective).find(({ isKey }) => isKey)?.text;
  if (unknown === DIRECTIVE) throw new Refusal(`${DIRECTIVE} has no meaning to mode: merge; use mode: patch`);
  if (unknown) throw new Refusal(`of the directives of a strategic merge, only ${DIRECTIVE} is known`, unknown);
  const shape = isMapping(value) ? 'map' : isList(value) && mode === 'patch' ? 'list' : undefined;
  if (!shape) {
    throw new Refusal(
      `mode: ${mode} needs a map${mode === 'patch' ? ' or a list' : ''} from the source, not ${describeType(value)}${typeof value === 'string' ? "; the source's options.format: yaml reads a text as one" : ''}`,
    );
  }
  if (!field.isBlank && field.shape !== shape) {
    throw new Refusal(`mode: ${mode} needs a ${shape} to merge into, not ${describeType(field.value!)}`);
  }
  new Merger(mode === 'patch', editor).into(field, value);
}

function directiveOf(value: Value): 'merge' | 'replace' | 'delete' {
  const directive = child(value, DIRECTIVE) ?? 'merge';
  if (directive === 'merge' || directive === 'replace' || directive === 'delete') return directive;
  throw new Refusal(`${DIRECTIVE} must be merge, replace or delete`, directive);
}

/** An item that holds nothing but a directive is about its list. */
function isAboutList(item: Value): boolean {
  return isMapping(item) && DIRECTIVE in item && Object.keys(item).length === 1;
}

class Merger {
  constructor(
    private readonly isStrategic: boolean,
    private readonly editor: ResourceEditor,
  ) {}

  into(field: Field, value: Value): void {
    const directive = directiveOf(isList(value) ? (value.find(isAboutList) ?? null) : value);
    if (value === null || directive === 'delete') field.remove();
    else if (
      directive === 'merge' &&
      isMapping(value) &&
      (field.isBlank || field.shape === 'map') &&
      !this.isReplacedWhole(field)
    ) {
      this.intoMap(field, value);
    } else if (
      directive === 'merge' &&
      isList(value) &&
      this.isStrategic &&
      (field.isBlank || field.shape === 'list')
    ) {
      this.intoList(
        field,
        value.filter((item) => !isAboutList(item)),
      );
    } else this.replace(field, value);
  }

  /** As a PodDisruptionBudget's selector is. */
  private isReplacedWhole({ place }: Field): boolean {
    return this.isStrategic && this.editor.listMerge(place) === 'atomic';
  }

  private intoMap(field: Field, value: Mapping): void {
    if (field.isBlank) field.set(fit({}, undefined, field.place, this.editor));
    for (const key of Object.keys(value)) if (key !== DIRECTIVE) this.into(field.below(key), value[key]!);
  }

  /** Items that are there keep their places, and new ones go last, so that `$(NAME)` still finds what it names. */
  private intoList(field: Field, items: readonly Value[]): void {
    const keys = mergeOf(field, items, this.editor);
    if (keys === 'atomic') return this.replace(field, items);
    if (field.isBlank) field.set(fit([], undefined, field.place, this.editor));
    const old = listOf(field.value);
    const added = items.filter((item, index) => {
      if (keys === 'set') return ![...old, ...items.slice(0, index)].some((each) => equal(each, item));
      if (child(item, keys[0]!.name) === undefined) {
        throw new Refusal(`each item of this list needs its merge key, ${keys[0]!.name}`, item);
      }
      // An item may leave out a key that it does not need to be found by.
      const given = keys.filter(({ name }) => child(item, name) !== undefined);
      const position = positionLike(old, item, positionsLike(old, item, keys).length > 0 ? keys : given);
      if (position !== undefined) this.into(field.below(position), item);
      return position === undefined && directiveOf(item) !== 'delete';
    });
    field.append(
      added.map((item, index) => fitInner(this.cleaned(item), old.length + index, field.place, this.editor)),
    );
  }

  private replace(field: Field, value: Value): void {
    const { route, path } = field.place;
    const plain = this.cleaned(value);
    refuseTextForCollection(field, plain, this.editor);
    const isEntry = route.at(-1) === path.at(-1);
    field.set(isEntry ? fitInner(plain, path.at(-1)!, placeAt(route.slice(0, -1)), this.editor) : plain);
  }

  /** What a patch makes of nothing. A merge leaves the lists that it copies as they are. */
  private cleaned(value: Value): Value {
    const stays = (item: Value): boolean => directiveOf(item) !== 'delete';
    if (isList(value)) {
      return this.isStrategic
        ? value.filter((item) => !isAboutList(item) && stays(item)).map((item) => this.cleaned(item))
        : value;
    }
    if (!isMapping(value)) return value;
    const kept = Object.entries(withChild(value, DIRECTIVE, undefined) as Mapping).filter(
      ([, item]) => item !== null && stays(item),
    );
    return mapValues(Object.fromEntries(kept), (item) => this.cleaned(item));
  }
}
