// Makes references follow renames.
import { describeResource, showPath } from '../report/report.js';
import { plural, showText } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import { Catalog } from '../select/catalog.js';
import type { Path } from '../yaml/value.js';
import { isBuilt, wasRenamedByConfig, withBuildIds } from './after-build.js';
import type { ReferenceContext } from './context.js';
import { Follower, type Followed } from './follower.js';
import { withIgnoredNamespacesKept } from './kept-namespaces.js';
import { mayRefer, namesIn } from './names.js';
import { isChange, withRedirections, type Rule } from './reference.js';
import { warnOfUnusedEntries } from './unused-entries.js';

export function hasOtherNames(resource: Resource): boolean {
  return resource.hasHistory || resource.aliases.length > 0;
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

/** Runs after the last step that renames or writes. */
export function fixReferences(stepped: readonly Resource[], run: ReferenceContext): readonly Resource[] {
  if (run.followKustomize && !run.underKustomize && stepped.length > 0 && !stepped.some(isBuilt)) {
    run.report.add(
      'warning',
      "followKustomize does nothing here, as only krm-replace -k sees kustomize's earlier names",
    );
  }
  if (!stepped.some((each) => hasOtherNames(withIdsToFollow(each, run)))) return stepped;
  const { report } = run;
  const resources = run.ignoreReferences?.length
    ? stepped.map((each) => withIgnoredNamespacesKept(each, run))
    : stepped;
  const follower = new Follower(new Catalog(resources), run);
  const names = namesIn(resources.map((each) => withIdsToFollow(each, run)));
  let inferred = 0;
  warnOfUnusedEntries(resources, run);
  report.explain?.(0, 'heading', 'references');
  const fixed = resources.map((referrer) => {
    const changes = mayRefer(referrer, names) ? follower.followAll(referrer, names).filter(isChange) : [];
    if (changes.length === 0) return referrer;
    for (const change of changes) {
      if (change.reference.rule === 'kindKey') inferred++;
      if (run.onFollow) notify(referrer, change, run);
    }
    if (report.explain) {
      report.explain(1, 'plain', describeResource(referrer));
      for (const line of changes.flatMap(describeFollowed)) report.explain(2, 'change', line);
    }
    return referrer.withObject(withRedirections(referrer.object, changes));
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

function notify(referrer: Resource, { reference, now, referent }: Followed, { onFollow }: ReferenceContext): void {
  const { path, name, namespace, namespacePath } = reference;
  const named = referent ?? (now.name === name ? namespace! : name);
  if (now.name !== name || !namespacePath) onFollow?.(referrer, path, named);
  if (now.namespace !== namespace && namespacePath) onFollow?.(referrer, namespacePath, named);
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
function describeFollowed({ reference, now, rule }: Followed): string[] {
  const { path, namespacePath, namespaceAt, nameAt } = reference;
  const line = (field: Path, old: string | undefined, text: string | undefined): string[] =>
    old === text
      ? []
      : [
          `${showPath(field)}: ${showText(old ?? '') || '(absent)'} → ${showText(text ?? '') || '(absent)'} (${RULES[rule]})`,
        ];
  if (namespaceAt === undefined) {
    return [
      ...line(path, reference.name, now.name),
      ...(namespacePath ? line(namespacePath, reference.namespace, now.namespace) : []),
    ];
  }
  const [old, text] = [reference, now].map(({ name, namespace }) =>
    namespaceAt < nameAt ? `${namespace}/${name}` : `${name}.${namespace}`,
  );
  return line(path, old, text);
}
