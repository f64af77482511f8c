import type { Resource } from '../resource/resource.js';
import { Catalog } from '../resource/selectors/catalog.js';
import { originalId } from './candidates.js';
import type { ReferenceContext } from './context.js';
import { hasOriginals } from './originals.js';
import type { Address, Reference } from './reference.js';
import { Resolver } from './resolver.js';

/** The resources as the run found them, for references that have no stored original. */
export class ResourcesAsRead {
  private readonly resolver: Resolver | undefined;

  constructor(asRead: readonly Resource[], run: ReferenceContext) {
    if (asRead.some(({ renames }) => renames.length > 0)) this.resolver = new Resolver(new Catalog(asRead), run);
  }

  /** What a reference that was written after an earlier run, or by a release that stored nothing, would have said. */
  originalOf({ asRead: referrer }: Resource, reference: Reference): Address | undefined {
    const original = this.resolver?.originalOf(referrer, reference);
    if (!original || referrer.renames.length > 0 || hasOriginals(referrer)) return original;
    // No run has reached this file yet, so a name that is one resource's old and another's new is the old one.
    const meansOld = this.resolver!.candidates.reachable(referrer, reference).some(
      (each) => originalId(each).name === reference.name && each.id.name !== reference.name && !isFromVersion1(each),
    );
    return meansOld ? undefined : original;
  }

  /** Whether what the reference says was in the input. */
  has({ asRead: referrer }: Resource, reference: Reference): boolean {
    return this.resolver?.resolve(referrer, reference, true)?.referent !== undefined;
  }
}

function isFromVersion1({ bookkeeping }: Resource): boolean {
  return String(bookkeeping['krm-replace/history']).startsWith('{"version":1,');
}
