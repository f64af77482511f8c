// What a config under `transformers` leaves for the finished build: its checks, and the references to what it renamed.
import type { Plan } from '../../../pipeline/plan.js';
import { sameId } from '../../../resource/id.js';
import type { Resource } from '../../../resource/resource.js';
import type { EndJob } from '../at-end/run.js';
import { pastOf, setPast } from '../output/built.js';
import type { Ending } from './ending.js';
import { runsAtEnd } from './layer-run.js';
import type { Call } from './pass.js';

function followsKustomize({ followKustomize, nameReferences, followReferences }: Plan): boolean {
  return followKustomize || nameReferences.length > 0 || followReferences.length > 0;
}

/** References hold the ids that the config gave, and a later layer has changed those. */
function renamedAgain({ renamed }: Call, ending: Ending): Resource[] {
  return [...renamed].flatMap(([tracked, id]) => {
    const resource = ending.resourceOf(tracked);
    return resource && !sameId(resource.id, id) ? resource : [];
  });
}

/** Only its own renames, as another config may have left references behind on purpose. */
function markRenamed(renamed: readonly Resource[], ending: Ending): void {
  const own = new Set(renamed);
  for (const resource of ending.resources) {
    const [past, renamedByConfig] = [pastOf(resource), own.has(resource)];
    if (renamedByConfig || past.renamedByConfig) setPast(resource, { ...past, renamedByConfig });
  }
}

export function endJobsOf(ending: Ending): EndJob[] {
  return ending.pass.calls.flatMap((call): EndJob[] => {
    const { config, plan } = call;
    const renamed = renamedAgain(call, ending);
    if (!plan) return [];
    const steps = plan.steps.filter(runsAtEnd);
    if (steps.length === 0 && renamed.length === 0 && !followsKustomize(plan)) return [];
    const isOwn = ending.ownTest(call);
    const load = (): Plan => {
      markRenamed(renamed, ending);
      return { ...plan, steps };
    };
    return [{ name: config.name, load, reachOf: (resource) => (isOwn(resource) ? 'own' : 'outside') }];
  });
}
