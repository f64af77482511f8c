// A source's `format: yaml`.
import { Refusal } from '../edit/refusal.js';
import { describeType } from '../report/wording.js';
import { Embedded } from '../yaml/embedded.js';
import { YamlError } from '../yaml/error.js';
import { lineFinder } from '../yaml/lines.js';
import { isCollection, textOf, type Value } from '../yaml/value.js';
import type { Payload, SourceOptions } from './source.js';

function documentsIn(text: string): Value[] {
  try {
    return new Embedded(text).documents.filter((document) => document !== null);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    // The parser's own words may quote a key, which in a secret text is secret too.
    throw new Refusal(`format: yaml cannot read line ${lineFinder(text)(error.offset)} of the source`);
  }
}

/** A source that is a map or a list already stays as it is. */
export function parsed(payload: Payload, { format }: SourceOptions): Payload {
  if (!format || isCollection(payload.value)) return payload;
  if (payload.value === undefined) throw new Refusal('format: yaml needs UTF-8 text, and the source is not');
  const [value, ...others] = documentsIn(textOf(payload.value));
  if (others.length > 0 || !isCollection(value)) {
    const found = others.length > 0 ? 'several documents' : value === undefined ? 'nothing' : describeType(value);
    throw new Refusal(`format: yaml needs one map or list, and the source holds ${found}`);
  }
  return { ...payload, value, bytes: undefined, line: undefined };
}
