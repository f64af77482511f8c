import type { Host } from '../../pipeline/host.js';
import { ORDINARY, type Resource } from '../../resource/resource.js';
import type { Packages } from './packages.js';
import { configuresTool, plainHost } from '../plain.js';

/** kpt, or the command on files that may lie in its packages. kpt sends a config of the package among the items too. */
export function kptHost(
  packages: Packages,
  keepsHistory: boolean,
  isOwnConfig?: (resource: Resource) => boolean,
): Host {
  return {
    ...plainHost(keepsHistory),
    pipelineOf: (plan, present) =>
      (require('./pipelines.js') as typeof import('./pipelines.js')).pipelineOf(packages, plan, present),
    placementOf(resource) {
      const locked = configuresTool(resource) || packages.isConfigFile(resource) || isOwnConfig?.(resource) === true;
      const level = packages.levelOf(resource);
      return locked || level > 0 ? { ...ORDINARY, locked, level } : ORDINARY;
    },
  };
}
