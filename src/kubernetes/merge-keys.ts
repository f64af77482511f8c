// How the items of a list are told apart when it is merged.
import { child, listOf, textOf, type Path, type Value } from '../yaml/value.js';
import { builtInStructure, customSchemaAt } from './field-types.js';
import { findRow, type Table } from './table.js';

export interface MergeKey {
  readonly name: string;
  /** What an item that lacks the key counts as having. */
  readonly fallback?: Value;
}

/** By these keys; as a set of scalars; or not at all, as the list is one value. */
export type ListMerge = readonly MergeKey[] | 'set' | 'atomic';

/** Undefined if the schema has no such list; a map that a patch replaces whole is `atomic` too. `root` is a structure of field-types.tsv. */
export function builtInListMerge(root: string, path: Path): ListMerge | undefined {
  const holder = builtInStructure(root, path.slice(0, -1));
  const keys = findRow(require('./merge-keys.tsv') as Table, `${holder}\t${path.at(-1)}`)?.[0];
  if (keys === '!') return 'atomic';
  if (keys === undefined) return builtInStructure(root, path)?.[0] === '[' ? 'atomic' : undefined;
  return keys === '='
    ? 'set'
    : keys.split(' ').map((name) => ({ name, fallback: name === 'protocol' ? 'TCP' : undefined }));
}

/** Undefined unless the CRD's schema says. */
export function customListMerge(root: Value | undefined, path: Path): ListMerge | undefined {
  const schema = customSchemaAt(root, path);
  const type = child(schema, 'x-kubernetes-list-type');
  if (type !== 'map') return type === 'set' || type === 'atomic' ? type : undefined;
  return listOf(child(schema, 'x-kubernetes-list-map-keys')).map((key) => ({
    name: textOf(key),
    fallback: child(customSchemaAt(schema, [0, textOf(key)]), 'default'),
  }));
}

/** A container is the same in any kind. */
export function containerListMerge(path: Path): ListMerge | undefined {
  const depth = path.findLastIndex(
    (key, index) => /^(?:c|initC)ontainers$/.test(String(key)) && typeof path[index + 1] === 'number',
  );
  return depth < 0 ? undefined : builtInListMerge('Container', path.slice(depth + 2));
}
