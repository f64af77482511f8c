// What is sent to a cluster.
import { isCrd } from '../../kubernetes/kinds.js';
import { ANNOTATIONS, isNamespace, type Id } from '../../resource/id.js';
import type { Resource } from '../../resource/resource.js';
import { getIn, isCollection, setIn, textOf, type Mapping, type Value } from '../../yaml/value.js';
import { contentsOf } from '../contents.js';
import type { Manifest } from '../manifest.js';

/** On the Namespaces and CRDs that apply created. Stored in clusters: never change it. */
const CREATED_MARK = [...ANNOTATIONS, 'krm-replace/created'];
const LOCAL_CONFIG = [...ANNOTATIONS, 'config.kubernetes.io/local-config'];

export interface Sendable {
  readonly id: Id;
  readonly object: Mapping;
}

/** Deleting one of these deletes all that it holds, and others need it to be there first. */
export function isHolder({ id }: Sendable): boolean {
  return isNamespace(id) || isCrd(id);
}

export function isMarked(live: Mapping | undefined): boolean {
  return getIn(live, CREATED_MARK) === 'true';
}

/**
 * The mark is sent again whenever it is there, as an apply without it would erase it. One in the manifest proves
 * nothing.
 */
export function withMark({ id, object }: Sendable, live: Mapping | undefined): Sendable {
  if (!live || isMarked(live)) return { id, object: setIn(object, CREATED_MARK, 'true') };
  return { id, object: getIn(object, CREATED_MARK) === undefined ? object : setIn(object, CREATED_MARK, undefined) };
}

function isLocal({ id, object }: Resource): boolean {
  const annotation = getIn(object, LOCAL_CONFIG);
  return (
    (annotation !== undefined && textOf(annotation) !== 'false') ||
    ['krm-replace', 'kustomize.config.k8s.io'].includes(id.group)
  );
}

/** Without local configs and bookkeeping, and with Namespaces and CRDs first. */
export function sendable(manifest: Manifest): Sendable[] {
  const objects = contentsOf(manifest)
    .resources.filter((resource) => !isLocal(resource))
    .map(({ id, object }) => ({ id, object }));
  return [...objects.filter(isHolder), ...objects.filter((each) => !isHolder(each))];
}

/** The texts that an API server's complaint must not repeat, longest first. */
export function secretsIn(manifest: Manifest): string[] {
  const leaves = (value: Value | undefined): string[] =>
    isCollection(value) ? Object.values(value).flatMap(leaves) : [textOf(value)];
  const texts = contentsOf(manifest).resources.flatMap((resource) => {
    const {
      apiVersion: _apiVersion,
      kind: _kind,
      type: _type,
      metadata,
      ...body
    } = resource.sensitive ? resource.object : ({} as Mapping);
    return leaves([
      body,
      ...(resource.holdsSecret ? [getIn(metadata, ['labels']) ?? null, getIn(metadata, ['annotations']) ?? null] : []),
    ]);
  });
  return [...new Set(texts.flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]))]
    .filter((text) => text.length > 3)
    .toSorted((a, b) => b.length - a.length);
}
