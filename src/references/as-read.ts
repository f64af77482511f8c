import { namespaceOrDefault } from '../resource/id.js';
import { describeResource } from '../report/report.js';
import { showValue } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import { Catalog } from '../select/catalog.js';
import { originalId } from './candidates.js';
import type { ReferenceContext } from './context.js';
import type { NamespacedName, Reference } from './reference.js';
import { Resolver } from './resolver.js';

/** The resources as the run found them, for references that have no stored original. */
export class ResourcesAsRead {
  private readonly resolver: Resolver | undefined;

  constructor(
    asRead: readonly Resource[],
    private readonly run: ReferenceContext,
  ) {
    if (asRead.some(({ renames }) => renames.length > 0)) this.resolver = new Resolver(new Catalog(asRead), run);
  }

  /** What a reference that was written after an earlier run, or by a release that stored nothing, would have said. */
  originalOf({ asRead: referrer }: Resource, reference: Reference): NamespacedName | undefined {
    const { resolver } = this;
    if (!resolver) return undefined;
    const original = resolver.originalOf(referrer, reference);
    const { name, namespace } = reference;
    if (!original || original.name === name) return original ?? { name, namespace };
    // A run that was killed leaves old names beside new ones, and one resource's old name may be another's new.
    const home =
      namespace ?? (this.run.kinds.isClusterScoped(referrer.id) ? undefined : namespaceOrDefault(originalId(referrer)));
    const rival = resolver.candidates
      .reachable(referrer, { ...reference, namespace: home })
      .find((each) => originalId(each).name === name && each.historyVersion !== 1);
    if (!rival) return original;
    this.run.report.add(
      'warning',
      `${showValue(name)} is the name of one resource and the original name of ${describeResource(rival)}, which it is taken to mean; for the other, write its original name`,
      { resource: referrer, field: reference.path },
    );
    return { name, namespace };
  }

  /** Whether what the reference says was in the input. */
  has({ asRead: referrer }: Resource, reference: Reference): boolean {
    return this.resolver?.resolve(referrer, reference, true)?.referent !== undefined;
  }
}
