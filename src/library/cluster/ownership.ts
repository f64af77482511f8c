// Reads metadata.managedFields, to foresee which fields an apply takes away where the server's dry run cannot say.
import { splitApiVersion } from '../../kubernetes/scopes.js';
import {
  child,
  getIn,
  listOf,
  mappingOf,
  setIn,
  startsWith,
  textOf,
  type Key,
  type Mapping,
  type Path,
  type Value,
} from '../../yaml/value.js';

const LAST_APPLIED = ['fieldsV1', 'f:metadata', 'f:annotations', 'f:kubectl.kubernetes.io/last-applied-configuration'];

/** An entry of managedFields. */
type Manager = Value;

/** A field set's keys are `f:NAME`, and for list items `k:KEYS`, `v:VALUE` or `i:INDEX`. */
function keyIn(holder: Value | undefined, element: string): Key {
  const text = element.slice(2);
  if (element.startsWith('f:')) return text;
  if (element.startsWith('i:')) return Number(text);
  const wanted = JSON.parse(text) as Value;
  const matches = (item: Value): boolean =>
    element.startsWith('v:')
      ? JSON.stringify(item) === JSON.stringify(wanted)
      : Object.entries(mappingOf(wanted)).every(([key, value]) => textOf(child(item, key)) === textOf(value));
  return listOf(holder).findIndex(matches);
}

/** The paths in `value` that the `leaving` field sets own and the `staying` ones do not. */
function abandoned(
  value: Value | undefined,
  leaving: readonly Mapping[],
  staying: readonly Mapping[],
  path: Path,
): Path[] {
  if (value === undefined) return [];
  const isWhole = (fields: Mapping): boolean => '.' in fields || Object.keys(fields).length === 0;
  if (path.length > 0 && staying.length === 0 && leaving.some(isWhole)) return [path];
  const elements = new Set(leaving.flatMap(Object.keys).filter((element) => element !== '.'));
  return [...elements].flatMap((element) => {
    const below = (sets: readonly Mapping[]): Mapping[] =>
      sets.flatMap((fields) => (Object.hasOwn(fields, element) ? [mappingOf(fields[element])] : []));
    const key = keyIn(value, element);
    return abandoned(child(value, key), below(leaving), below(staying), [...path, key]);
  });
}

function managersOf(object: Mapping): readonly Manager[] {
  return listOf(getIn(object, ['metadata', 'managedFields']));
}

function isApplyBy(manager: Manager, fieldManager: string): boolean {
  return child(manager, 'manager') === fieldManager && child(manager, 'operation') === 'Apply';
}

/** The version in which `fieldManager` last applied the object, if it has. */
export function appliedVersion(live: Mapping, fieldManager: string): string | undefined {
  const manager = managersOf(live).find((each) => isApplyBy(each, fieldManager));
  return manager === undefined ? undefined : splitApiVersion(textOf(child(manager, 'apiVersion'))).version;
}

function ownedOnlyBy(object: Mapping, isLeaving: (manager: Manager) => boolean): Path[] {
  const fieldSets = (leaving: boolean): Mapping[] =>
    managersOf(object).flatMap((each) => (isLeaving(each) === leaving ? [mappingOf(child(each, 'fieldsV1'))] : []));
  return abandoned(object, fieldSets(true), fieldSets(false), []);
}

/**
 * kubectl hands the fields of a client-side apply over to the manager that applies server-side, but not in a dry run.
 * `live` tells who those managers were, as their entries in a later version may have lost the annotation.
 */
function clientSideTest(live: Mapping): (manager: Manager) => boolean {
  const isUpdate = (each: Manager): boolean => child(each, 'operation') === 'Update' && !child(each, 'subresource');
  const owners = managersOf(live).filter((each) => isUpdate(each) && getIn(each, LAST_APPLIED) !== undefined);
  const names = new Set(owners.map((each) => child(each, 'manager')));
  return (each) => isUpdate(each) && names.has(child(each, 'manager'));
}

/** The result of a dry run, less what only a client-side apply had set. The same object if there is nothing such. */
export function withoutClientSideFields(result: Mapping, live: Mapping): Mapping {
  // Removing a list item moves those after it, so deeper paths and higher indexes go first.
  const indexOf = (path: Path): number => (typeof path.at(-1) === 'number' ? (path.at(-1) as number) : -1);
  return ownedOnlyBy(result, clientSideTest(live))
    .toSorted((a, b) => b.length - a.length || indexOf(b) - indexOf(a))
    .reduce((object, path) => setIn(object, path, undefined), result);
}

/** Tells the paths of `live` that lose something if `fieldManager` leaves them out of its next apply. */
export function removalTest(live: Mapping, fieldManager: string): (path: Path) => boolean {
  const isClientSide = clientSideTest(live);
  const ours = ownedOnlyBy(live, (each) => isClientSide(each) || isApplyBy(each, fieldManager));
  return (path) => ours.some((owned) => startsWith(owned, path) || startsWith(path, owned));
}
