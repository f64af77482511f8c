// A string that is held as what it stands for while it is edited, so that many edits parse and write it only once.
import { Embedded } from '../../yaml/embedded.js';
import { YamlError } from '../../yaml/error.js';
import { inheritLineage } from '../../yaml/lineage.js';
import { child, isCollection, isList, mapValues, type Key, type Mapping, type Value } from '../../yaml/value.js';
import { fromBase64, textIn, toBase64 } from '../text/base64.js';
import type { KeyValueText } from './key-value/text.js';
import { isOpening, type KeyValueFormat, type Opening } from './place.js';

/** A value in which strings may be open. Only a Draft holds any, and only it and the path engine see them. */
export type DraftValue = Value | OpenString;

/** Many replacements often read one values file, or write into one document. */
const MOST_REMEMBERED = 32;
const remembered = {
  base64: new Map<string, string | undefined>(),
  document: new Map<string, Embedded>(),
  properties: new Map<string, KeyValueText>(),
  ini: new Map<string, KeyValueText>(),
  env: new Map<string, KeyValueText>(),
};

function remembering<T>(known: Map<string, T>, text: string, compute: () => T): T {
  if (!known.has(text)) {
    if (known.size === MOST_REMEMBERED) known.delete(known.keys().next().value!);
    known.set(text, compute());
  }
  return known.get(text)!;
}

function read(text: string, format: KeyValueFormat | undefined): Embedded | KeyValueText {
  // JSON is JSON, whatever its key is called.
  if (!format || /^\s*\{/.test(text)) return remembering(remembered.document, text, () => new Embedded(text));
  const { KeyValueText } = require('./key-value/text.js') as typeof import('./key-value/text.js');
  return remembering(remembered[format], text, () => new KeyValueText(text, format));
}

export class OpenString {
  /** The decoded text, or the documents. */
  readonly parts: DraftValue[];

  private constructor(
    readonly kind: Opening['open'],
    private readonly stored: string,
    private readonly asRead: readonly Value[],
    private readonly embedded?: Embedded | KeyValueText,
  ) {
    this.parts = [...asRead];
  }

  /** Undefined unless it is base64 of text. */
  static decoded(value: DraftValue | undefined): OpenString | undefined {
    if (value instanceof OpenString && value.kind === 'base64') return value;
    const stored = closed(value);
    if (typeof stored !== 'string') return undefined;
    const text = remembering(remembered.base64, stored, () => textIn(fromBase64(stored)));
    return text === undefined ? undefined : new OpenString('base64', stored, [text]);
  }

  /** Throws a YamlError. */
  static documents(value: string | OpenString, format?: KeyValueFormat): OpenString {
    if (value instanceof OpenString && value.kind === 'document') return value;
    const stored = closed(value) as string;
    const embedded = read(stored, format);
    return new OpenString('document', stored, embedded.documents, embedded);
  }

  /** Undefined if the value is no such string. */
  static opened(
    value: DraftValue | undefined,
    { open, format }: Pick<Opening, 'open' | 'format'>,
  ): OpenString | undefined {
    if (open === 'base64') return OpenString.decoded(value);
    try {
      return isString(value) ? OpenString.documents(value, format) : undefined;
    } catch (error) {
      if (error instanceof YamlError) return undefined;
      throw error;
    }
  }

  get keyValues(): KeyValueText | undefined {
    return this.embedded instanceof Embedded ? undefined : this.embedded;
  }

  stepTo(index: number): Opening {
    return { open: this.kind, index, json: this.embedded?.isJson(index), format: this.keyValues?.format };
  }

  /** The string, changed only where the parts were. `close` gives a part as a plain value. */
  text(close: (part: DraftValue) => Value = closedDeeply): string {
    const parts = this.parts.map((part) => close(part));
    if (parts.length === this.asRead.length && parts.every((part, index) => part === this.asRead[index])) {
      return this.stored;
    }
    return this.embedded ? this.embedded.withDocuments(parts) : toBase64(parts[0] as string);
  }
}

export function isString(value: DraftValue | undefined): value is string | OpenString {
  return typeof value === 'string' || value instanceof OpenString;
}

/** The text of an open string, which stays open. */
export function closed(value: DraftValue | undefined): Value | undefined {
  return value instanceof OpenString ? value.text() : value;
}

export function closedDeeply(value: DraftValue): Value {
  if (value instanceof OpenString) return value.text();
  if (!isCollection(value)) return value;
  const copy = inheritLineage(isList(value) ? value.map(closedDeeply) : mapValues(value, closedDeeply), value);
  return Object.entries(value).every(([key, item]) => item === (copy as Mapping)[key]) ? value : copy;
}

/** What stands one step below. */
export function stepInto(value: DraftValue | undefined, step: Key | Opening): DraftValue | undefined {
  if (isOpening(step)) return OpenString.opened(value, step)?.parts[step.index];
  return value instanceof OpenString ? undefined : child(value, step);
}
