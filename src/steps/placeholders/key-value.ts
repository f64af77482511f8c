// A value that is pasted into a properties, INI or .env text must read back as itself.
import { Refusal } from '../../edit/refusal.js';
import { KeyValueText } from '../../resource/paths/key-value/text.js';
import type { KeyValueFormat } from '../../resource/paths/place.js';
import { stringsIn } from '../../resource/strings.js';
import { YamlError } from '../../yaml/error.js';
import { getIn, type Mapping } from '../../yaml/value.js';

const STAND_IN = /__value(\d+)__/g;

function read(text: string, format: KeyValueFormat): Mapping | undefined {
  try {
    return new KeyValueText(text, format).documents[0];
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

/** `fill` gives the text, with each value as `spell` makes it. A placeholder that is no entry's value may bring lines. */
export function checkValuesSurvive(format: KeyValueFormat, fill: (spell: (value: string) => string) => string): void {
  const values: string[] = [];
  const skeleton = fill((value) => (/^[\w./@+-]*$/.test(value) ? value : `__value${values.push(value) - 1}__`));
  const meant = values.length > 0 ? read(skeleton, format) : undefined;
  if (!meant) return;
  const filled = read(fill(String), format);
  const hasStandIn = (text: unknown): boolean => String(text).includes('__value');
  for (const { path, text, isKey } of stringsIn(meant, hasStandIn)) {
    if (isKey || path.some(hasStandIn)) continue;
    const expected = text.replace(STAND_IN, (standIn, index: string) => values[Number(index)] ?? standIn);
    // A line break at the end of a line is harmless.
    if ([expected, expected.replace(/\n$/, '')].includes(getIn(filled, path) as string)) continue;
    throw new Refusal(
      `a value would not stay as it is in this .${format} text; to have it escaped, give substitute fieldPaths that go into the text`,
    );
  }
}
