import type { Kinds } from '../kubernetes/kinds.js';
import { identityOf, sameId } from '../resource/id.js';
import { describeResource, showId } from '../report/report.js';
import type { Resource } from '../resource/resource.js';

/** Ids that were equal in the input, as a patch's is to its resource's, may stay so. */
export function describeCollision(resources: readonly Resource[], kinds: Kinds): string | undefined {
  if (resources.every(({ id, asRead }) => sameId(id, asRead.id))) return undefined;
  const identity = ({ id }: Resource): string => identityOf(id, kinds.isClusterScoped(id));
  const seen = new Map<string, Resource>();
  for (const resource of resources) {
    const other = seen.get(identity(resource));
    if (!other) seen.set(identity(resource), resource);
    else if (resource.id.name !== '' && identity(other.asRead) !== identity(resource.asRead)) {
      return `${describeResource(other.asRead)} and ${describeResource(resource.asRead)} would both become ${showId(resource.id)}`;
    }
  }
  return undefined;
}
