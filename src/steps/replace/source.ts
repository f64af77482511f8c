// Reads a replacement's value, once.
import { fromBase64, textIn } from '../../resource/text/base64.js';
import type { Catalog } from '../../resource/selectors/catalog.js';
import { fail, HIDDEN, type Subject } from '../../resource/messages/report.js';
import { describeType, showValue } from '../../resource/messages/wording.js';
import { isScalar, textOf } from '../../yaml/value.js';
import type { Run } from '../step.js';
import { asText } from './fit.js';
import { checkLength, takePart } from './part.js';
import { Refusal, refusing } from './refusal.js';
import type { Options, Payload, Source, Template } from './replacement.js';
import { findField, findGiven } from './source-field.js';

export const UNDECODED =
  "a Secret's data is copied as base64; set the source's options.encoding to base64 to decode it, or to none if that is meant";

export class SourceReader {
  /** `hidden` is for a value that is bound for a Secret. */
  constructor(
    private readonly catalog: Catalog,
    private readonly run: Run,
    private readonly hidden: boolean,
  ) {}

  read(from: Source | Template, subject: Subject): Payload {
    if (!('pieces' in from)) return this.readSource(from, 'source');
    const payloads = new Map(
      Array.from(from.sources, ([name, source]) => [name, this.readSource(source, `\${${name}}`)]),
    );
    const secret = [...payloads.values()].some((payload) => payload.secret);
    const filled = (textFor: (payload: Payload, name: string) => string): string => {
      const texts = from.pieces.map((piece, index) => (index % 2 === 0 ? piece : textFor(payloads.get(piece)!, piece)));
      checkLength(texts.reduce((sum, text) => sum + text.length, 0));
      return texts.join('');
    };
    const text = (payload: Payload, name: string): string =>
      payload.line ?? scalarText(payload, `the template's \${${name}}`);
    const value = refusing(
      () => subject,
      secret || this.hidden,
      () => filled(text),
    );
    const all = [...payloads.values()];
    const formers = Array.from({ length: Math.max(0, ...all.map((each) => each.formers?.length ?? 0)) }, (_, index) =>
      filled((payload, name) => payload.formers?.[index] ?? text(payload, name)),
    );
    if (all.some((each) => each.undecoded)) this.run.report.add('warning', UNDECODED, subject);
    return this.explained('template', {
      value,
      secret,
      formers,
      plainFrom: 'template',
      hashed: all.find((each) => each.hashed)?.hashed,
    });
  }

  private explained(title: string, payload: Payload): Payload {
    const { value, secret } = payload;
    this.run.report.explain?.(
      2,
      'plain',
      `${title} = ${secret || this.hidden ? HIDDEN : value === undefined ? '(bytes)' : showValue(value)}`,
    );
    return payload;
  }

  private readSource(source: Source, label: string): Payload {
    const { payload, title, absence, subject, decoded } =
      'selector' in source ? findField(source, this.catalog, this.run) : findGiven(source);
    const explaining = this.run.report.explain !== undefined;
    if (payload) {
      return this.explained(
        explaining ? `${label}: ${title()}` : '',
        refusing(
          () => subject,
          payload.secret || this.hidden,
          () => withOptions(payload, source.options, decoded),
        ),
      );
    }
    if (source.fallback) {
      return this.explained(explaining ? `${label}: ${title()} is absent, so its default` : '', source.fallback);
    }
    throw fail(absence(), subject);
  }
}

function scalarText({ value, normalised = false }: Payload, what: string): string {
  if (value === undefined) throw new Refusal(`${what} needs UTF-8 text, and the source is not`);
  if (!isScalar(value)) throw new Refusal(`${what} needs a scalar, not ${describeType(value)}`);
  return asText(value, { normalised });
}

function withOptions(given: Payload, { encoding, part }: Options, decoded = false): Payload {
  let payload = given;
  if (encoding === 'base64' && !decoded) {
    const bytes = fromBase64(scalarText(payload, 'encoding: base64'));
    if (!bytes) throw new Refusal('the source is not base64', textOf(payload.value));
    payload = { ...payload, value: textIn(bytes), bytes, line: undefined };
  }
  return part
    ? {
        ...payload,
        value: takePart(payload.line ?? scalarText(payload, 'pattern' in part ? 'a pattern' : 'a delimiter'), part),
        bytes: undefined,
        line: undefined,
        formers: undefined,
      }
    : payload;
}
