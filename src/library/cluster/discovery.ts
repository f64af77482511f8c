// Asks which kinds and versions the server has, and so under which id it knows each object of a manifest.
import { isCrd, kindDefinedBy, Kinds } from '../../kubernetes/kinds.js';
import { kindKey, splitApiVersion, type GroupVersionKind } from '../../kubernetes/scopes.js';
import { apiVersionOf, NAMESPACE } from '../../resource/id.js';
import { originInMemory } from '../../resource/resource.js';
import { child, getIn, listOf, setIn, type Mapping, type Value } from '../../yaml/value.js';
import { identifyingGroup } from '../moved-kinds.js';
import { stubOf, type Sendable, type Target } from './objects.js';
import type { Session } from './session.js';

/** In the version that the server prefers. */
interface ServedKind extends GroupVersionKind {
  readonly namespaced: boolean;
}

/** These had all their kinds before server-side apply came. */
const UNIVERSAL_VERSIONS = new Set(['v1', 'apps/v1', 'rbac.authorization.k8s.io/v1']);
const ALWAYS_SERVED: GroupVersionKind = { group: '', version: 'v1', kind: 'ConfigMap' };

function versionKey(type: GroupVersionKind): string {
  return `${apiVersionOf(type)} ${type.kind}`;
}

/** By the key of the kind that each defines. */
export function crdsAmong(objects: readonly Sendable[]): Map<string, Mapping> {
  const crds = objects.filter(({ id }) => isCrd(id));
  return new Map(crds.map(({ object }) => [kindDefinedBy(originInMemory(object)), object]));
}

export function versionIn(crd: Mapping, name: string): Value | undefined {
  return listOf(getIn(crd, ['spec', 'versions'])).find((each) => child(each, 'name') === name);
}

/** Undefined unless all the objects are of kinds that every server has, which saves asking. */
function universalKinds(objects: readonly Sendable[]): Map<string, ServedKind> | undefined {
  if (!objects.every(({ id }) => UNIVERSAL_VERSIONS.has(apiVersionOf(id)))) return undefined;
  const builtIn = new Kinds([]);
  const known = new Set(builtIn.all().map(kindKey));
  if (!objects.every(({ id }) => known.has(kindKey(id)))) return undefined;
  return new Map(objects.map(({ id }) => [kindKey(id), { ...id, namespaced: !builtIn.isClusterScoped(id) }]));
}

/** This also renews kubectl's own cache of them, which may be hours old. */
async function servedKinds(session: Session): Promise<Map<string, ServedKind>> {
  const { stdout, failure } = await session.attempt(['api-resources', '--no-headers']);
  const kinds = stdout.split('\n').map((line): ServedKind => {
    const [apiVersion = '', namespaced, kind = ''] = line.trim().split(/\s+/).slice(-3);
    return { ...splitApiVersion(apiVersion), kind, namespaced: namespaced === 'true' };
  });
  const byKey = new Map(kinds.map((each) => [kindKey(each), each]));
  if (!byKey.has(kindKey(ALWAYS_SERVED))) throw session.error(failure ?? "kubectl did not list the server's kinds");
  return byKey;
}

/** The list of kinds leaves out an aggregated API that is down. Its objects must not be taken for absent. */
async function refuseUnavailable(unlisted: readonly Sendable[], session: Session): Promise<void> {
  const grouped = unlisted.filter(({ id }) => id.group !== '');
  for (const apiVersion of new Set(grouped.map(({ id }) => apiVersionOf(id)))) {
    const { stderr, failure } = await session.attempt(['get', `--raw=/apis/${encodeURI(apiVersion)}`]);
    if (failure && !stderr.includes('(NotFound)')) throw session.error(`${apiVersion} is not available: ${failure}`);
  }
}

/** A dry run in the client sends nothing, but shows which versions are served and kubectl's default namespace. */
async function probe(
  types: readonly GroupVersionKind[],
  session: Session,
): Promise<{ served: Set<string>; namespace: string }> {
  const distinct = new Map([ALWAYS_SERVED, ...types].map((type) => [versionKey(type), type]));
  const { stdout, failure } = await session.attempt(
    [
      'create',
      '--dry-run=client',
      '--validate=false',
      '--output=jsonpath={.apiVersion} {.kind},{.metadata.namespace};',
    ],
    [...distinct.values()].map((type) => stubOf({ ...type, name: 'probe', namespace: '' })),
  );
  const namespaces = new Map(stdout.split(';').map((entry) => entry.split(',') as [string, string]));
  const namespace = namespaces.get(versionKey(ALWAYS_SERVED));
  if (!namespace) throw session.error(failure ?? 'kubectl did not say which namespace is its default');
  return { served: new Set(namespaces.keys()), namespace };
}

/** The objects in the same order, each with the namespace that it has on the server. */
export async function locate(objects: readonly Sendable[], session: Session): Promise<Target[]> {
  const kinds = universalKinds(objects) ?? (await servedKinds(session));
  const crds = crdsAmong(objects);
  const kindOf = ({ id }: Sendable): ServedKind | undefined =>
    kinds.get(kindKey(id)) ?? kinds.get(kindKey({ group: identifyingGroup(id), kind: id.kind }));
  const isNamespaced = (each: Sendable): boolean =>
    kindOf(each)?.namespaced ?? getIn(crds.get(kindKey(each.id)), ['spec', 'scope']) === 'Namespaced';
  const isPreferred = ({ id }: Sendable): boolean => kinds.get(kindKey(id))?.version === id.version;

  await refuseUnavailable(
    objects.filter((each) => !kindOf(each) && !crds.has(kindKey(each.id))),
    session,
  );
  const otherVersions = objects.filter((each) => kindOf(each) && each.id.version !== '' && !isPreferred(each));
  const needsDefault =
    session.options.namespace === undefined && objects.some((each) => each.id.namespace === '' && isNamespaced(each));
  const types = otherVersions.map(({ id }) => id);
  const probed = needsDefault || types.length > 0 ? await probe(types, session) : undefined;

  return objects.map((each) => {
    const namespace = isNamespaced(each) ? each.id.namespace || (session.options.namespace ?? probed!.namespace) : '';
    const id = { ...each.id, namespace };
    const object =
      namespace === each.id.namespace ? each.object : setIn(each.object, NAMESPACE, namespace || undefined);
    const served = isPreferred(each) || probed?.served.has(versionKey(id)) === true;
    const kind = kindOf(each);
    return { id, object, served, address: served ? id : kind && { ...id, group: kind.group, version: kind.version } };
  });
}
