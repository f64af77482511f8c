import type { Resource } from '../resource/resource.js';
import { Catalog } from '../resource/selectors/catalog.js';
import { ResourcesAsRead } from './as-read.js';
import type { ReferenceContext } from './context.js';
import { referencesIn } from './find.js';
import { ignoreTest } from './ignored.js';
import { mentionTest } from './mentions.js';
import { asOriginal, storedOriginal, withOutcomes, type Outcome } from './originals.js';
import { readsAlike, type Reference } from './reference.js';
import { addressAfter, Resolver } from './resolver.js';

/**
 * Each reference goes back with what it names, to where it stood before the renames that are undone. One whose referent
 * is not in the input stays, and so does its stored original.
 */
export function rewindReferences(
  asRead: readonly Resource[],
  rewound: readonly Resource[],
  run: ReferenceContext,
): Resource[] {
  const input = new ResourcesAsRead(asRead, run);
  const resolver = new Resolver(new Catalog(rewound), run);
  const mayRefer = mentionTest(asRead);
  return rewound.map((referrer) => {
    if (!mayRefer(referrer)) return referrer;
    const isIgnored = ignoreTest(referrer, run);
    const rewind = (reference: Reference): Outcome => {
      const stored = storedOriginal(referrer, reference);
      const original = stored ?? (isIgnored(reference) ? undefined : input.originalOf(referrer, reference));
      const unchanged = { reference, address: reference, original };
      if (!original) return unchanged;
      // It stays behind unless the renames that it missed are undone.
      const caughtUp = stored?.leftBehind && resolver.resolve(referrer, reference, true);
      if (caughtUp && !readsAlike(reference, caughtUp, reference)) return unchanged;
      const resolution = resolver.resolve(referrer, asOriginal(reference, original), true);
      // It may have named something that only our renames brought within its reach.
      const address =
        !resolution?.referent && input.has(referrer, reference) ? original : addressAfter(reference, resolution);
      if (!address) return unchanged;
      return { reference, address, original: { name: original.name, namespace: original.namespace } };
    };
    return withOutcomes(referrer, referencesIn(referrer, run.references).map(rewind));
  });
}
