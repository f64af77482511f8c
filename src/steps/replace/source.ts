// Reads a replacement's value, once.
import { fromBase64, textIn } from '../../resource/base64.js';
import type { Catalog } from '../../resource/catalog.js';
import { describeMiss } from '../../resource/field-miss.js';
import { formatPath, type FieldPath } from '../../resource/field-path.js';
import { FieldWalk, type Place } from '../../resource/field-walk.js';
import { NAME, NAMESPACE } from '../../resource/id.js';
import { describeResource, fail, HIDDEN, type Subject } from '../../resource/report.js';
import type { Resource } from '../../resource/resource.js';
import { candidates, matchingId } from '../../resource/selector.js';
import { describeType, listSome, showValue } from '../../resource/wording.js';
import { equal, getIn, isScalar, startsWith, textOf, type Path, type Value } from '../../yaml/value.js';
import { referencesIn } from '../references/find.js';
import { followed, willGetHash } from '../references/follow.js';
import { referentOf } from '../references/referents.js';
import { hintFor } from '../scope.js';
import type { Run } from '../step.js';
import { asText } from './fit.js';
import { checkLength, takePart } from './part.js';
import {
  Refusal,
  type FieldSource,
  type GivenSource,
  type Options,
  type Payload,
  type Source,
  type Template,
} from './replacement.js';

export const UNDECODED =
  "a Secret's data is copied as base64; set the source's options.encoding to base64 to decode it, or to none if that is meant";

/** A payload, or why there is none. */
interface Finding {
  readonly payload: Payload | undefined;
  readonly title: () => string;
  readonly absence: () => string;
  readonly subject: Subject;
  readonly decoded?: boolean;
}

/** Turns a stage's refusal into a failure that names the place. */
export function refusing<T>(subject: () => Subject, secret: boolean, stage: () => T): T {
  try {
    return stage();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw fail(
      error.message + (secret || error.value === undefined ? '' : ` (the value is ${showValue(error.value)})`),
      subject(),
    );
  }
}

/** The field's value with the references in it naming their referents as of now. */
export function followedValue(catalog: Catalog, resource: Resource, path: Path, run: Run): Value | undefined {
  const within = referencesAt(resource, path, run);
  return getIn(within.length === 0 ? resource.object : followed(catalog, resource, within, run), path);
}

function referencesAt(resource: Resource, path: Path, run: Run): ReturnType<typeof referencesIn> {
  return referencesIn(resource, run.references).filter(
    (reference) =>
      startsWith(reference.path, path) || (reference.namespacePath && startsWith(reference.namespacePath, path)),
  );
}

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
      'selector' in source ? this.findField(source) : findGiven(source);
    const explaining = this.run.report.explain !== undefined;
    if (payload)
      return this.explained(
        explaining ? `${label}: ${title()}` : '',
        refusing(
          () => subject,
          payload.secret || this.hidden,
          () => withOptions(payload, source.options, decoded),
        ),
      );
    if (source.fallback)
      return this.explained(explaining ? `${label}: ${title()} is absent, so its default` : '', source.fallback);
    throw fail(absence(), subject);
  }

  private findField({ selector, path, options, at }: FieldSource): Finding {
    const { catalog, run } = this;
    const matches = [...candidates(selector, catalog)]
      .map((position) => catalog.resources[position]!)
      .filter((each) => matchingId(selector, each, run.kinds));
    if (matches.length > 1)
      throw fail(
        `the source ${selector.describe()} is ambiguous: it matches ${listSome(matches, describeResource)}; add a kind, name or namespace`,
        { at },
      );
    const [resource] = matches;
    if (!resource)
      return {
        payload: undefined,
        subject: { at },
        title: selector.describe,
        absence: () => `the source ${selector.describe()} matches no resource${hintFor(selector, catalog, run)}`,
      };

    const subject = { at, resource, field: path.text };
    const title = (): string => `${describeResource(resource)} ${path.text}`;
    const { field, absence } = findIn(resource.object, path, options, subject, resource.sensitive);
    if (!field) return { payload: undefined, subject, title, absence };
    const { place } = field;
    const isId = [NAME, NAMESPACE].some((each) => startsWith(place.path, each));
    const value = place.inside ? field.value : followedValue(catalog, resource, place.path, run);
    const named = this.namedAt(resource, place.path);
    const payload: Payload = {
      value,
      secret: resource.holdsSecret || (resource.sensitive && !isId),
      hashed: named && willGetHash(named, run) ? named : undefined,
      formers: named
        ? run.formerIds(named).map((id) => id.name)
        : isId
          ? run.formerIds(resource).map((id) => id.namespace)
          : undefined,
      undecoded: resource.id.kind === 'Secret' && place.path[0] === 'data' && !options.encoding,
    };
    return { payload, subject, title, absence, decoded: place.inside?.decoded };
  }

  /** The resource whose name a field holds. */
  private namedAt(resource: Resource, path: Path): Resource | undefined {
    if (startsWith(path, NAME)) return resource;
    const reference = referencesAt(resource, path, this.run).find((each) => equal(each.path, path));
    return reference && referentOf(this.catalog, resource, reference, this.run);
  }
}

function findGiven({ payload, title, path, options, at }: GivenSource): Finding {
  const subject = { at, field: path?.text };
  if (!payload || !path)
    return {
      payload,
      subject,
      title: () => title,
      absence: () => `${title} is absent or empty, and the source has no default`,
    };
  const { field, absence } = findIn(payload.value ?? '', path, options, subject, true);
  return {
    payload: field && { ...payload, value: field.value, bytes: undefined, line: undefined },
    subject,
    title: () => `${title} ${path.text}`,
    absence,
    decoded: field?.place.inside?.decoded,
  };
}

interface Field {
  readonly value: Value;
  readonly place: Place;
}

/** Null counts as absent. A path may reach several fields if they agree. */
function findIn(
  holder: Value,
  path: FieldPath,
  { encoding }: Options,
  subject: Subject,
  sensitive: boolean,
): { field: Field | undefined; absence: () => string } {
  const fields: Field[] = [];
  const visit = (value: Value | undefined, place: Place): Value | undefined => {
    if (value !== null) fields.push({ value: value!, place });
    return value;
  };
  const walk = new FieldWalk(path, { reading: true, base64: encoding === 'base64', visit });
  walk.over(holder);
  const absence = (): string =>
    `the source field is missing: ${walk.reached > 0 ? 'it is null' : describeMiss(walk.miss!, path, sensitive)}`;
  const [field] = fields;
  // A document that cannot be read may well hold the field, so a default would be a guess.
  if (!field && walk.miss?.unreadable) throw fail(absence(), subject);
  if (fields.some(({ value }) => !equal(value, field!.value))) {
    throw fail(
      `the source is ambiguous: ${listSome(fields, ({ place }) => formatPath(place.path))} hold different values; name one field`,
      subject,
    );
  }
  return { field, absence };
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
