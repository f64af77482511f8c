// What a payload makes of one field. Each option is one stage: encoding, then mode or part, then type.
import type { ResourceEditor, Unmatched } from '../../edit/editor.js';
import type { Field } from '../../edit/field.js';
import { asText, convert, fit } from '../../edit/fit.js';
import { splicesFor } from '../../edit/part.js';
import { Refusal } from '../../edit/refusal.js';
import { takesOneLine } from '../../kubernetes/field-types.js';
import { describeType } from '../../resource/messages/wording.js';
import { fromBase64, toBase64 } from '../../resource/text/base64.js';
import type { Payload } from '../../sources/source.js';
import { COMPACT_JSON, renderDocument, renderFlow } from '../../yaml/render.js';
import { isCollection, textOf, type Value } from '../../yaml/value.js';
import type { Run } from '../step.js';
import { combine } from './combine.js';
import type { TargetOptions } from './replacement.js';

export interface Write {
  readonly payload: Payload;
  readonly options: TargetOptions;
  readonly editor: ResourceEditor;
  readonly run: Run;
}

export function write(field: Field, job: Write): Unmatched | undefined {
  const { options, payload, editor } = job;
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
  const given = line !== undefined && (part || takesOneLine(place.path)) ? line : value;
  if (given === undefined) {
    throw new Refusal('the source is not UTF-8 text, so it can only be written whole, with encoding: base64');
  }
  return type === 'json' ? renderFlow(given, COMPACT_JSON) : type === 'yaml' ? renderDocument(given) : given;
}

function writePlain(field: Field, job: Write): Unmatched | undefined {
  const { part, mode = 'replace', type, create } = job.options;
  const { editor } = job;
  const value = valueFor(field, job);
  const forced = type === 'json' || type === 'yaml' ? 'string' : type;
  if (mode !== 'replace') combine(field, value, mode, forced, job);
  else if (part) {
    const old = field.value;
    if (isCollection(old) && 'delimiter' in part) {
      throw new Refusal(`a delimiter can only split a scalar, not ${describeType(old)}`);
    }
    const text = asText(value);
    const matched = field.editText(
      (standing) => splicesFor(standing, part, text),
      (whole) => (forced ? convert(whole, forced) : fit(whole, old, field.place, editor, old === undefined)),
    );
    if (!matched && 'pattern' in part) {
      return { reason: `the pattern ${JSON.stringify(part.pattern.pattern())} does not match` };
    }
  } else if (forced) field.set(convert(value, forced));
  else field.fill(value, create);
  return undefined;
}
