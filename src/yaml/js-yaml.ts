// The one file that imports js-yaml. Its parser is adapted as it is bundled: see src/dev/patch-js-yaml.ts.
import { getScalarValue, parseEvents, YAMLException } from 'js-yaml';
import type { CHOMPING_MODE, COLLECTION_STYLE, EVENT_ID, ParserOptions, SCALAR_STYLE, ScalarEvent } from 'js-yaml';
import { YamlError } from './error.js';
import { LIMITS } from './limits.js';

// As literals, the bundler puts these in place of their names. The types hold them to the library's.
export const DOCUMENT: typeof EVENT_ID.DOCUMENT = 1;
export const SEQUENCE: typeof EVENT_ID.SEQUENCE = 2;
export const MAPPING: typeof EVENT_ID.MAPPING = 3;
export const SCALAR: typeof EVENT_ID.SCALAR = 4;
export const ALIAS: typeof EVENT_ID.ALIAS = 5;
export const POP: typeof EVENT_ID.POP = 6;
export const PLAIN: typeof SCALAR_STYLE.PLAIN = 1;
export const SINGLE_QUOTED: typeof SCALAR_STYLE.SINGLE_QUOTED = 2;
export const DOUBLE_QUOTED: typeof SCALAR_STYLE.DOUBLE_QUOTED = 3;
export const LITERAL_BLOCK: typeof SCALAR_STYLE.LITERAL_BLOCK = 4;
export const FLOW: typeof COLLECTION_STYLE.FLOW = 2;
export const CLIP: typeof CHOMPING_MODE.CLIP = 1;
export const KEEP: typeof CHOMPING_MODE.KEEP = 3;

/** Where a scalar's source is, and what decoding it takes. */
export interface ScalarSource {
  readonly valueStart: number;
  readonly valueEnd: number;
  readonly style: number;
  readonly chomping: number;
  readonly indent: number;
}

export function decodeScalar(text: string, source: ScalarSource): string {
  return getScalarValue(text, source as ScalarEvent);
}

/** The parser looks up to three characters past the end, and takes a zero for the end. */
const PADDING = 4;
const REUSED_LENGTH = 1 << 20;
const IS_BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;
let reused: Buffer = Buffer.alloc(0);

/** Reading a typed array is far cheaper than `charCodeAt`, above all before the code is optimised. */
export function codesOf(text: string): Uint16Array {
  const length = text.length + PADDING;
  const bytes =
    length * 2 <= reused.length ? reused : Buffer.allocUnsafeSlow(length * (length < REUSED_LENGTH ? 4 : 2));
  if (length < REUSED_LENGTH) reused = bytes;
  const written = bytes.write(text, 'utf16le');
  if (IS_BIG_ENDIAN) bytes.subarray(0, written).swap16();
  return new Uint16Array(bytes.buffer, 0, length).fill(0, text.length);
}

/** Checks all of the text, and hands its events to `tape`. Throws a YamlError. */
export function readEvents(text: string, tape: object): void {
  let events: unknown;
  try {
    events = parseEvents(text, { maxDepth: LIMITS.depth, events: tape, codes: codesOf(text) } as ParserOptions);
  } catch (error) {
    throw error instanceof YAMLException ? new YamlError(reasonOf(error), error.mark?.position ?? 0) : error;
  }
  if (events !== tape) throw new Error('js-yaml is not patched: bundle this code with BUNDLE of src/dev/project.ts');
}

function reasonOf({ reason }: YAMLException): string {
  if (reason.includes('maxDepth')) return `nested deeper than the limit of ${LIMITS.depth} levels`;
  // These quote the text, which may be an unquoted password that starts with "!".
  return /^(?:tag name|undeclared tag)/.test(reason)
    ? 'a tag is not valid; quote a value that starts with "!"'
    : reason;
}
