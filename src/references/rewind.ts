import { namespaceOrDefault } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import { Catalog } from '../resource/selectors/catalog.js';
import type { ReferenceContext } from './context.js';
import { referencesIn } from './find.js';
import { withReferenceTo } from './follow.js';
import { reachable } from './referents.js';

/** Each reference that named a resource goes back with it. */
export function rewindReferences(
  arrived: readonly Resource[],
  rewound: readonly Resource[],
  run: ReferenceContext,
): Resource[] {
  const catalog = new Catalog(arrived);
  const rewoundIds = new Map(rewound.map(({ origin, id }) => [origin, id]));
  return rewound.map((resource, position) => {
    const referrer = arrived[position]!;
    const references = resource.placement.locked ? [] : referencesIn(referrer, run.references);
    if (references.length === 0) return resource;
    const object = references.reduce((current, reference) => {
      const named = reachable(catalog, referrer, reference, run).filter(({ id }) => id.name === reference.name);
      const stated = named.filter(({ id }) => namespaceOrDefault(id) === reference.namespace);
      const ids = (stated.length > 0 ? stated : named).map(({ origin }) => rewoundIds.get(origin)!);
      if (ids.length === 0 || ids.some(({ name }) => name !== ids[0]!.name)) return current;
      return withReferenceTo(
        current,
        reference,
        ids[0]!.name,
        stated.length > 0 ? namespaceOrDefault(ids[0]!) : undefined,
      );
    }, resource.object);
    return object === resource.object ? resource : resource.withObject(object);
  });
}
