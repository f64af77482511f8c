import type { Host } from '../../pipeline/host.js';
import type { Resource } from '../../resource/resource.js';
import { LOCKED, plainHost } from '../plain.js';

/** kustomize, with us as a plugin in the middle of its build. With no resources, it sends the config as one. */
export function kustomizeHost(isOwnConfig?: (resource: Resource) => boolean): Host {
  const plain = plainHost(false);
  return {
    ...plain,
    history: 'kustomize',
    undoes: false,
    fixesReferences: true,
    placementOf: (resource) => (isOwnConfig?.(resource) ? LOCKED : plain.placementOf(resource)),
  };
}
