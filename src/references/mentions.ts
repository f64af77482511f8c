// A quick way to pass over the resources that cannot refer to anything renamed.
import { isCrd } from '../kubernetes/kinds.js';
import type { Resource } from '../resource/resource.js';
import { namesOf } from '../select/catalog.js';
import { isOtherDocument } from '../select/selector.js';
import { mayHaveText } from '../resource/strings.js';
import { hasOriginals } from './originals.js';

/** Tells whether a resource may mention a name or namespace that one of `resources` has left or taken. */
export function mentionTest(resources: readonly Resource[]): (resource: Resource) => boolean {
  let names: Set<string> | undefined;
  const mentions = (text: string): boolean => {
    const renamed = (names ??= renamedNames(resources));
    if (renamed.has(text) || text.includes('.svc')) return true;
    if (text.includes('.') && renamed.has(text.slice(0, text.lastIndexOf('.')))) return true;
    return (
      (text.includes('/') || text.startsWith('system:')) && text.split(/[/,:\s]/).some((piece) => renamed.has(piece))
    );
  };
  return (resource) => {
    if (resource.placement.locked || isOtherDocument(resource)) return false;
    // Only a small part of a CRD is searched at all.
    return hasOriginals(resource) || isCrd(resource.id) || mayHaveText(resource, mentions);
  };
}

function renamedNames(resources: readonly Resource[]): Set<string> {
  const names = new Set<string>();
  for (const resource of resources) {
    if (!resource.hasHistory && resource.aliases.length === 0) continue;
    for (const name of namesOf(resource)) names.add(name);
    const { ids, id } = resource;
    if (ids.some(({ namespace }) => namespace !== id.namespace)) for (const { namespace } of ids) names.add(namespace);
  }
  return names;
}
