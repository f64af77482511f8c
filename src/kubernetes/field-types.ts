import { child, getIn, textOf, type Path, type Value } from '../yaml/value.js';
import { findRow, type Table } from './table.js';

export type FieldType = 'string' | 'integer' | 'number' | 'boolean' | 'int-or-string' | 'quantity' | 'map' | 'list';

const CODES: Record<string, FieldType | undefined> = {
  s: 'string',
  i: 'integer',
  n: 'number',
  b: 'boolean',
  x: 'int-or-string',
  q: 'quantity',
  '?': undefined,
};
const OPEN_API = new Map<string, FieldType>([
  ['string', 'string'],
  ['integer', 'integer'],
  ['number', 'number'],
  ['boolean', 'boolean'],
  ['object', 'map'],
  ['array', 'list'],
]);
const structures = new Map<string, Map<string, string>>();

function fieldsOf(structure: string): Map<string, string> {
  let fields = structures.get(structure);
  if (!fields) {
    const row = findRow(require('./field-types.tsv') as Table, structure)?.[0]?.split(' ') ?? [];
    structures.set(structure, (fields = new Map(row.map((field) => field.split(':') as [string, string]))));
  }
  return fields;
}

/** `root` and the types on the way are written as in field-types.tsv. */
export function builtInFieldType(root: string, path: Path): FieldType | undefined {
  let type: string | undefined = root;
  for (const key of path) {
    if (type.length === 1) return undefined;
    type = type[0] === (typeof key === 'number' ? '[' : '{') ? type.slice(1) : fieldsOf(type).get(String(key));
    if (type === undefined) return undefined;
  }
  if (type.length === 1) return CODES[type];
  return type[0] === '[' ? 'list' : 'map';
}

/** `root` is a CRD's OpenAPI schema. */
export function customFieldType(root: Value | undefined, path: Path): FieldType | undefined {
  const schema = path.reduce<Value | undefined>(
    (holder, key) =>
      typeof key === 'number'
        ? child(holder, 'items')
        : (getIn(holder, ['properties', key]) ?? child(holder, 'additionalProperties')),
    root,
  );
  return child(schema, 'x-kubernetes-int-or-string') === true
    ? 'int-or-string'
    : OPEN_API.get(textOf(child(schema, 'type')));
}

const STRING_MAPS = new Set<unknown>([
  'labels',
  'annotations',
  'matchLabels',
  'nodeSelector',
  'podLabels',
  'podAnnotations',
  'stringData',
]);
const STRING_LISTS = new Set<unknown>(['args', 'command', 'finalizers']);

/** Names, images and labels, where a line break can only be a mistake. */
export function takesOneLine(path: Path): boolean {
  return (
    /^(?:name|namespace|image|host|\w+Name)$/.test(String(path.at(-1))) ||
    /^(?:labels|matchLabels|selector|nodeSelector)$/.test(String(path.at(-2)))
  );
}

/** Fields that are strings by convention, in any kind. */
export function hasStringShape(path: Path): boolean {
  const key = path.at(-1);
  if (typeof key === 'number') {
    return STRING_LISTS.has(path.at(-2)) || (path.at(-2) === 'values' && path.at(-4) === 'matchExpressions');
  }
  if (typeof path.at(-2) === 'number') {
    return (
      /^(?:env|extraEnvs?|extraEnvVars|httpHeaders|tolerations)$/.test(String(path.at(-3))) &&
      (key === 'name' || key === 'value')
    );
  }
  return STRING_MAPS.has(path.at(-2));
}
