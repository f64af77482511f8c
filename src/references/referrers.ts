// Who refers to given resources.
import type { Origin, Resource } from '../resource/resource.js';
import { Catalog, namesOf } from '../select/catalog.js';
import type { Path } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { referencesIn } from './find.js';
import { ListedFields } from './listed.js';
import { mayRefer, namesIn } from './names.js';
import { Resolver } from './resolver.js';

export interface ResolvedReference {
  readonly referrer: Resource;
  readonly path: Path;
  readonly referent: Resource;
}

/**
 * The references to `targets` from the rest of `resources`, which include them. A reference may still hold an old name.
 * Those that `ignoreReferences` lists are left out.
 */
export function referencesTo(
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
      const referent = resolver.resolve(referrer, reference, true)?.referent;
      return referent && origins.has(referent.origin) ? [{ referrer, path: reference.path, referent }] : [];
    });
  });
}
