// What is sent to a cluster, and what comes back.
import { isCrd } from '../../kubernetes/kinds.js';
import { LOCAL_CONFIG } from '../../resource/annotations.js';
import { ANNOTATIONS, apiVersionOf, isNamespace, type Id } from '../../resource/id.js';
import type { Resource } from '../../resource/resource.js';
import { toBase64 } from '../../resource/text/base64.js';
import {
  changedPaths,
  getIn,
  isMapping,
  mappingOf,
  mapValues,
  setIn,
  textOf,
  type Mapping,
  type Path,
} from '../../yaml/value.js';
import { contentsOf } from '../contents.js';
import type { Manifest } from '../manifest.js';

/** On the Namespaces and CRDs that apply created. Stored in clusters: never change it. */
const CREATED_MARK = [...ANNOTATIONS, 'krm-replace/created'];
const SERVERS_METADATA = new Set(['managedFields', 'resourceVersion', 'generation']);

export interface Sendable {
  readonly id: Id;
  readonly object: Mapping;
}

/** An object of a manifest, and its counterpart in the cluster. */
export interface Target extends Sendable {
  /** The id under which the server has such objects now. Undefined if it has no such kind. */
  readonly address: Id | undefined;
  /** Whether the server takes the apiVersion that the manifest gives. */
  readonly served: boolean;
  readonly live?: Mapping;
}

/** Deleting one of these deletes all that it holds, and others need it to be there first. */
export function isNamespaceOrCrd({ id }: Pick<Sendable, 'id'>): boolean {
  return isNamespace(id) || isCrd(id);
}

export function isMarked(live: Mapping | undefined): boolean {
  return getIn(live, CREATED_MARK) === 'true';
}

/**
 * The mark is sent again whenever it is there, as an apply without it would erase it. One in the manifest proves
 * nothing.
 */
export function withMark(target: Target): Target {
  const { object, live } = target;
  if (!isNamespaceOrCrd(target)) return target;
  if (!live || isMarked(live)) return { ...target, object: setIn(object, CREATED_MARK, 'true') };
  return getIn(object, CREATED_MARK) === undefined
    ? target
    : { ...target, object: setIn(object, CREATED_MARK, undefined) };
}

export function metadataText(object: Mapping | undefined, field: string): string {
  return textOf(getIn(object, ['metadata', field]));
}

export function isTerminating(live: Mapping | undefined): boolean {
  return metadataText(live, 'deletionTimestamp') !== '';
}

/** All that kubectl needs to get or delete an object. */
export function stubOf(id: Id): Mapping {
  const metadata = { name: id.name, ...(id.namespace && { namespace: id.namespace }) };
  return { apiVersion: apiVersionOf(id), kind: id.kind, metadata };
}

/** Leaves out what the server and its controllers keep for themselves, and the version that an object was read in. */
export function differences(before: Mapping, after: Mapping): Path[] {
  return changedPaths(before, after).filter(
    ([first, second]) =>
      first !== 'status' && first !== 'apiVersion' && !(first === 'metadata' && SERVERS_METADATA.has(second as string)),
  );
}

function isLocal({ id, object }: Resource): boolean {
  const annotation = getIn(object, [...ANNOTATIONS, LOCAL_CONFIG]);
  return (
    (annotation !== undefined && textOf(annotation) !== 'false') ||
    ['krm-replace', 'kustomize.config.k8s.io'].includes(id.group)
  );
}

/** The server turns `stringData` into `data` that no manager owns, so a key that a later release drops would stay. */
function withoutStringData({ id, object }: Resource): Mapping {
  const { stringData, ...rest } = object;
  if (id.kind !== 'Secret' || id.group !== '' || !isMapping(stringData)) return object;
  // What is malformed is left for the server to refuse.
  if (!isMapping(object.data ?? {}) || Object.values(stringData).some((value) => typeof value !== 'string')) {
    return object;
  }
  return { ...rest, data: { ...mappingOf(object.data), ...mapValues(stringData, (value) => toBase64(textOf(value))) } };
}

/** Without local configs and bookkeeping, and with Namespaces and CRDs first. */
export function sendable(manifest: Manifest): Sendable[] {
  const objects = contentsOf(manifest)
    .resources.filter((resource) => !isLocal(resource))
    .map((resource) => ({ id: resource.id, object: withoutStringData(resource) }));
  return [...objects.filter(isNamespaceOrCrd), ...objects.filter((each) => !isNamespaceOrCrd(each))];
}
