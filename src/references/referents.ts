// Which resource a reference means.
import { splitApiVersion } from '../kubernetes/scopes.js';
import { byName, FEW, namesOf, type Catalog, type Index } from '../resource/selectors/catalog.js';
import { namespaceOrDefault } from '../resource/id.js';
import { affixesOf } from '../resource/history/kustomize.js';
import { describeResource, fail } from '../resource/messages/report.js';
import type { Resource } from '../resource/resource.js';
import { listSome } from '../resource/messages/wording.js';
import { getIn, startsWith, textOf, type Path } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { groupFits, hasNote, type Reference } from './find.js';

const byNameAndNamespace: Index = (resource) =>
  namesOf(resource).flatMap((name) => resource.ids.map((id) => `${namespaceOrDefault(id)}/${name}`));

export function wasIn(resource: Resource, namespace: string): boolean {
  return resource.ids.some((id) => namespaceOrDefault(id) === namespace);
}

export function wasWritten(resource: Resource, path: Path): boolean {
  return resource.written.some((written) => startsWith(path, written));
}

/** An admission policy says what kind its bindings' parameters are. */
function wantedKinds(
  catalog: Catalog,
  referrer: Resource,
  reference: Reference,
): readonly { kind: string; group: string | undefined; version?: string }[] {
  if (!hasNote(reference, 'paramKind')) return reference.rows;
  const policy = catalog
    .find(byName, [textOf(referrer.read(['spec', 'policyName']))])
    .map((position) => catalog.resources[position]!)
    .find(({ id }) => `${id.kind}Binding` === referrer.id.kind);
  const paramKind = (key: string): string => textOf(policy?.read(['spec', 'paramKind', key]));
  return paramKind('kind')
    ? [{ kind: paramKind('kind'), group: splitApiVersion(paramKind('apiVersion')).group }]
    : reference.rows;
}

/** The resources of the right kind that have or had the name, and that the reference can reach. */
export function reachable(
  catalog: Catalog,
  referrer: Resource,
  reference: Reference,
  { kinds }: ReferenceContext,
): Resource[] {
  const { name } = reference;
  const named = catalog.find(byName, [name]);
  if (named.length === 0) return [];
  const wanted = wantedKinds(catalog, referrer, reference);
  const ofKind = (positions: readonly number[]): Resource[] =>
    positions
      .map((position) => catalog.resources[position]!)
      .filter(({ id, ids }) =>
        wanted.some(
          ({ kind, group, version }) =>
            groupFits(group, id.group) &&
            (version ?? id.version) === id.version &&
            ids.some((each) => each.kind === kind),
        ),
      );
  const namespace =
    reference.namespace ?? (kinds.isClusterScoped(referrer.id) ? undefined : namespaceOrDefault(referrer.id));
  if (namespace === undefined) return ofKind(named);
  // A reference that can state a namespace can follow its referent out of the referrer's.
  const followsMoves = reference.namespace !== undefined || hasNote(reference, 'addsNamespace');
  const near =
    named.length <= FEW ? named : catalog.find(byNameAndNamespace, [`${namespace}/${name}`, `default/${name}`]);
  const found = ofKind(near).filter(
    (each) =>
      kinds.isClusterScoped(each.id) ||
      (followsMoves ? wasIn(each, namespace) : namespaceOrDefault(each.id) === namespace),
  );
  return found.length === 0 && hasNote(reference, 'loose') ? ofKind(named) : found;
}

function affixesAgree(a: Resource, b: Resource, emptyMatchesAll: boolean): boolean {
  return (['prefix', 'suffix'] as const).every((operation) => {
    const [shorter, longer] = [affixesOf(a, operation), affixesOf(b, operation)].toSorted(
      (x, y) => x.length - y.length,
    ) as [string[], string[]];
    return shorter.length === 0
      ? emptyMatchesAll || longer.length === 0
      : shorter.every((text, index) => text === longer[longer.length - shorter.length + index]);
  });
}

/** Undefined if the reference is to something outside the input, or is to stay as it is. */
export function referentOf(
  catalog: Catalog,
  referrer: Resource,
  reference: Reference,
  run: ReferenceContext,
): Resource | undefined {
  let left = reachable(catalog, referrer, reference, run);
  const settled = (): boolean =>
    left.every(
      ({ id }) =>
        id.name === left[0]!.id.name && (reference.namespace === undefined || id.namespace === left[0]!.id.namespace),
    );
  const prefer = (test: (candidate: Resource) => boolean): void => {
    const kept = settled() ? left : left.filter(test);
    if (kept.length > 0) left = kept;
  };
  if (settled()) return left[0];

  const written = wasWritten(referrer, reference.path);
  const arrived = (path: Path): string => textOf(getIn((written ? referrer : referrer.asRead).object, path));
  const original = (resource: Resource): string => namespaceOrDefault(resource.ids[0]!);
  // A replacement writes names as they are by then; the input has them as they were when it came.
  if (written) prefer(({ id }) => id.name === reference.name);
  if (run.underKustomize && reference.knownToKustomize) {
    prefer(({ ids }) => ids.slice(0, -1).some((id) => id.name === reference.name));
  }
  prefer(({ asRead }) => asRead.id.name === arrived(reference.path).split('/').at(-1));
  if (reference.namespace !== undefined) {
    const arrivedNamespace = reference.namespacePath
      ? arrived(reference.namespacePath)
      : arrived(reference.path).split('/')[0];
    prefer(({ asRead }) => namespaceOrDefault(asRead.id) === arrivedNamespace);
    prefer((candidate) => original(candidate) === reference.namespace);
  } else if (!run.kinds.isClusterScoped(referrer.id)) prefer((candidate) => original(candidate) === original(referrer));
  const renamedNow = left.some(({ id, asRead }) => id.name !== asRead.id.name);
  const stays = left.some(({ id }) => id.name === reference.name);
  for (const emptyMatchesAll of stays ? [] : [true, false]) {
    prefer((candidate) => affixesAgree(candidate, referrer, emptyMatchesAll));
  }
  if (settled()) return left[0];

  const subject = { resource: referrer, field: reference.path };
  const doubt = `${JSON.stringify(reference.name)} could mean ${listSome(left, describeResource)}`;
  if (!stays && (renamedNow || left.some((candidate) => affixesAgree(candidate, referrer, false)))) {
    throw fail(`${doubt}; write the new name of the one that is meant, or rename them alike`, subject);
  }
  if (renamedNow || !stays) run.report.add('warning', `${doubt}, so it is left as it is`, subject);
  return undefined;
}
