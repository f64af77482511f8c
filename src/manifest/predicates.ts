import { loadSelector } from '../config/load.js';
import type { SelectorConfig } from '../config/selector.js';
import { isCrd, Kinds } from '../kubernetes/kinds.js';
import { splitApiVersion } from '../kubernetes/scopes.js';
import { identityOf, idOf } from '../resource/id.js';
import { originInMemory } from '../resource/resource.js';
import { matchingId } from '../resource/selectors/selector.js';
import { readResource } from '../resource/history/storage.js';
import type { Value } from '../yaml/value.js';
import { contentsOf } from './contents.js';
import { behind, takeIn } from './drafts.js';
import type { Manifest } from './manifest.js';
import type { KubernetesObject, Predicate } from './object.js';

/** True when there are none. */
export function all(...predicates: readonly Predicate[]): Predicate {
  return (object) => predicates.every((predicate) => predicate(object));
}

/** False when there are none. */
export function any(...predicates: readonly Predicate[]): Predicate {
  return (object) => predicates.some((predicate) => predicate(object));
}

export function not(predicate: Predicate): Predicate {
  return (object) => !predicate(object);
}

export function byKind(kind: string): Predicate {
  return (object) => object.kind === kind;
}

/** By the current name; `matching({ name })` also takes previous ones. */
export function byName(name: string): Predicate {
  return (object) => String(object.metadata.name) === name;
}

function byEntry(field: 'labels' | 'annotations', key: string, value: string | undefined): Predicate {
  return ({ metadata }) =>
    Object.hasOwn(metadata[field] ?? {}, key) && (!value || String(metadata[field]![key]) === value);
}

/** With no value, or an empty one, the key need only be there. */
export function byLabel(key: string, value?: string): Predicate {
  return byEntry('labels', key, value);
}

/** With no value, or an empty one, the key need only be there. */
export function byAnnotation(key: string, value?: string): Predicate {
  return byEntry('annotations', key, value);
}

export const crds: Predicate = ({ apiVersion, kind }: KubernetesObject) =>
  isCrd({ ...splitApiVersion(String(apiVersion)), kind });

/** Takes what is also in `manifest`, by group, kind, namespace and name. */
export function within(manifest: Manifest): Predicate {
  const identities = new Set(contentsOf(manifest).resources.map(({ id }) => identityOf(id)));
  return (object) => identities.has(identityOf(idOf(object as Value)));
}

/** Takes what a config's `select` would, previous ids included. */
export function matching(selector: SelectorConfig): Predicate {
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
