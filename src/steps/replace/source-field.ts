// Finds what a source names: a field of one resource, or of a file or variable.
import type { Catalog } from '../../resource/selectors/catalog.js';
import { describeMiss } from '../../resource/paths/field-miss.js';
import { formatPath, type FieldPath } from '../../resource/paths/field-path.js';
import { FieldWalk, type Place } from '../../resource/paths/field-walk.js';
import { NAME, NAMESPACE } from '../../resource/id.js';
import { describeResource, fail, type Subject } from '../../resource/messages/report.js';
import { candidates, matchingId } from '../../resource/selectors/selector.js';
import { listSome } from '../../resource/messages/wording.js';
import { equal, startsWith, type Value } from '../../yaml/value.js';
import { awaitsHash, namedAt, resolvedValue } from '../../references/copied.js';
import { hintFor } from '../../resource/selectors/scope.js';
import type { Run } from '../step.js';
import type { FieldSource, GivenSource, Options, Payload } from './replacement.js';

/** A payload, or why there is none. */
interface Finding {
  readonly payload: Payload | undefined;
  readonly title: () => string;
  readonly absence: () => string;
  readonly subject: Subject;
  readonly decoded?: boolean;
}

export function findField({ selector, path, options, at }: FieldSource, catalog: Catalog, run: Run): Finding {
  const matches = [...candidates(selector, catalog)]
    .map((position) => catalog.resources[position]!)
    .filter((each) => matchingId(selector, each, run.kinds));
  if (matches.length > 1) {
    throw fail(
      `the source ${selector.describe()} is ambiguous: it matches ${listSome(matches, describeResource)}; add a kind, name or namespace`,
      { at },
    );
  }
  const [resource] = matches;
  if (!resource) {
    return {
      payload: undefined,
      subject: { at },
      title: selector.describe,
      absence: () => `the source ${selector.describe()} matches no resource${hintFor(selector, catalog, run)}`,
    };
  }

  const subject = { at, resource, field: path.text };
  const title = (): string => `${describeResource(resource)} ${path.text}`;
  const { field, absence } = findIn(resource.object, path, options, subject, resource.sensitive);
  if (!field) return { payload: undefined, subject, title, absence };
  const { place } = field;
  const isId = [NAME, NAMESPACE].some((each) => startsWith(place.path, each));
  const value = place.inside ? field.value : (resolvedValue(catalog, resource, place.path, run) ?? field.value);
  const named = namedAt(catalog, resource, place.path, run);
  const payload: Payload = {
    value,
    secret: resource.holdsSecret || (resource.sensitive && !isId),
    hashed: awaitsHash(catalog, resource, place.path, run),
    formers: named
      ? run.formerIds(named).map((id) => id.name)
      : run.formerIds(resource).flatMap((id) => (isId ? id.namespace : [])),
    undecoded: resource.id.kind === 'Secret' && place.path[0] === 'data' && !options.encoding,
  };
  return { payload, subject, title, absence, decoded: place.inside?.decoded };
}

export function findGiven({ payload, title, path, options, at }: GivenSource): Finding {
  const subject = { at, field: path?.text };
  if (!payload || !path) {
    return {
      payload,
      subject,
      title: () => title,
      absence: () => `${title} is absent or empty, and the source has no default`,
    };
  }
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
