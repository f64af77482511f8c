// Makes references follow renames.
import { describeResource, Report, showPath } from '../report/report.js';
import { plural, showText } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import type { Catalog } from '../select/catalog.js';
import type { Mapping, Path } from '../yaml/value.js';
import { AfterBuild, withBuildRecord } from './after-build.js';
import type { ReferenceContext } from './context.js';
import { referencesIn } from './find.js';
import { Follower, type Followed } from './follower.js';
import { ignoreTest } from './ignored.js';
import { mentionTest } from './mentions.js';
import { asOriginal, hasOriginals, storedOriginal, withOutcomes } from './originals.js';
import { readsAlike, withAddresses, type Reference } from './reference.js';
import { addressAfter, Resolver } from './resolver.js';
import { warnOfUnusedIgnores } from './unused-ignores.js';
import { isLeftAsWritten, wasWritten } from './written.js';

export function hasOtherNames(resource: Resource): boolean {
  return resource.hasHistory || resource.aliases.length > 0 || hasOriginals(resource);
}

/** The referrer's object, with the given references naming their referents as those are now. */
export function resolveReferences(
  catalog: Catalog,
  referrer: Resource,
  references: readonly Reference[],
  run: ReferenceContext,
): Mapping {
  const resolver = new Resolver(catalog, run);
  const afterBuild = new AfterBuild(catalog, resolver, run);
  const isIgnored = ignoreTest(referrer, run);
  const redirections = references.flatMap((reference) => {
    const original = wasWritten(referrer, reference) ? undefined : storedOriginal(referrer, reference);
    if (original?.leftBehind || isIgnored(reference) || isLeftAsWritten(referrer, reference)) return [];
    const meant = afterBuild.caughtUp(referrer, reference, true);
    const address = addressAfter(meant, resolver.resolve(referrer, asOriginal(meant, original)));
    return address ? [{ reference, address }] : [];
  });
  return withAddresses(referrer.object, redirections);
}

/**
 * Runs after the last step. `again` is for a second time, after the renames of later configs have been replayed: it
 * follows references as those configs would, so no field counts as written, and it reports nothing.
 */
export function fixReferences(
  resources: readonly Resource[],
  context: ReferenceContext,
  again = false,
): readonly Resource[] {
  const run = again ? { ...context, report: new Report() } : context;
  const { report } = run;
  const follower = new Follower(resources, run, again);
  const mayRefer = mentionTest(resources.map((each) => (each.hasHistory ? withBuildRecord(each) : each)));
  // A replay of earlier runs' renames needs the originals within this run.
  const forgets = run.forgetsOriginals && resources.every(({ asRead }) => asRead.renames.length === 0);
  let inferred = 0;
  warnOfUnusedIgnores(resources, run);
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
      for (const line of changed.flatMap(describeFollowed)) report.explain(2, 'change', line);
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

/** Only the names are shown, as the rest of a text may be long or secret. */
function describeFollowed({ reference, address, foundBy }: Followed): string[] {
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
