import { loadSelector } from '../config/load.js';
import type { SelectorConfig } from '../config/selector.js';
import { isCrd, Kinds } from '../kubernetes/kinds.js';
import { splitApiVersion } from '../kubernetes/scopes.js';
import { identityOf, idOf, type Id } from '../resource/id.js';
import { originInMemory, readResource } from '../resource/resource.js';
import { matchingId } from '../select/selector.js';
import type { Value } from '../yaml/value.js';
import { contentsOf } from './contents.js';
import { behind, takeIn } from './drafts.js';
import type { Manifest } from './manifest.js';
import { identifyingGroup } from './moved-kinds.js';
import type { GeneralPredicate, KubernetesObject, Predicate } from './object.js';

function general(predicate: Predicate): GeneralPredicate {
  return predicate as GeneralPredicate;
}

/** True when there are none. */
export function all<T extends object = KubernetesObject>(...predicates: readonly Predicate<T>[]): Predicate<T> {
  return (object) => predicates.every((predicate) => predicate(object));
}

/** False when there are none. */
export function any<T extends object = KubernetesObject>(...predicates: readonly Predicate<T>[]): Predicate<T> {
  return (object) => predicates.some((predicate) => predicate(object));
}

export function not<T extends object = KubernetesObject>(predicate: Predicate<T>): Predicate<T> {
  return (object) => !predicate(object);
}

export function byKind(kind: string): GeneralPredicate {
  return general((object) => object.kind === kind);
}

/** By the current name; `matching({ name })` also takes previous ones. */
export function byName(name: string): GeneralPredicate {
  return general((object) => String(object.metadata.name) === name);
}

function byEntry(field: 'labels' | 'annotations', key: string, value: string | undefined): GeneralPredicate {
  return general(
    ({ metadata }) => Object.hasOwn(metadata[field] ?? {}, key) && (!value || String(metadata[field]![key]) === value),
  );
}

/** With no value, or an empty one, the key need only be there. */
export function byLabel(key: string, value?: string): GeneralPredicate {
  return byEntry('labels', key, value);
}

/** With no value, or an empty one, the key need only be there. */
export function byAnnotation(key: string, value?: string): GeneralPredicate {
  return byEntry('annotations', key, value);
}

export const crds: GeneralPredicate = general(({ apiVersion, kind }) =>
  isCrd({ ...splitApiVersion(String(apiVersion)), kind }),
);

/**
 * Takes what is also in `manifest`, by group, kind, namespace and name. The namespace of a kind that is known to be
 * cluster-scoped does not count.
 */
export function within(manifest: Manifest): GeneralPredicate {
  const { resources } = contentsOf(manifest);
  const kinds = new Kinds(resources);
  const identity = (id: Id, clusterScoped: boolean): string =>
    identityOf({ ...id, group: identifyingGroup(id) }, clusterScoped);
  const identities = new Set(resources.flatMap(({ id }) => [identity(id, true), identity(id, false)]));
  return (object) => {
    const id = idOf(object as Value);
    // The CRD may be in either Manifest.
    return identities.has(
      identity(id, kinds.isClusterScoped(id) || behind(object)?.kinds.isClusterScoped(id) === true),
    );
  };
}

/** Takes what a config's `select` would, previous ids included. */
export function matching(selector: SelectorConfig): GeneralPredicate {
  const compiled = loadSelector(takeIn(selector, 'the selector'));
  return (object) => {
    const value = behind(object) ? null : takeIn(object, 'the object');
    const { resource, kinds } = behind(object) ?? {
      resource: readResource(originInMemory(value)),
      kinds: new Kinds([]),
    };
    return matchingId(compiled, resource, kinds) !== undefined;
  };
}
