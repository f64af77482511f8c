// What a payload makes of one field. Each option is one stage: encoding, then mode or part, then type.
import type { ResourceEditor, Unmatched } from '../../edit/editor.js';
import type { Field } from '../../edit/field.js';
import { asText, convert, fit } from '../../edit/fit.js';
import { splicesFor, type Part } from '../../edit/part.js';
import { Refusal } from '../../edit/refusal.js';
import { takesOneLine } from '../../kubernetes/field-types.js';
import { describeType } from '../../report/wording.js';
import { formatAt } from '../../resource/paths/place.js';
import { fromBase64, toBase64 } from '../../resource/text/base64.js';
import type { Payload } from '../../sources/source.js';
import { COMPACT_JSON, renderDocument, renderFlow } from '../../yaml/render.js';
import { applySplices } from '../../yaml/splice.js';
import { isCollection, textOf, type Value } from '../../yaml/value.js';
import type { Run } from '../step.js';
import { append } from './append.js';
import { merge } from './merge.js';
import type { TargetOptions } from './replacement.js';
import { refuseTextForCollection } from './text-for-collection.js';

export interface Write {
  readonly payload: Payload;
  readonly options: TargetOptions;
  readonly editor: ResourceEditor;
  readonly run: Run;
}

export function write(field: Field, job: Write): Unmatched | undefined {
  const { options, payload, editor } = job;
  if (!options.type && !options.part && (options.mode ?? 'replace') === 'replace') {
    refuseTextForCollection(field, payload.value ?? null, editor);
  }
  if (options.encoding !== 'base64' || field.place.inside?.decoded) return writePlain(field, job);
  const { type = 'string', part, mode = 'replace' } = options;
  if (type === 'integer' || type === 'number' || type === 'boolean') {
    throw new Refusal(`encoding: base64 writes a string, so type: ${type} cannot apply to the same field`);
  }
  if (!part && mode === 'replace') {
    const bytes = Buffer.from(type === 'string' && payload.bytes ? payload.bytes : asText(valueFor(field, job)));
    // Base64 may be wrapped over lines.
    const old = field.value;
    field.set(
      typeof old === 'string' && fromBase64(old)?.equals(bytes) ? old : fit(toBase64(bytes), '', field.place, editor),
    );
    return undefined;
  }
  const { shape } = field;
  if (shape === 'list' || shape === 'map') {
    if (part) return writePlain(field, job);
    throw new Refusal(`encoding: base64 is for a string, so mode: ${mode} cannot apply it to a ${shape}`);
  }
  if (shape !== 'string' && !(part && 'pattern' in part)) field.set(fit(textOf(field.value), '', field.place, editor));
  return writePlain(field.shape === 'string' ? field.decoded() : field, job);
}

function valueFor({ place }: Field, { payload: { value, line }, options: { part, type } }: Write): Value {
  const given = line !== undefined && (part || place.inside?.format || takesOneLine(place.path)) ? line : value;
  if (given === undefined) {
    throw new Refusal('the source is not UTF-8 text, so it can only be written whole, with encoding: base64');
  }
  return type === 'json' ? renderFlow(given, COMPACT_JSON) : type === 'yaml' ? renderDocument(given) : given;
}

function writePlain(field: Field, job: Write): Unmatched | undefined {
  const { part, mode = 'replace', type } = job.options;
  const { editor } = job;
  const value = valueFor(field, job);
  const forced = type === 'json' || type === 'yaml' ? 'string' : type;
  if (mode === 'append' || mode === 'prepend') append(collectionIn(field), value, forced, job);
  else if (mode !== 'replace') merge(collectionIn(startedIfAbsent(field, editor)), value, mode, editor);
  else if (value === null && typeof field.place.route.at(-1) === 'number') {
    throw new Refusal('null would stay in the list as an empty item; to take the item out, use the step "remove"');
  } else if (part) {
    const old = field.value;
    if (isCollection(old) && 'delimiter' in part) {
      throw new Refusal(`a delimiter can only split a scalar, not ${describeType(old)}`);
    }
    const matched = field.writePart(part, asText(value), (whole) =>
      forced ? convert(whole, forced) : fit(whole, old, field.place, editor, old === undefined),
    );
    if (!matched) return unmatched(part, old!);
  } else if (forced) field.set(convert(value, forced));
  else field.fill(value);
  return undefined;
}

/** `options.key`. */
export function writeKey(field: Field, { payload, options: { part } }: Write): Unmatched | undefined {
  if (payload.value === undefined) throw new Refusal('the source is not UTF-8 text, so it cannot be a key');
  const [old, text] = [String(field.place.path.at(-1)), payload.line ?? asText(payload.value)];
  const splices = part && splicesFor(old, part, text);
  if (splices?.length === 0) return { ...unmatched(part!, old), isKey: true };
  const key = splices ? applySplices(old, splices) : text;
  if (key === '') throw new Refusal('the key would be empty');
  field.renameKey(key);
  return undefined;
}

function unmatched(part: Part, value: Value): Unmatched {
  return { reason: `the pattern ${JSON.stringify('pattern' in part && part.pattern.pattern())} does not match`, value };
}

/** A properties, INI or .env text starts empty. */
function startedIfAbsent(field: Field, editor: ResourceEditor): Field {
  if (field.isBlank && formatAt(field.place) && editor.declared(field.place) === 'string') field.set('');
  return field;
}

/** The field itself, or the document that it holds as a string. */
function collectionIn(field: Field): Field {
  if (field.shape !== 'string') return field;
  const format = field.place.inside?.format;
  if (format) throw new Refusal(`mode needs a map or a list, and a value in a .${format} file is a text`);
  const [first, ...rest] = field.documents() ?? [];
  if (!first) throw new Refusal('mode needs a map or a list, and the field is a string that holds neither');
  if (rest.some(({ shape }) => shape === 'map' || shape === 'list')) {
    throw new Refusal('the string holds several documents, so mode cannot tell which to change');
  }
  return first;
}
