// What a keyword of a schema says beyond its default, so that spelling a default out is no change.
import { toPlain } from '../../yaml/plain.js';
import { isList, isMapping, isScalar, mapValues, textOf, type Value } from '../../yaml/value.js';

export const BRANCHES = ['allOf', 'anyOf', 'oneOf'];
const HOLDS_SCHEMAS = new Set([...BRANCHES, 'not', 'items', 'additionalProperties', 'x-kubernetes-validations']);
/** For these, `false`, `""` and `[]` are values like any other. */
const HOLDS_DATA = new Set(['default', 'example', 'additionalProperties']);
const DEFAULTS = new Map<string, unknown>([
  ['x-kubernetes-list-type', 'atomic'],
  ['x-kubernetes-map-type', 'granular'],
  ['minLength', 0],
  ['minItems', 0],
  ['minProperties', 0],
  // A key of a CEL rule.
  ['reason', 'FieldValueInvalid'],
]);

function isDefault(keyword: string, value: Value): boolean {
  if (isList(value)) return value.length === 0;
  if (!isScalar(value)) return keyword === 'properties' && Object.keys(value ?? {}).length === 0;
  return [false, '', DEFAULTS.get(keyword)].includes(toPlain(value));
}

/** For a schema, a CEL rule, or a list of either. */
function withoutDefaults(schema: Value): Value {
  if (isList(schema)) return schema.map(withoutDefaults);
  if (!isMapping(schema)) return schema;
  return Object.fromEntries(
    Object.entries(schema).flatMap(([keyword, value]) => {
      const said = stated(keyword, value);
      return said === undefined ? [] : [[keyword, said]];
    }),
  );
}

/** Undefined if the keyword might as well be left out. */
export function stated(keyword: string, value: Value | undefined): Value | undefined {
  if (value === undefined || value === null || (!HOLDS_DATA.has(keyword) && isDefault(keyword, value))) {
    return undefined;
  }
  if (HOLDS_SCHEMAS.has(keyword)) return withoutDefaults(value);
  if (keyword === 'properties' && isMapping(value)) return mapValues(value, withoutDefaults);
  return keyword === 'x-kubernetes-list-map-keys' && isList(value) ? value.map(textOf).toSorted() : value;
}
