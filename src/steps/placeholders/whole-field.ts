// The type of a `${...}` that is a whole field.
import type { ResourceEditor } from '../../edit/editor.js';
import { fit, knownType } from '../../edit/fit.js';
import { Refusal } from '../../edit/refusal.js';
import { Embedded } from '../../yaml/embedded.js';
import { YamlError } from '../../yaml/error.js';
import { readPlain } from '../../yaml/scalar.js';
import { isCollection, isList, isMapping, type Value } from '../../yaml/value.js';
import type { Run } from '../step.js';
import { textOfParts, valueOfParts, type Part } from './as-text.js';
import type { Site } from './fill.js';

// Private-use characters, which stand for values while a default is parsed, so that none becomes YAML.
const STAND_IN = /(\ue000\d+\ue001)/;

function withValues(parsed: Value, parts: readonly Part[]): Value {
  const partsIn = (text: string): Part[] =>
    text
      .split(STAND_IN)
      .flatMap((piece, index) => (index % 2 === 0 ? piece || [] : parts[Number(piece.slice(1, -1))]!));
  if (typeof parsed === 'string') return textOfParts(partsIn(parsed));
  if (isList(parsed)) return parsed.map((item) => withValues(item, parts));
  if (!isMapping(parsed)) return parsed;
  return Object.fromEntries(
    Object.entries(parsed).map(([key, item]) => [textOfParts(partsIn(key)), withValues(item, parts)]),
  );
}

/** Undefined for a default that is only text, such as `#fff` or `[::1]:80`. */
function defaultAsYaml(parts: readonly Part[]): Value | undefined {
  const text = parts.map((part, index) => (typeof part === 'string' ? part : `\ue000${index}\ue001`)).join('');
  if (!/^(?:\[.*\]|\{.*\}|".*"|'.*')$/s.test(text)) {
    return text === '' || typeof readPlain(text) === 'string' ? undefined : readPlain(text);
  }
  try {
    return withValues(new Embedded(text).documents[0]!, parts);
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

export interface WholeField {
  readonly parts: readonly Part[];
  /** A filter gives text, as quotes do. */
  readonly kind: 'value' | 'default' | 'filtered';
}

const QUOTES_LOST = 'kustomize drops the quotes that say if this is a string';
const FOR_STRING = 'a filter such as |lower gives one';

function isQuoted({ text, place, spelling }: Site, { parts, kind }: WholeField, { quotesInFiles }: Run): boolean {
  if (!quotesInFiles || place.inside) return spelling().style !== 'plain';
  const way = quotesInFiles(text);
  if (way === 'quoted' || way === 'plain') return way === 'quoted';
  if (way === 'both') {
    throw new Refusal(`${QUOTES_LOST}, and the build has it both with and without them; ${FOR_STRING}`);
  }
  // The user has given the value its type.
  if (kind === 'value' && typeof valueOfParts(parts) !== 'string') return false;
  throw new Refusal(
    `${QUOTES_LOST}, and not all files of the build can be read from here; ${FOR_STRING}, and a number or boolean in the values keeps its type`,
  );
}

/** A schema decides first. Without one, a placeholder in quotes gives a string, and an unquoted default is YAML. */
export function valueOfWholeField(site: Site, whole: WholeField, editor: ResourceEditor, run: Run): Value {
  const [{ place }, { parts, kind }] = [site, whole];
  const known = knownType(undefined, place, editor);
  const takesText = (): boolean => (known ? known === 'string' : kind === 'filtered' || isQuoted(site, whole, run));
  const yaml = kind === 'default' ? defaultAsYaml(parts) : undefined;
  if (typeof yaml === 'string') return known ? fit(yaml, '', place, editor) : yaml;
  if (yaml !== undefined && !takesText()) {
    return known || isCollection(yaml) ? fit(yaml, undefined, place, editor) : yaml;
  }
  const value = fit(valueOfParts(parts), undefined, place, editor, true);
  // No text could stand for a map or a list, and in JSON a placeholder cannot be without quotes.
  return typeof value === 'string' || isCollection(value) || !takesText() ? value : textOfParts(parts);
}
