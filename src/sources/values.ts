// The tree of values: the fields that placeholders name, and which of them a run has read.
import type { Report } from '../report/report.js';
import { child, isList, type Mapping, type Value } from '../yaml/value.js';

function below(value: Value | undefined, key: string): Value | undefined {
  return child(value, isList(value) && /^\d+$/.test(key) ? Number(key) : key);
}

/** One path starts with another just when its text does. */
function pathText(keys: readonly string[]): string {
  return keys.map((key) => `${key}\0`).join('');
}

export function noteValueRead(keys: readonly string[], { valuesRead }: Report): void {
  valuesRead.add(pathText(keys));
}

/** Whether the run has read this field, a part of it, or something that holds it. */
export function wasValueRead(keys: readonly string[], { valuesRead }: Report): boolean {
  const text = pathText(keys);
  return valuesRead.has(text) || [...valuesRead].some((read) => read.startsWith(text) || text.startsWith(read));
}

/** The names that the run has looked for. */
export function valuesSought({ valuesRead }: Report): string[] {
  return Array.from(valuesRead, (read) => read.slice(0, -1).replaceAll('\0', '.'));
}

/** A name with dots is a key, or else a path. Null counts as absent. */
export function readValue(values: Mapping, name: string, report: Report): Value | undefined {
  const keys = (child(values, name) ?? null) === null ? name.split('.') : [name];
  noteValueRead(keys, report);
  return keys.reduce(below, values) ?? undefined;
}
