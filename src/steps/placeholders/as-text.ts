// The rule of `vars` and of our own `substitute`: a value is text, and never becomes part of the syntax around it.
import type { ResourceEditor } from '../../edit/editor.js';
import { asText, fit } from '../../edit/fit.js';
import { checkLength } from '../../edit/part.js';
import { Refusal } from '../../edit/refusal.js';
import { describeType } from '../../report/wording.js';
import { formatAt, type Place } from '../../resource/paths/place.js';
import type { Payload } from '../../sources/source.js';
import { applySplices, type Splice } from '../../yaml/splice.js';
import { isScalar, type Value } from '../../yaml/value.js';
import type { Filling, Site } from './fill.js';
import { escapeForJson, isJson, liesInStrings } from './json.js';
import type { TextFormat } from './pasted.js';

/** A value, or text that is written in the field itself, as a default is. */
export type Part = Payload | string;

/** A piece of text, and what takes its place. */
export interface Placeholder {
  readonly start: number;
  readonly end: number;
  readonly parts: readonly Part[];
}

export function textOfParts(parts: readonly Part[], escape = (text: string): string => text): string {
  const textOfValue = ({ value }: Payload): string => {
    if (isScalar(value)) return escape(asText(value));
    const found = value === undefined ? '' : `, not ${describeType(value)}`;
    throw new Refusal(`a placeholder in a key or a longer text needs a scalar${found}`);
  };
  return parts.map((part) => (typeof part === 'string' ? part : textOfValue(part))).join('');
}

function splicesOf(placeholders: readonly Placeholder[], escape?: (text: string) => string): Splice[] {
  return placeholders.map(({ start, end, parts }) => ({ start, end, text: textOfParts(parts, escape) }));
}

function formatOf(place: Place): TextFormat | undefined {
  return /\.ya?ml$/.test(String(place.path.at(-1))) ? 'yaml' : formatAt(place);
}

function splicesIn(
  { text, place, isKey }: Site,
  placeholders: readonly Placeholder[],
  editor: ResourceEditor,
): Splice[] {
  const splices = splicesOf(placeholders);
  checkLength(splices.reduce((sum, splice) => sum + splice.text.length, text.length));
  if (!isJson(text, splices)) {
    const format = place.inside?.format || isKey ? undefined : formatOf(place);
    if (format) {
      const { checkValuesSurvive } = require('./pasted.js') as typeof import('./pasted.js');
      checkValuesSurvive(format, (spell) => applySplices(text, splicesOf(placeholders, spell)));
    }
    return splices;
  }
  const escaped = liesInStrings(text, splices).map((isInString, index) =>
    isInString ? { ...splices[index]!, text: textOfParts(placeholders[index]!.parts, escapeForJson) } : splices[index]!,
  );
  if (!isJson(applySplices(text, escaped))) {
    editor.warn('this JSON is no longer valid; put quotes around a placeholder that stands for a string', place);
  }
  return escaped;
}

/** The one placeholder that is the whole field, if there is one. */
export function wholeField<P extends Placeholder>({ text, takesText }: Site, [first]: readonly P[]): P | undefined {
  return !takesText && first?.start === 0 && first.end === text.length ? first : undefined;
}

export function payloadsOf(placeholders: readonly Placeholder[]): Payload[] {
  return placeholders.flatMap(({ parts }) => parts.filter((part) => typeof part !== 'string'));
}

/** The result is a string, unless a schema says otherwise. */
export function asString(site: Site, placeholders: readonly Placeholder[]): Filling['result'] {
  return (editor) => {
    const splices = splicesIn(site, placeholders, editor);
    const filled = applySplices(site.text, splices);
    const isTyped = !site.takesText && editor.declared(site.place) !== undefined;
    return { splices, value: isTyped ? fit(filled, '', site.place, editor) : filled };
  };
}

/** The value of a placeholder that is a whole field. Bytes have none. */
export function valueOfParts(parts: readonly Part[]): Value {
  const [first] = parts;
  return (parts.length === 1 && typeof first === 'object' ? first.value : undefined) ?? textOfParts(parts);
}

/** A whole field takes its type as a created field does. */
export function asCreated({ place }: Site, { parts }: Placeholder): Filling['result'] {
  return (editor) => ({ value: fit(valueOfParts(parts), undefined, place, editor, true) });
}
