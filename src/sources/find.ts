// Finds what a source names: a field of one resource, or of a file or variable.
import type { Workspace } from '../edit/workspace.js';
import { awaitsHash } from '../references/copied.js';
import { Draft } from '../resource/draft.js';
import { describeResource, fail, showPath, type Report, type Subject } from '../report/report.js';
import { isSecretField, isSecretObject, SECRET_KEYS } from '../secrets/secret-fields.js';
import { listSome } from '../report/wording.js';
import { describeMiss } from '../select/field-miss.js';
import type { FieldPath } from '../resource/paths/field-path.js';
import { FieldWalk } from '../select/field-walk.js';
import type { Place } from '../resource/paths/place.js';
import { noteFieldUsed } from '../report/repeated-keys.js';
import { Resource } from '../resource/resource.js';
import { hintFor } from '../select/hints.js';
import { candidates, matchingId, type Selector } from '../select/selector.js';
import { equal, type Mapping, type Value } from '../yaml/value.js';
import type { ExternalSource, FieldSource, Payload, SourceOptions } from './source.js';

/** A payload, or why there is none. */
export interface Finding {
  readonly payload: Payload | undefined;
  readonly title: () => string;
  readonly absence: () => string;
  readonly subject: Subject;
  /** Where a resource has the field. */
  readonly place?: Place;
  /** The path went on into base64, so there is nothing left to decode. */
  readonly decoded?: boolean;
  /** It stands under the data of a Secret. */
  readonly inSecret?: boolean;
}

/** The config's own resources are looked at first: those of its kustomization, or of its kpt package. */
export function resourcesMatching(selector: Selector, { catalog, kinds }: Workspace): Resource[] {
  const all = Array.from(candidates(selector, catalog), (position) => catalog.resources[position]!).filter((each) =>
    matchingId(selector, each, kinds),
  );
  const own = all.filter(({ placement }) => placement.reach === 'own' && placement.level === 0);
  return own.length > 0 ? own : all;
}

export function findField(source: FieldSource, workspace: Workspace, self: Resource | undefined): Finding {
  const { selector, at } = source;
  if (selector === 'self' || selector instanceof Resource) {
    return findInResource(workspace.versionOf(selector === 'self' ? self! : selector)!, source, workspace);
  }
  const matches = resourcesMatching(selector, workspace);
  if (matches.length > 1) {
    throw fail(
      `the source ${selector.describe()} is ambiguous: it matches ${listSome(matches, describeResource)}; add a kind, name or namespace`,
      { at },
    );
  }
  if (matches.length === 0) {
    return {
      payload: undefined,
      subject: { at },
      title: selector.describe,
      absence: () =>
        `the source ${selector.describe()} matches no resource${hintFor(selector, workspace.catalog, workspace)}`,
    };
  }
  return findInResource(matches[0]!, source, workspace);
}

function findInResource(resource: Resource, { path, options, at }: FieldSource, workspace: Workspace): Finding {
  const subject = { at, resource, field: path.text };
  const title = (): string => `${describeResource(resource)} ${path.text}`;
  const draft = resource.draft ?? new Draft(resource.object);
  const { field, absence } = findIn(draft, path, options, subject);
  if (!field) return { payload: undefined, subject, title, absence };
  const { place } = field;
  workspace.usage.reads.push({ origin: resource.origin, path: place.path });
  noteFieldUsed(resource, place.path);
  const payload: Payload = {
    value: place.inside ? field.value : (workspace.resolved(resource, place.path) ?? field.value),
    hashed: awaitsHash(workspace.catalog, resource, place.path, workspace.context),
    undecoded: isSecretObject(draft.root) && place.path[0] === SECRET_KEYS[0] && !options.encoding,
  };
  return {
    payload,
    subject,
    title,
    absence,
    place,
    decoded: place.inside?.decoded,
    inSecret: isSecretField(draft.root, place.path),
  };
}

export function findExternal(
  { load, title, path, options, at }: ExternalSource,
  values: Mapping,
  report: Report,
): Finding {
  const subject = { at, field: path?.text };
  const payload = load(values, report);
  if (!payload || !path) {
    return {
      payload,
      subject,
      title: () => title,
      absence: () => `${title} is absent or empty, and the source has no default`,
    };
  }
  // A draft is only read here, so its root may be any value.
  const { field, absence } = findIn(new Draft((payload.value ?? '') as Mapping), path, options, subject);
  return {
    payload: field && { ...payload, value: field.value, bytes: undefined, line: undefined },
    subject,
    title: () => `${title} ${path.text}`,
    absence: () =>
      absence(
        title === 'values'
          ? 'the values have no such field; give it under values, with --values or with --set'
          : `${title} has no such field`,
      ),
    decoded: field?.place.inside?.decoded,
  };
}

/** Null counts as absent. A path may reach several fields if they agree. */
function findIn(
  draft: Draft,
  path: FieldPath,
  { encoding }: SourceOptions,
  subject: Subject,
): { field: { value: Value; place: Place } | undefined; absence: (headline?: string) => string } {
  const walk = new FieldWalk(draft.root, path, { reading: true, base64: encoding === 'base64' });
  const object = subject.resource && draft.root;
  const fields = walk.found
    .map(({ place }) => ({ place, value: draft.get(place.route)! }))
    .filter(({ value }) => value !== null);
  const absence = (headline = 'the source field is missing'): string =>
    `${headline}: ${walk.found.length > 0 ? 'it is null' : describeMiss(walk.miss!, path, object)}`;
  const [field] = fields;
  // A document that cannot be read may well hold the field, so a default would be a guess.
  if (!field && walk.miss?.unreadable) throw fail(absence(), subject);
  if (fields.some(({ value }) => !equal(value, field!.value))) {
    throw fail(
      `the source is ambiguous: ${listSome(fields, ({ place }) => showPath(place.path, object))} hold different values; name one field`,
      subject,
    );
  }
  return { field, absence };
}
