// A value that is pasted into a properties, INI, .env or YAML text must read back as itself.
import { Refusal } from '../../edit/refusal.js';
import { KeyValueText } from '../../resource/paths/key-value/text.js';
import type { KeyValueFormat } from '../../resource/paths/place.js';
import { stringsIn } from '../../resource/strings.js';
import { Embedded } from '../../yaml/embedded.js';
import { YamlError } from '../../yaml/error.js';
import { getIn, isCollection, isList, textOf, type Value } from '../../yaml/value.js';

export type TextFormat = KeyValueFormat | 'yaml';

const STAND_IN = /__value(\d+)__/g;
/** No format gives these values another meaning. */
const HARMLESS = /^(?:[\w.+][\w./@+-]*)?$/;
/** Its author has spelled it for its place: in quotes, or with its later lines indented. */
const WRITTEN_AS_YAML = /^(?:".*"|'.*'|~|[^\n]*(?:\n+ [^\n]*)+)\n*$/;

/** The text's documents. Undefined if it cannot be parsed. */
function read(text: string, format: TextFormat): readonly Value[] | undefined {
  try {
    return (format === 'yaml' ? new Embedded(text) : new KeyValueText(text, format)).documents;
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

function hasStandIn(text: unknown): boolean {
  return String(text).includes('__value');
}

/** `fill` gives the text, with each value as `spell` makes it. A placeholder that is no entry's value may bring lines. */
export function checkValuesSurvive(format: TextFormat, fill: (spell: (value: string) => string) => string): void {
  const values: string[] = [];
  const skeleton = fill((value) => (HARMLESS.test(value) ? value : `__value${values.push(value) - 1}__`));
  const meant = values.length > 0 ? read(skeleton, format) : undefined;
  if (!meant) return;
  const filled = read(fill(String), format);
  for (const { path, text, isKey } of stringsIn(meant, hasStandIn)) {
    // A document that is one scalar is a template, or the placeholder stands for all of it.
    if (isKey || path.length === 1 || path.some(hasStandIn)) continue;
    // In YAML, a value may be several items, as in `[${hosts}]`.
    const [before, after] = [meant, filled].map((documents) => getIn(documents, path.slice(0, -1)));
    if (format === 'yaml' && isList(before) && isList(after) && after.length > before.length) continue;
    const expected = text.replace(STAND_IN, (standIn, index: string) => values[Number(index)] ?? standIn);
    const found = getIn(filled, path);
    if (found !== undefined && survives(expected, found, format)) continue;
    throw new Refusal(
      `a value would not stay as it is in this .${format} text; to have it escaped, give substitute fieldPaths that go into the text`,
    );
  }
}

function survives(expected: string, found: Value, format: TextFormat): boolean {
  if (format === 'yaml' && (isCollection(found) || WRITTEN_AS_YAML.test(expected))) return true;
  // A line break at the end of a line is harmless.
  const text = found === null ? undefined : textOf(found);
  return text === expected || text === expected.replace(/\n(\n?)$/, '$1');
}
