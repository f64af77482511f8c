// The tree of values, as placeholders name its fields.
import { child, isList, type Mapping, type Value } from '../yaml/value.js';

function below(value: Value | undefined, key: string): Value | undefined {
  return child(value, isList(value) && /^\d+$/.test(key) ? Number(key) : key);
}

/** A name with dots is a key, or else a path. Null counts as absent. */
export function valueNamed(values: Mapping, name: string): Value | undefined {
  return child(values, name) ?? name.split('.').reduce(below, values) ?? undefined;
}
