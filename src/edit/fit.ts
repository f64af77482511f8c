// Gives a value the type of the field that it goes into.
import { hasStringShape, type FieldType } from '../kubernetes/field-types.js';
import { showPath } from '../report/report.js';
import { describeType, withArticle } from '../report/wording.js';
import { below, type Place } from '../resource/paths/place.js';
import { isBooleanWord, readPlain, typeOf } from '../yaml/scalar.js';
import {
  isCollection,
  isList,
  isScalar,
  mapValues,
  RawScalar,
  textOf,
  type Key,
  type Scalar,
  type Value,
} from '../yaml/value.js';
import { Refusal } from './refusal.js';

export interface Typing {
  /** What a schema says of the field. */
  readonly declared: (place: Place) => FieldType | undefined;
}

/** A number whose spelling was lost on its way here, so that it cannot stand for a text. */
export class RespeltNumber extends RawScalar {
  constructor(
    text: string,
    readonly reason: string,
    type: RawScalar['type'] = 'number',
  ) {
    super(text, type, text);
  }
}

const PLAIN_DECIMAL = /^(?:0|-?[1-9]\d{0,17}|-?(?:0|[1-9]\d*)\.\d*[1-9])$/;

/** From the schema, or else the field's shape. */
export function knownType(old: Value | undefined, place: Place, typing: Typing): FieldType | undefined {
  const mayBeText = !isCollection(old) && (!isScalar(old) || typeof old === 'string' || isBooleanWord(old));
  return (
    typing.declared(place) ??
    (mayBeText && hasStringShape(place.path.slice(place.inside?.depth)) ? 'string' : undefined)
  );
}

/** `old` is what stands in the field. A field that is `created` reads digits and `true` as kustomize would. */
export function fit(value: Value, old: Value | undefined, place: Place, typing: Typing, created = false): Value {
  if (value === null) return null;
  const standing = isScalar(old) && !isBooleanWord(old) ? typeOf(old) : undefined;
  const known = knownType(old, place, typing);
  if (isCollection(value)) {
    if (known && known !== (isList(value) ? 'list' : 'map')) throw misfit(value, known);
    return isList(value)
      ? value.map((item, index) => fitInner(item, index, place, typing))
      : mapValues(value, (item, key) => fitInner(item, key, place, typing));
  }
  if (known === 'quantity') {
    return (
      (standing === 'string'
        ? undefined
        : standing || typeof value !== 'string'
          ? decimal(value)
          : created
            ? integer(value)
            : undefined) ?? textOf(value)
    );
  }
  // JSON has one kind of number.
  const type = known ?? (standing === 'integer' && place.inside?.json ? 'number' : standing);
  if (type) {
    return convert(value, type, known ? '' : ', like the value that it holds; set options.type to change that');
  }
  if (isScalar(old)) return isBooleanWord(value) ? value : (asBoolean(value) ?? asText(value));
  if (isBooleanWord(value)) return textOf(value);
  return created && typeof value === 'string'
    ? value === 'true' || value === 'false'
      ? value === 'true'
      : (integer(value) ?? value)
    : value;
}

/** What no schema or shape speaks of is copied as it is spelled. */
export function fitInner(value: Value, key: Key, place: Place, typing: Typing): Value {
  const inner = below(place, key);
  if (isScalar(value) && !typing.declared(inner) && !hasStringShape(inner.path)) return value;
  try {
    return fit(value, undefined, inner, typing);
  } catch (error) {
    throw error instanceof Refusal && !isCollection(value)
      ? new Refusal(`at ${showPath(inner.path)}, ${error.message}`, error.value)
      : error;
  }
}

function decimal(value: Scalar): Scalar | undefined {
  const number = typeof value === 'string' && PLAIN_DECIMAL.test(value) ? readPlain(value)! : value;
  const type = typeOf(number);
  // A fraction with more digits than a number holds would be rounded.
  return type === 'integer' || (type === 'number' && (number === value || typeof number === 'number'))
    ? number
    : undefined;
}

/** A fraction such as "2.4" is as often a version as a number. */
function integer(text: string): Scalar | undefined {
  return text.includes('.') ? undefined : decimal(text);
}

function asBoolean(value: Scalar): boolean | undefined {
  if (value instanceof RawScalar) return value.type === 'boolean' ? value.json === 'true' : undefined;
  const text = textOf(value).trim();
  return /^(?:true|True|TRUE|false|False|FALSE)$/.test(text) ? text.toLowerCase() === 'true' : undefined;
}

export function asText(value: Value): string {
  if (!isScalar(value)) throw misfit(value, 'string');
  if (value instanceof RespeltNumber) throw new Refusal(value.reason, value);
  return textOf(value);
}

export function convert(value: Value, type: FieldType, because = ''): Scalar {
  if (type === 'string') return asText(value);
  if (!isScalar(value)) throw misfit(value, type);
  if (type === 'int-or-string') {
    const isDigits = typeof value === 'string' && /^-?\d+$/.test(value);
    return isDigits ? readPlain(BigInt(value).toString())! : typeOf(value) === 'integer' ? value : asText(value);
  }
  const read = type === 'boolean' ? asBoolean(value) : typeof value === 'string' ? readPlain(value.trim()) : value;
  // JSON, and so Kubernetes, has no `.inf` or `.nan`.
  if (
    isScalar(read) &&
    !/\.(?:inf|nan)$/i.test(textOf(read)) &&
    (typeOf(read) === type || (type === 'number' && typeOf(read) === 'integer'))
  ) {
    return read;
  }
  throw misfit(value, type, because);
}

function misfit(value: Value, type: FieldType, because = ''): Refusal {
  let advice = because;
  if (type === 'string' && isCollection(value)) advice = '; set options.type to json or yaml to write it as text';
  else if ((type === 'list' || type === 'map') && typeof value === 'string' && /^\s*[[{-]|:\s/.test(value)) {
    advice += `; a source's options.format: yaml reads a text as a ${type}`;
  }
  return new Refusal(`${describeType(value)} does not fit: the field takes ${withArticle(type)}${advice}`, value);
}
