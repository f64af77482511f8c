// A quick way to pass over the resources that cannot refer to anything renamed.
import { isCrd } from '../kubernetes/kinds.js';
import { Item } from '../resource/document.js';
import type { Resource } from '../resource/resource.js';
import { namesOf } from '../resource/selectors/catalog.js';
import { isOtherDocument } from '../resource/selectors/selector.js';
import { ALIAS, SCALAR } from '../yaml/tree.js';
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
    const { origin } = resource;
    if (resource.placement.locked || isOtherDocument(resource)) return false;
    // Only a small part of a CRD is searched at all.
    if (!resource.pristine || !(origin instanceof Item) || hasOriginals(resource) || isCrd(resource.id)) return true;
    const { tree } = origin;
    for (let node = origin.node, end = tree.next(node); node < end; node++) {
      const type = tree.type(node);
      if (type === ALIAS || (type === SCALAR && mentions(tree.scalarText(node)))) return true;
    }
    return false;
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
