// The one file that imports js-yaml. Its parser is adapted as it is bundled: see src/dev/js-yaml/js-yaml.patch.
import { getScalarValue, parseEvents, YAMLException } from 'js-yaml';
import type { CHOMPING_MODE, COLLECTION_STYLE, EVENT_ID, ParserOptions, SCALAR_STYLE, ScalarEvent } from 'js-yaml';
import { YamlError } from './error.js';
import { LIMITS } from './limits.js';
import { lineEnd, lineStart } from './lines.js';
import { Scanner } from './scanner.js';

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

/** Checks all of the text, and hands its events to `tape`. Throws a YamlError. */
export function readEvents(text: string, tape: object, afterDocument: () => void): void {
  const options = { maxDepth: LIMITS.depth, events: tape, scanner: new Scanner(text), afterDocument };
  let events: unknown;
  try {
    events = parseEvents(text, options as ParserOptions);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const offset = error.mark?.position ?? 0;
    throw new YamlError(reasonOf(error) + likelyCause(text, offset), offset);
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

const CAUSES = [
  [/^[ -]*(?:[^\s:]+:)?\u00a0/m, 'a no-break space stands where a space should'],
  [/^```/m, 'a Markdown fence is not YAML'],
  [/(?:^|\s)\/[/*]/m, 'JSON has no comments'],
  [/\}\s*\n\{(?!\{)/, 'after a "---", kubectl needs one between JSON objects too'],
  [/\{\{/, 'a template must be rendered first'],
] as const;

/** The parser often notices a few lines after the cause. */
function likelyCause(text: string, offset: number): string {
  const around = text.slice(lineStart(text, Math.max(offset - 80, 0)), lineEnd(text, offset));
  const cause = CAUSES.find(([sign]) => sign.test(around))?.[1];
  return cause ? ` (${cause})` : '';
}
