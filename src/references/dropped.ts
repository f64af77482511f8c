// Warns of the references that `drop` leaves dangling.
import { describeResource, showPath, type Location } from '../report/report.js';
import { listSome } from '../report/wording.js';
import { identityOf } from '../resource/id.js';
import type { Origin, Resource } from '../resource/resource.js';
import { Catalog, namesOf } from '../select/catalog.js';
import type { Path } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { referencesIn } from './find.js';
import { ListedFields } from './listed.js';
import { mayRefer, namesIn } from './names.js';
import type { Reference } from './reference.js';
import { Resolver } from './resolver.js';

interface ResolvedReference {
  readonly referrer: Resource;
  readonly path: Path;
  readonly referent: Resource;
}

/** The referrer may have moved since the drop, and left its referent behind. */
function referentOf(referrer: Resource, reference: Reference, resolver: Resolver): Resource | undefined {
  for (const namespace of new Set(referrer.ids.map((id) => id.namespace).toReversed())) {
    const there = namespace === referrer.id.namespace ? referrer : referrer.with({ id: { ...referrer.id, namespace } });
    const referent = resolver.resolve(there, reference, true)?.referent;
    if (referent) return referent;
  }
  return undefined;
}

/**
 * The references to `targets` from the rest of `resources`, which include them. A reference may still hold an old name.
 * Those that `ignoreReferences` lists are left out.
 */
function referencesTo(
  targets: readonly Resource[],
  resources: readonly Resource[],
  run: ReferenceContext,
): ResolvedReference[] {
  const origins = new Set<Origin>(targets.map(({ origin }) => origin));
  const names = namesIn(resources, new Set(targets.flatMap(namesOf)));
  const resolver = new Resolver(new Catalog(resources), { ...run, underKustomize: false });
  return resources.flatMap((referrer) => {
    if (origins.has(referrer.origin) || !mayRefer(referrer, names)) return [];
    const ignored = new ListedFields(referrer, run.ignoreReferences, run.kinds);
    return referencesIn(referrer, run.references, { texts: { names } }).flatMap((reference) => {
      if (!names.has(reference.name) || ignored.has(reference)) return [];
      const referent = referentOf(referrer, reference, resolver);
      return referent && origins.has(referent.origin) ? [{ referrer, path: reference.path, referent }] : [];
    });
  });
}

/** A resource whose id another has taken since is not missed. */
export function warnOfDropped(
  dropped: ReadonlyMap<Resource, Location>,
  kept: readonly Resource[],
  run: ReferenceContext,
): void {
  const names = new Set(Array.from(dropped.keys(), ({ id }) => id.name));
  const taken = new Set(kept.filter(({ id }) => names.has(id.name)).map(({ id }) => identityOf(id)));
  const missed = [...dropped.keys()].filter(({ id }) => taken.size === 0 || !taken.has(identityOf(id)));
  const byReferent = new Map<Resource, ResolvedReference[]>();
  for (const each of referencesTo(missed, [...kept, ...missed], run)) {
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
      { at: dropped.get(referent), resource: referent },
    );
  }
}
