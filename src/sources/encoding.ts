// Nobody sees a Secret's values in a preview, so a doubt about their encoding is raised.
import type { ResourceEditor } from '../edit/editor.js';
import type { Field } from '../edit/field.js';
import { Refusal } from '../edit/refusal.js';
import { fromBase64 } from '../resource/text/base64.js';
import type { Payload, SourceOptions } from './source.js';

export const UNDECODED =
  "a Secret's data is copied as base64; set the source's options.encoding to base64 to decode it, or to none if that is meant";
const UNENCODED =
  "a Secret's data is base64: set options.encoding to base64 to encode this value, or to none if it is encoded already";

/** For a field that the payload has just been written into. `encoding` is the target's. */
export function checkEncoding(
  { plainFrom, undecoded }: Payload,
  encoding: SourceOptions['encoding'],
  field: Field,
  editor: ResourceEditor,
): void {
  const { place } = field;
  const section = editor.resource.id.kind === 'Secret' && !place.inside ? place.path[0] : undefined;
  if (section === 'data' && !encoding) {
    if (plainFrom) throw new Refusal(UNENCODED.replace('this', plainFrom === 'values' ? 'this' : `this ${plainFrom}`));
    if (field.shape === 'string' && !fromBase64(field.value as string)) editor.warn(UNENCODED, place);
  }
  if (undecoded && (section === 'stringData' || encoding === 'base64')) editor.warn(UNDECODED, place);
}
