// What a marked field becomes.
import { asText } from '../../edit/fit.js';
import { Refusal } from '../../edit/refusal.js';
import { describeType, showText } from '../../report/wording.js';
import type { Payload } from '../../sources/source.js';
import { Embedded } from '../../yaml/embedded.js';
import { YamlError } from '../../yaml/error.js';
import { readPlain, typeOf } from '../../yaml/scalar.js';
import { equal, isCollection, isList, isScalar, listOf, textOf, withItems, type Value } from '../../yaml/value.js';
import { losesSpelling } from '../placeholders/spelling.js';
import type { MarkedField } from './comments.js';
import { fillFromOldValue, type IsOldValue } from './derive.js';
import { fillPattern, type Pattern } from './pattern.js';

/** The setters of one pattern that have a value. */
export type Setters = ReadonlyMap<string, Payload>;

function textOfSetter(name: string, { value }: Payload): string {
  if (isScalar(value)) return asText(value);
  const what = value === undefined ? 'is not UTF-8 text' : `is ${describeType(value)}`;
  throw new Refusal(`the setter ${showText(name)} ${what}, which does not fit this field`);
}

export function filledText({ value }: MarkedField, pattern: Pattern, setters: Setters, isOldValue: IsOldValue): string {
  const known = new Map(Array.from(setters, ([name, payload]) => [name, textOfSetter(name, payload)]));
  if (pattern.names.every((name) => known.has(name))) return fillPattern(pattern, (name) => known.get(name)!);
  return fillFromOldValue(pattern, known, textOf(value), isOldValue);
}

/**
 * The text of an unquoted field decides its type. But a string stays one where the field takes nothing else, and where
 * Kubernetes would read another value than the text says, as for `yes`, `0123` and `1.10`.
 */
export function typedScalar(text: string, { form, value: old }: MarkedField, takesString: () => boolean): Value {
  if (text === '' || (form !== 'plain' && form !== 'tagged')) return text;
  const read = readPlain(text);
  if (read === null || typeof read === 'string' || (isScalar(old) && typeOf(old) !== 'string')) return read;
  return losesSpelling(read) || takesString() ? text : read;
}

function itemsOf(name: string, payload: Payload): readonly Value[] {
  if (isList(payload.value)) return payload.value;
  const text = isCollection(payload.value) ? undefined : textOfSetter(name, payload);
  if (text?.trim() === '') return [];
  try {
    const [first, ...others] = text === undefined ? [] : new Embedded(text).documents;
    if (isList(first) && others.length === 0) return first;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
  }
  throw new Refusal(`the field is a list, so the setter ${showText(name)} must be a YAML list, such as [a, b]`);
}

export function filledList({ value }: MarkedField, { literals, names }: Pattern, setters: Setters): Value {
  if (names.length > 1 || literals.some(Boolean)) {
    throw new Refusal('the pattern of a list must be one ${name} and nothing else');
  }
  const items = itemsOf(names[0]!, setters.get(names[0]!)!);
  // As new items, so that none takes over the comment of the one that stood in its place.
  return equal(value, items) ? value : withItems(listOf(value), 0, listOf(value).length, items);
}
