import type { Change } from '../resource/rename.js';
import { namespaceOrDefault } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import { Catalog } from '../select/catalog.js';
import { ResourcesAsRead } from './as-read.js';
import type { ReferenceContext } from './context.js';
import { referencesIn } from './find.js';
import { ignoreTest } from './ignored.js';
import { mayRefer, namesIn } from './names.js';
import { asOriginal, hasOriginals, storedOriginal, withOutcomes, type Original, type Outcome } from './originals.js';
import { readsAlike, type Reference } from './reference.js';
import { addressAfter, Resolver, type Resolution } from './resolver.js';

/**
 * Each reference goes back with what it names, to where it stood before the renames that are undone. One whose referent
 * is not in the input stays, and so does its stored original. `keptOf` gives those of some changes that are not undone.
 */
export function rewindReferences(
  asRead: readonly Resource[],
  rewound: readonly Resource[],
  run: ReferenceContext,
  keptOf: (changes: readonly Change[], resource: Resource) => readonly Change[],
): Resource[] {
  const input = new ResourcesAsRead(asRead, run);
  const resolver = new Resolver(new Catalog(rewound), run);
  const names = namesIn(asRead);

  const rewind = (referrer: Resource, reference: Reference, stored: Original): Outcome => {
    const setBy = stored.setBy?.length ? keptOf(stored.setBy, referrer) : stored.setBy;
    const original = { ...stored, leftBehind: false, setBy };
    const first = asOriginal(reference, original);
    const isUnset = setBy?.length !== stored.setBy?.length;
    const start = isUnset ? { ...reference, namespace: first.namespace } : reference;
    const resolution = resolver.resolve(referrer, first, true);
    if (
      stored.leftBehind &&
      isStillBehind(start, resolution?.referent ? resolution : resolver.resolve(referrer, start, true))
    ) {
      return { reference, address: start, original: { ...stored, setBy } };
    }
    // It may have named something that only our renames brought within its reach.
    const address = !resolution?.referent && input.has(referrer, reference) ? first : addressAfter(start, resolution);
    return { reference, address: address ?? start, original: address || isUnset ? original : stored };
  };

  return rewound.map((referrer) => {
    if (!hasOriginals(referrer) && !mayRefer(referrer, names)) return referrer;
    const isIgnored = ignoreTest(referrer, run);
    const outcomes = referencesIn(referrer, run.references, { texts: { names } })
      .filter(({ rule }) => rule !== 'mention')
      .map((reference) => {
        const original =
          storedOriginal(referrer, reference) ??
          (isIgnored(reference) ? undefined : input.originalOf(referrer, reference));
        return original ? rewind(referrer, reference, original) : { reference, address: reference, original };
      });
    return withOutcomes(referrer, outcomes);
  });
}

/** Whether some of the renames that a reference has missed are not undone. */
function isStillBehind(reference: Reference, now: Resolution | undefined): boolean {
  if (!now || readsAlike(reference, now, reference)) return false;
  const { name, namespace } = reference;
  return (
    now.referent?.ids.some(
      (id) => id.name === name && namespaceOrDefault(id) === (namespace ?? namespaceOrDefault(id)),
    ) ?? true
  );
}
