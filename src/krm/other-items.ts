// What stands in the input beside its resources.
import { Item, type Document } from '../resource/document.js';
import type { Resource } from '../resource/resource.js';

/** The maps and lists in the document, or in its list, that are none of its resources. */
export function otherItems({ source, tree, resources, list }: Document): Item[] {
  const nodes = list === undefined ? tree.roots : tree.children(list);
  const taken = new Set(resources.map(({ origin }) => (origin as Item).node));
  return nodes
    .filter((node) => !taken.has(node) && tree.isCollection(node))
    .map((node) => new Item(source, tree, node));
}

/** Finds an item among the resources of a run. One that is no resource is there only if a selector asked for it. */
export function finderIn(resources: readonly Resource[]): (item: Item) => Resource | undefined {
  const byTree = new Map<Item['tree'], Map<Item['node'], Resource>>();
  for (const resource of resources) {
    const { origin } = resource;
    if (origin instanceof Item) {
      byTree.set(origin.tree, (byTree.get(origin.tree) ?? new Map()).set(origin.node, resource));
    }
  }
  return ({ tree, node }) => byTree.get(tree)?.get(node);
}
