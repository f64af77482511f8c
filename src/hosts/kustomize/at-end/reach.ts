// Which resources a listed config may write.
import { fail } from '../../../report/report.js';
import type { Placement, Resource } from '../../../resource/resource.js';
import { equal } from '../../../yaml/value.js';
import { pastOf } from '../output/built.js';
import { HOW_TO_TELL_APART, type ListedConfig } from './configs.js';
import type { Kustomization } from '../kustomization.js';

type Reach = Placement['reach'];

/** More than one if we cannot tell which kustomization the resource came from. */
function possibleReaches(resource: Resource, owner: Kustomization): Reach[] {
  if (!owner.parent) return ['own'];
  const reaches = pastOf(resource).listings.map(({ kustomization }): Reach => {
    if (kustomization.lineage.includes(owner)) return 'own';
    return owner.lineage.includes(kustomization.owner) ? 'above' : 'outside';
  });
  return (['own', 'above', 'outside'] as const).filter((reach) => reaches.includes(reach));
}

/** Where several are possible, gives the widest, so that `checkWritesAreCertain` sees whether the doubt matters. */
export function reachOf(resource: Resource, owner: Kustomization): Reach {
  return possibleReaches(resource, owner)[0]!;
}

export function checkWritesAreCertain(
  before: readonly Resource[],
  after: readonly Resource[],
  owner: Kustomization,
): void {
  const doubtful = before.filter((resource) => possibleReaches(resource, owner).length > 1);
  const results = new Map(doubtful.length > 0 ? after.map((resource) => [resource.origin, resource.object]) : []);
  const resource = doubtful.find(({ origin, object }) => !equal(object, results.get(origin)));
  if (resource) {
    throw fail(`cannot tell whether this resource is the config's to change: ${HOW_TO_TELL_APART}`, { resource });
  }
}

/** A placeholder above two bases that both declare it would go to whichever config runs first. */
export function checkVarsAreClear(configs: readonly ListedConfig[], resources: readonly Resource[]): void {
  for (const name of new Set(configs.flatMap(({ varNames }) => varNames))) {
    const declaring = configs.filter(({ varNames }) => varNames.includes(name));
    for (const resource of declaring.length > 1 ? resources : []) {
      const [first, second] = declaring.filter(({ owner }) => reachOf(resource, owner) !== 'outside');
      if (!first || !second || reachOf(resource, first.owner) === 'own') continue;
      if (!JSON.stringify(resource.object).replaceAll('$$', '').includes(`$(${name})`)) continue;
      throw fail(`$(${name}) is declared by both ${first.name} and ${second.name}; give this one a name of its own`, {
        resource,
      });
    }
  }
}
