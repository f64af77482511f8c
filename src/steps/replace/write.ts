// What a payload makes of one field. Each option is one stage: encoding, then mode or part, then type.
import { takesOneLine } from '../../kubernetes/field-types.js';
import { fromBase64, textIn, toBase64 } from '../../resource/text/base64.js';
import type { Place } from '../../resource/paths/field-walk.js';
import { describeType } from '../../resource/messages/wording.js';
import { Embedded } from '../../yaml/embedded.js';
import { YamlError } from '../../yaml/error.js';
import { COMPACT_JSON, renderDocument, renderFlow } from '../../yaml/render.js';
import { isCollection, textOf, type Value } from '../../yaml/value.js';
import { append, merge } from './combine.js';
import { asText, convert, fit, fitInner, type Typing } from './fit.js';
import { putPart, withFormerReplaced } from './part.js';
import { Refusal } from './refusal.js';
import type { Options, Payload } from './replacement.js';

export interface Write extends Typing {
  readonly payload: Payload;
  readonly options: Options;
  readonly repeatable: boolean;
  /** What stands at a place, with the references in it up to date. */
  readonly followed: (place: Place) => Value | undefined;
}

/** Undefined where a pattern does not match. */
export function written(old: Value | undefined, place: Place, write: Write): Value | undefined {
  const { options, payload } = write;
  if (options.encoding !== 'base64' || place.inside?.decoded) return plainWritten(old, place, write);
  const { type = 'string', part, mode = 'replace' } = options;
  if (type === 'integer' || type === 'number' || type === 'boolean') {
    throw new Refusal(`encoding: base64 writes a string, so type: ${type} cannot apply to the same field`);
  }
  if (isCollection(old) && mode !== 'replace') {
    throw new Refusal(`encoding: base64 is for a string, so mode: ${mode} cannot apply it to ${describeType(old)}`);
  }
  if (isCollection(old) && part) return plainWritten(old, place, write);
  const whole = !part && mode === 'replace';
  const oldText = textIn(fromBase64(textOf(old)));
  if (oldText === undefined && !whole) throw new Refusal('the field does not hold base64 text');
  const decoded = { path: place.path, inside: { depth: place.path.length, json: false, decoded: true } };
  const content =
    whole && payload.bytes && type === 'string'
      ? payload.bytes
      : plainWritten(oldText ?? '', decoded, { ...write, options: whole ? { ...options, type } : options });
  if (content === undefined) return undefined;
  return content === oldText && typeof old === 'string'
    ? old
    : fit(toBase64(content as string | Uint8Array), '', place, write);
}

function plainWritten(old: Value | undefined, place: Place, write: Write): Value | undefined {
  const { part, mode = 'replace', type } = write.options;
  const { value: exact, line, formers = [] } = write.payload;
  const given = line !== undefined && (part || takesOneLine(place.path)) ? line : exact;
  if (given === undefined) {
    throw new Refusal('the source is not UTF-8 text, so it can only be written whole, with encoding: base64');
  }
  const serialised = type === 'json' || type === 'yaml';
  const value = serialised ? (type === 'json' ? renderFlow(given, COMPACT_JSON) : renderDocument(given)) : given;
  const forced = serialised ? 'string' : type;
  if (mode !== 'replace') {
    const combine = (collection: Value | undefined, at: Place): Value => {
      if (mode === 'merge') return merge(collection, value, at, write);
      return append(
        collection ?? fit([], undefined, at, write),
        value,
        (item, index) => (forced ? convert(item, forced, write) : fitInner(item, index, at, write)),
        () => (at.inside ? undefined : write.followed(at)),
      );
    };
    return typeof old === 'string' ? inDocument(old, place, combine) : combine(old, place);
  }
  let whole: Value | undefined = value;
  if (part) {
    if (isCollection(old) && 'delimiter' in part) {
      throw new Refusal(`a delimiter can only split a scalar, not ${describeType(old)}`);
    }
    const text = asText(value, write);
    whole = isCollection(old)
      ? undefined
      : putPart(withFormerReplaced(textOf(old), part, text, formers), part, text, write.repeatable);
    if (whole === undefined) return undefined;
  }
  return forced ? convert(whole, forced, write) : fit(whole, old, place, write, old === undefined);
}

/** Merges into, or appends to, the JSON or YAML that a string holds. */
function inDocument(
  text: string,
  place: Place,
  combine: (collection: Value | undefined, place: Place) => Value,
): string {
  let embedded: Embedded;
  try {
    embedded = new Embedded(text);
  } catch (error) {
    throw error instanceof YamlError
      ? new Refusal('mode needs a map or a list, and the field is a string that holds neither')
      : error;
  }
  const [first, ...rest] = embedded.documents;
  if (rest.some(isCollection)) {
    throw new Refusal('the string holds several documents, so mode cannot tell which to change');
  }
  const inside = { depth: place.inside?.depth ?? place.path.length, json: embedded.isJson(0), decoded: false };
  return embedded.withDocuments([combine(first, { path: place.path, inside }), ...rest]);
}
