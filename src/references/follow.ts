// Makes references follow renames.
import { describeResource, Report, showPath } from '../resource/messages/report.js';
import { plural, showText } from '../resource/messages/wording.js';
import type { Resource } from '../resource/resource.js';
import { Catalog, namesOf } from '../resource/selectors/catalog.js';
import type { Mapping, Path } from '../yaml/value.js';
import { ResourcesAsRead } from './as-read.js';
import type { ReferenceContext } from './context.js';
import { referencesIn } from './find.js';
import { ignoreTest } from './ignored.js';
import { resolveBeforeKustomize } from './kustomize.js';
import { mentionTest } from './mentions.js';
import { asOriginal, hasOriginals, storedOriginal, withOutcomes, type Original, type Outcome } from './originals.js';
import { readsAlike, withAddresses, type FoundBy, type Reference } from './reference.js';
import { addressAfter, Resolver } from './resolver.js';
import { wasWritten } from './written.js';

export function hasOtherNames(resource: Resource): boolean {
  return resource.hasHistory || resource.aliases.length > 0 || hasOriginals(resource);
}

/**
 * A name that a step wrote is the user's choice, but in a known field it follows, as it does in kustomize. So it does in
 * a resource that a step made as a whole.
 */
function isLeftAsWritten(referrer: Resource, reference: Reference): boolean {
  return (
    reference.foundBy !== 'a known field' &&
    wasWritten(referrer, reference) &&
    referrer.written.every((path) => path.length > 0)
  );
}

/** The referrer's object, with the given references naming their referents as those are now. */
export function resolveReferences(
  catalog: Catalog,
  referrer: Resource,
  references: readonly Reference[],
  run: ReferenceContext,
): Mapping {
  const resolver = new Resolver(catalog, run);
  const isIgnored = ignoreTest(referrer, run);
  const redirections = references.flatMap((reference) => {
    const original = wasWritten(referrer, reference) ? undefined : storedOriginal(referrer, reference);
    if (original?.leftBehind || isIgnored(reference) || isLeftAsWritten(referrer, reference)) return [];
    const address = addressAfter(reference, resolver.resolve(referrer, asOriginal(reference, original)));
    return address ? [{ reference, address }] : [];
  });
  return withAddresses(referrer.object, redirections);
}

interface Followed extends Outcome {
  readonly foundBy: FoundBy;
}

/**
 * Runs after the last step. `again` is for a second time, after the renames of later configs have been replayed: it does
 * what those configs did, to whom nothing counts as written, and leaves the talking to them.
 */
export function fixReferences(
  resources: readonly Resource[],
  context: ReferenceContext,
  again = false,
): readonly Resource[] {
  const run = again ? { ...context, report: new Report() } : context;
  const { report } = run;
  const follower = new Follower(resources, run);
  const mayRefer = mentionTest(resources);
  // A replay of earlier runs' renames needs the originals within this run.
  const forgets = run.forgetsOriginals && resources.every(({ asRead }) => asRead.renames.length === 0);
  let inferred = 0;
  report.explain?.(0, 'heading', 'references');
  const fixed = resources.map((referrer) => {
    if (!mayRefer(referrer)) return referrer;
    const isIgnored = ignoreTest(referrer, run);
    const outcomes = referencesIn(referrer, run.references).map((reference) =>
      follower.follow(again ? referrer.with({ written: [] }) : referrer, reference, isIgnored(reference)),
    );
    const changed = outcomes.filter(({ reference, address }) => !readsAlike(reference, address, reference));
    inferred += changed.filter(({ reference }) => reference.foundBy === 'a key that names a kind').length;
    if (report.explain && changed.length > 0) {
      report.explain(1, 'plain', describeResource(referrer));
      for (const line of changed.flatMap(describeChange)) report.explain(2, 'change', line);
    }
    if (!forgets) return withOutcomes(referrer, outcomes);
    return changed.length > 0 ? referrer.withObject(withAddresses(referrer.object, changed)) : referrer;
  });
  if (inferred > 0) {
    report.add(
      'info',
      `inferred ${plural(inferred, 'reference')} from a key that names a kind; --explain lists each, and ignoreReferences keeps a field as it is`,
    );
  }
  return fixed;
}

class Follower {
  private readonly catalog: Catalog;
  private readonly resolver: Resolver;
  private readonly input: ResourcesAsRead;

  constructor(
    resources: readonly Resource[],
    private readonly run: ReferenceContext,
  ) {
    this.catalog = new Catalog(resources);
    this.resolver = new Resolver(this.catalog, run);
    this.input = new ResourcesAsRead(
      resources.map(({ asRead }) => asRead),
      run,
    );
  }

  follow(referrer: Resource, reference: Reference, ignored: boolean): Followed {
    const { resolver, run } = this;
    const written = wasWritten(referrer, reference);
    const known: Original | undefined = written
      ? undefined
      : (storedOriginal(referrer, reference) ?? (ignored ? undefined : this.input.originalOf(referrer, reference)));
    const stays = ignored || known?.leftBehind === true || isLeftAsWritten(referrer, reference);
    const found =
      run.underKustomize && !stays
        ? resolveBeforeKustomize(this.catalog, resolver, referrer, reference, run)
        : resolver.resolve(referrer, asOriginal(reference, known), stays);
    // Its own referent is not in the input, and another has just been given that one's original name.
    const resolution = found?.referent && !namesOf(found.referent).includes(reference.name) ? undefined : found;
    const wanted = addressAfter(reference, resolution) ?? reference;
    const outcome = {
      reference,
      address: stays ? reference : wanted,
      foundBy: resolution?.foundBy ?? reference.foundBy,
    };
    const { name, namespace } = known ?? reference;
    if (known?.setBy?.length) return { ...outcome, original: known };
    if (stays && (known?.leftBehind || !readsAlike(reference, wanted, reference))) {
      const reason = ignored ? 'ignoreReferences lists it' : written ? 'a step wrote it' : 'an earlier config kept it';
      run.report.explain?.(1, 'skip', `${describeResource(referrer)}: ${showPath(reference.path)} stays, as ${reason}`);
      return { ...outcome, original: { name, namespace, leftBehind: true } };
    }
    // A copy is made anew by each run, and then answers to the name that it had.
    if (resolution?.referent?.aliases.length) return { ...outcome, original: undefined };
    if (!written && !readsAlike(reference, wanted, { name, namespace })) {
      return { ...outcome, original: { name, namespace } };
    }
    if (!resolution) return { ...outcome, original: undefined };
    // The next run would take a name that we gave for one that has followed, unless it is told otherwise.
    const assumed = resolver.originalOf(referrer, { ...reference, name: wanted.name, namespace: wanted.namespace });
    return { ...outcome, original: assumed && (written ? assumed : { name, namespace }) };
  }
}

/** Only the names are shown, as the rest of a text may be long or secret. */
function describeChange({ reference, address, foundBy }: Followed): string[] {
  const { path, namespacePath, namespaceAt, nameAt } = reference;
  const line = (field: Path, old: string | undefined, now: string | undefined): string[] =>
    old === now
      ? []
      : [
          `${showPath(field)}: ${showText(old ?? '') || '(absent)'} → ${showText(now ?? '') || '(absent)'} (${foundBy})`,
        ];
  if (namespaceAt === undefined) {
    return [
      ...line(path, reference.name, address.name),
      ...(namespacePath ? line(namespacePath, reference.namespace, address.namespace) : []),
    ];
  }
  const [old, now] = [reference, address].map(({ name, namespace }) =>
    namespaceAt < nameAt ? `${namespace}/${name}` : `${name}.${namespace}`,
  );
  return line(path, old, now);
}
