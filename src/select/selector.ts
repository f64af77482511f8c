import type { Kinds } from '../kubernetes/kinds.js';
import { child, type Path, type Value } from '../yaml/value.js';
import { ANNOTATIONS, LABELS, namespaceOrDefault, type Id } from '../resource/id.js';
import type { Location } from '../report/report.js';
import { noteFieldUsed } from '../report/repeated-keys.js';
import type { Resource } from '../resource/resource.js';
import type { Catalog } from './catalog.js';
import type { FieldTerm } from './field-selector.js';
import type { IdPattern } from './id-pattern.js';
import { meetsAll, type Requirement } from './label-selector.js';
import { lookupsFor } from './lookups.js';

export const ID_FIELDS = ['name', 'kind', 'namespace', 'group', 'version'] as const;

/** Conditions that must all hold; those on ids, within one id. */
export interface Selector {
  readonly at: Location;
  /** As the user wrote it. */
  readonly describe: () => string;
  /** Sources compare exactly, and to them a cluster-scoped resource is in `default`, as in kustomize. */
  readonly ofSource: boolean;
  readonly group?: IdPattern;
  readonly version?: IdPattern;
  readonly kind?: IdPattern;
  readonly name?: IdPattern;
  readonly namespace?: IdPattern;
  readonly nameGlob?: IdPattern;
  readonly pathGlob?: IdPattern;
  /** A glob on the files whose documents it takes, instead of resources. */
  readonly document?: IdPattern;
  readonly labels?: readonly Requirement[];
  readonly annotations?: readonly Requirement[];
  readonly fields?: readonly FieldTerm[];
  readonly scope?: 'Cluster' | 'Namespaced';
}

export function isUnconditional(selector: Selector): boolean {
  const { nameGlob, pathGlob, document, labels, annotations, fields, scope } = selector;
  return !(
    ID_FIELDS.some((field) => selector[field]) ||
    nameGlob ||
    pathGlob ||
    document ||
    labels?.length ||
    annotations?.length ||
    fields?.length ||
    scope
  );
}

/** A map of a file that is no resource, such as Helm values. */
export function isOtherDocument({ asRead: { id }, origin }: Resource): boolean {
  if (id.kind !== '' && id.name !== '') return false;
  return origin.paths.length > 0 && (id.kind === '' || origin.read(['metadata', 'generateName']) === undefined);
}

/** A kustomization is a document to its user, even if it has a name. */
function isDocument(resource: Resource): boolean {
  return isOtherDocument(resource) || resource.id.group === 'kustomize.config.k8s.io';
}

function holds(pattern: IdPattern | undefined, value: string): boolean {
  return pattern === undefined || pattern.test(value);
}

function namespaceHolds({ namespace: pattern, ofSource }: Selector, id: Id, current: Id, kinds: Kinds): boolean {
  if (!pattern) return true;
  // A previous id does not tell an unset namespace from `default`, so it is unset as long as the current one is.
  const isAsNow = namespaceOrDefault(id) === namespaceOrDefault(current) || kinds.isClusterScoped(id);
  const namespace = isAsNow ? current.namespace : namespaceOrDefault(id);
  if (pattern.test(namespace)) return true;
  // Only a pattern that asks for `default`: `.+` is how one says "has a namespace".
  return (
    namespace === '' &&
    pattern.text.includes('default') &&
    pattern.test('default') &&
    (ofSource || !kinds.isClusterScoped(id))
  );
}

function entryOf(resource: Resource, map: Path, key: string): Value | undefined {
  const path = [...map, key];
  noteFieldUsed(resource, path);
  return resource.read(path);
}

/** The newest id by which the resource meets the conditions. That is enough to reject it, or to limit a step to it. */
export function idMeeting(selector: Selector, resource: Resource, kinds: Kinds): Id | undefined {
  const { group, version, kind, name, nameGlob, pathGlob, document, labels, annotations, fields, scope } = selector;
  const id = resource.selectableIds.findLast(
    (each) =>
      holds(kind, each.kind) &&
      holds(name, each.name) &&
      holds(group, each.group) &&
      holds(version, each.version) &&
      holds(nameGlob, each.name) &&
      namespaceHolds(selector, each, resource.id, kinds) &&
      (!scope || kinds.isClusterScoped(each) === (scope === 'Cluster')),
  );
  if (!id || (pathGlob && !resource.origin.paths.some(pathGlob.test))) return undefined;
  if (document && !(isDocument(resource) && resource.origin.paths.some(document.test))) return undefined;
  if (labels && !meetsAll(labels, (key) => entryOf(resource, LABELS, key))) return undefined;
  if (
    annotations &&
    !meetsAll(annotations, (key) => child(resource.bookkeeping, key) ?? entryOf(resource, ANNOTATIONS, key))
  ) {
    return undefined;
  }
  return !fields || fields.every((term) => term.holdsFor(resource)) ? id : undefined;
}

/** The newest id by which the selector takes the resource. Only `document` takes what is no resource. */
export function matchingId(selector: Selector, resource: Resource, kinds: Kinds): Id | undefined {
  const id = idMeeting(selector, resource, kinds);
  return id && (selector.document || !isOtherDocument(resource)) ? id : undefined;
}

/** The positions, in order, of the resources that the selector may take. */
export function candidates(selector: Selector, catalog: Catalog): Iterable<number> {
  return catalog.narrow(lookupsFor(selector));
}
