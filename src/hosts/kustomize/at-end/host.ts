import type { Host } from '../../../pipeline/host.js';
import { ORDINARY, type Placement, type Resource } from '../../../resource/resource.js';
import { plainHost } from '../../plain.js';

/** A kustomize build that has finished: names are final, and references already hold them. */
export function buildHost(reachOf: (resource: Resource) => Placement['reach']): Host {
  const plain = plainHost(false);
  return {
    ...plain,
    undoes: false,
    placementOf(resource) {
      const [placement, reach] = [plain.placementOf(resource), reachOf(resource)];
      return reach === ORDINARY.reach ? placement : { ...placement, reach };
    },
  };
}
