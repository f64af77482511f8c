// The names that texts are searched for.
import { isCrd } from '../kubernetes/kinds.js';
import { isNamespace, namespaceOrDefault } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import { mayHaveText } from '../resource/strings.js';
import { namesOf, type Catalog, type Index } from '../select/catalog.js';
import { isOtherDocument } from '../select/selector.js';
import { mayCollectGarbage } from '../yaml/garbage.js';
import { wordsWithNames, type Names } from './text/words.js';

/** Every name of a renamed resource, and its namespaces if it has moved. */
const byChangedName: Index = (resource) => {
  if (!resource.hasHistory && resource.aliases.length === 0) return [];
  const { ids, id } = resource;
  const hasMoved = ids.some(({ namespace }) => namespace !== id.namespace);
  return hasMoved ? [...namesOf(resource), ...ids.map(({ namespace }) => namespace)] : namesOf(resource);
};

const byNamespace: Index = ({ ids }) => ids.map((id) => (isNamespace(id) ? id.name : namespaceOrDefault(id)));

function keysOf(resources: readonly Resource[], index: Index): Set<string> {
  const keys = new Set<string>();
  for (const resource of resources) {
    mayCollectGarbage();
    for (const key of index(resource)) keys.add(key);
  }
  return keys;
}

/** For a search of many resources. `wanted` are the names to look for, if not those that have changed. */
export function namesIn(
  resources: readonly Resource[],
  wanted: ReadonlySet<string> = keysOf(resources, byChangedName),
): Names {
  let namespaces: Set<string> | undefined;
  return {
    has: (name) => wanted.has(name),
    isNamespace: (name) => (namespaces ??= keysOf(resources, byNamespace)).has(name),
  };
}

/** For a search of one field, while steps are still changing the catalog. */
export function namesInCatalog(catalog: Catalog): Names {
  return {
    has: (name) => catalog.find(byChangedName, [name]).length > 0,
    isNamespace: (name) => catalog.find(byNamespace, [name]).length > 0,
  };
}

/** False only if the resource has none of the names. One that no step has changed is not even built for this. */
export function mayRefer(resource: Resource, names: Names): boolean {
  if (resource.placement.locked || isOtherDocument(resource)) return false;
  // Only a small part of a CRD is searched at all, and a Secret's texts are encoded.
  if (isCrd(resource.id) || resource.id.kind === 'Secret') return true;
  return mayHaveText(
    resource,
    (text) => names.has(text) || text.includes('@kubernetescrd') || wordsWithNames(text, names).length > 0,
  );
}
