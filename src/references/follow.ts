// Makes references follow renames.
import { describeResource, Report, showPath } from '../report/report.js';
import { plural, showText } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import type { Catalog } from '../select/catalog.js';
import type { Mapping, Path } from '../yaml/value.js';
import { AfterBuild, followsKustomize, wasRenamedByConfig, withBuildIds } from './after-build.js';
import type { ReferenceContext } from './context.js';
import { Follower, type Followed } from './follower.js';
import { ListedFields } from './ignored.js';
import { withIgnoredNamespacesKept } from './kept-namespaces.js';
import { mayRefer, namesIn } from './names.js';
import { asOriginal, hasOriginals, storedOriginal, withOutcomes } from './originals.js';
import { readsAlike, withAddresses, type Reference, type Rule } from './reference.js';
import { addressAfter, Resolver } from './resolver.js';
import { warnOfUnusedEntries } from './unused-entries.js';
import { isLeftAsWritten, wasWritten } from './written.js';

export function hasOtherNames(resource: Resource): boolean {
  return resource.hasHistory || resource.aliases.length > 0 || hasOriginals(resource);
}

function asksForKustomize({ followKustomize, followReferences = [], references }: ReferenceContext): boolean {
  return followKustomize === true || followReferences.length > 0 || references.hasConfiguredRows;
}

/** The resource with those of its earlier ids that references are to follow from. */
function withIdsToFollow(resource: Resource, run: ReferenceContext): Resource {
  return resource.hasHistory || wasRenamedByConfig(resource) || asksForKustomize(run)
    ? withBuildIds(resource)
    : resource;
}

/** The referrer's object, with the given references naming their referents as those are now. */
export function resolveReferences(
  catalog: Catalog,
  referrer: Resource,
  references: readonly Reference[],
  run: ReferenceContext,
): Mapping {
  const resolver = new Resolver(catalog, run);
  const afterBuild = new AfterBuild(catalog, resolver, { ...run, report: new Report() });
  const ignored = new ListedFields(referrer, run.ignoreReferences, run.kinds);
  const redirections = references.flatMap((reference) => {
    const original = wasWritten(referrer, reference) ? undefined : storedOriginal(referrer, reference);
    if (original?.leftBehind || ignored.has(reference) || isLeftAsWritten(referrer, reference)) return [];
    const meant = afterBuild.caughtUp(referrer, reference, followsKustomize(referrer, reference, false, run));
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
  stepped: readonly Resource[],
  context: ReferenceContext,
  only?: (referrer: Resource) => boolean,
  again = false,
): readonly Resource[] {
  if (!stepped.some((each) => hasOtherNames(withIdsToFollow(each, context)))) return stepped;
  const resources = context.ignoreReferences?.length
    ? stepped.map((each) => withIgnoredNamespacesKept(each, context))
    : stepped;
  const run = again ? { ...context, report: new Report() } : context;
  const { report } = run;
  const follower = new Follower(resources, run, again);
  const names = namesIn(resources.map((each) => withIdsToFollow(each, run)));
  // A replay of earlier runs' renames needs the originals within this run.
  const forgets = run.forgetsOriginals && resources.every(({ asRead }) => asRead.renames.length === 0);
  let inferred = 0;
  warnOfUnusedEntries(resources, run);
  report.explain?.(0, 'heading', 'references');
  const fixed = resources.map((referrer) => {
    if (only?.(referrer) === false) return referrer;
    if (!hasOriginals(referrer) && !mayRefer(referrer, names)) return referrer;
    const outcomes = follower.followAll(referrer, names);
    const changed = outcomes.filter(({ reference, address }) => !readsAlike(reference, address, reference));
    for (const each of run.onFollow ? changed : []) notify(referrer, each, run);
    inferred += changed.filter(({ reference }) => reference.rule === 'kindKey').length;
    if (report.explain && changed.length > 0) {
      report.explain(1, 'plain', describeResource(referrer));
      for (const line of changed.flatMap(describeFollowed)) report.explain(2, 'change', line);
    }
    if (!forgets) return withOutcomes(referrer, outcomes);
    return changed.length > 0 ? referrer.withObject(withAddresses(referrer.object, changed)) : referrer;
  });
  follower.oldNames.warn();
  if (inferred > 0) {
    report.add(
      'info',
      `inferred ${plural(inferred, 'reference')} from a key that names a kind; --explain lists each, and ignoreReferences keeps a field as it is`,
    );
  }
  return fixed;
}

function notify(referrer: Resource, { reference, address, referent }: Followed, { onFollow }: ReferenceContext): void {
  const { path, name, namespace, namespacePath } = reference;
  const named = referent ?? (address.name === name ? namespace! : name);
  if (address.name !== name || !namespacePath) onFollow?.(referrer, path, named);
  if (address.namespace !== namespace && namespacePath) onFollow?.(referrer, namespacePath, named);
}

const RULES: Record<Rule, string> = {
  table: 'a known field',
  kindBeside: 'name beside a kind',
  kindKey: 'a key that names a kind',
  podSpec: 'a pod spec',
  madeSecret: 'a Secret that a resource makes',
  namespace: 'a namespace that is gone',
  dnsName: "a Service's DNS name",
  shortHost: 'a short host',
  userName: "a ServiceAccount's user name",
  podName: "a StatefulSet's pod",
  mention: 'listed in followReferences',
};

/** Only the names are shown, as the rest of a text may be long or secret. */
function describeFollowed({ reference, address, rule }: Followed): string[] {
  const { path, namespacePath, namespaceAt, nameAt } = reference;
  const line = (field: Path, old: string | undefined, now: string | undefined): string[] =>
    old === now
      ? []
      : [
          `${showPath(field)}: ${showText(old ?? '') || '(absent)'} → ${showText(now ?? '') || '(absent)'} (${RULES[rule]})`,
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
