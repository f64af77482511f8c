import { child, getIn, mappingOf, textOf, type Key, type Path, type Value } from '../yaml/value.js';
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
export function builtInStructure(root: string, path: Path): string | undefined {
  let type: string | undefined = root;
  for (const key of path) {
    if (type.length === 1) return undefined;
    type = type[0] === (typeof key === 'number' ? '[' : '{') ? type.slice(1) : fieldsOf(type).get(String(key));
    if (type === undefined) return undefined;
  }
  return type;
}

export function builtInFieldType(root: string, path: Path): FieldType | undefined {
  const type = builtInStructure(root, path);
  if (type === undefined) return undefined;
  if (type.length === 1) return CODES[type];
  return type[0] === '[' ? 'list' : 'map';
}

/** Where a path leaves its schema: at a key that is none of those that the schema has there. */
export interface UnknownField {
  readonly depth: number;
  readonly known: readonly string[];
}

export function unknownBuiltInField(root: string, path: Path): UnknownField | undefined {
  let type = root;
  for (const [depth, key] of path.entries()) {
    if (type.length === 1) return undefined;
    if (type[0] === '[' || type[0] === '{') type = type.slice(1);
    else if (fieldsOf(type).has(String(key))) type = fieldsOf(type).get(String(key))!;
    else return { depth, known: [...fieldsOf(type).keys()] };
  }
  return undefined;
}

export function unknownCustomField(root: Value | undefined, path: Path): UnknownField | undefined {
  let schema = root;
  for (const [depth, key] of path.entries()) {
    const inner = schemaBelow(schema, key);
    if (inner === undefined) {
      const known = Object.keys(mappingOf(child(schema, 'properties')));
      const isOpen =
        child(schema, 'x-kubernetes-preserve-unknown-fields') === true ||
        ((depth === 0 || child(schema, 'x-kubernetes-embedded-resource') === true) &&
          /^(?:apiVersion|kind|metadata)$/.test(String(key)));
      return isOpen || known.length === 0 ? undefined : { depth, known };
    }
    schema = inner;
  }
  return undefined;
}

function schemaBelow(schema: Value | undefined, key: Key): Value | undefined {
  return typeof key === 'number'
    ? child(schema, 'items')
    : (getIn(schema, ['properties', key]) ?? child(schema, 'additionalProperties'));
}

/** `root` is a CRD's OpenAPI schema. */
export function customSchemaAt(root: Value | undefined, path: Path): Value | undefined {
  return path.reduce(schemaBelow, root);
}

export function customFieldType(root: Value | undefined, path: Path): FieldType | undefined {
  const schema = customSchemaAt(root, path);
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
