// Drops whole resources, and warns of the references that this leaves dangling.
import { referencesTo } from '../../references/referrers.js';
import { describeResource, showPath, type Location } from '../../report/report.js';
import { listSome } from '../../report/wording.js';
import type { Origin, Resource } from '../../resource/resource.js';
import type { Run, Scope, Step } from '../step.js';

export interface DropEntry extends Scope {
  readonly at: Location;
}

/** Every entry sees all the resources, so two that overlap are no mistake. */
export function dropStep(entries: readonly DropEntry[]): Step {
  return (run) => {
    const dropped = new Map<Origin, { resource: Resource; at: Location }>();
    for (const entry of entries) {
      run.report.explain?.(1, 'plain', entry.at());
      run.forEachTarget(entry, (resource) => {
        run.report.explain?.(3, 'change', 'dropped');
        if (!dropped.has(resource.origin)) dropped.set(resource.origin, { resource, at: entry.at });
      });
    }
    const resources = Array.from(dropped.values(), ({ resource }) => resource);
    if (resources.length === 0) return;
    warnOfReferences(resources, ({ origin }) => dropped.get(origin)!.at, run);
    run.replace(new Map(resources.map((resource) => [resource, undefined])), []);
  };
}

function warnOfReferences(dropped: readonly Resource[], droppedAt: (resource: Resource) => Location, run: Run): void {
  const references = referencesTo(dropped, run.resources, run.context);
  const byReferent = new Map<Resource, typeof references>();
  for (const each of references) {
    (byReferent.get(each.referent) ?? byReferent.set(each.referent, []).get(each.referent)!).push(each);
  }
  for (const [referent, all] of byReferent) {
    const places = listSome(
      all,
      ({ referrer, path }) => `${describeResource(referrer)} ${showPath(path, referrer.object)}`,
    );
    run.report.add(
      'warning',
      `it is dropped, but ${places} still ${all.length === 1 ? 'refers' : 'refer'} to it; if the cluster has it anyway, list that under ignoreReferences`,
      { at: droppedAt(referent), resource: referent },
    );
  }
}
