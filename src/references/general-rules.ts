// References that are told by their shape, in fields that the table does not have.
import { kindKeyIn, namespaceKeyIn } from '../kubernetes/kind-keys.js';
import { NAMESPACE_LABEL } from '../kubernetes/namespace-fields.js';
import { rowFor, type ReferenceRow } from '../kubernetes/reference-table.js';
import { ANY_GROUP } from '../kubernetes/scopes.js';
import { child, textOf, type Path } from '../yaml/value.js';
import { groupBeside, withNamespaceBeside, type Field } from './known-fields.js';
import type { FoundBy, Reference } from './reference.js';

const NAMESPACE = [rowFor('Namespace', '')];
const OWN_NAMESPACE = [rowFor('Namespace', '', 'own')];
const DECLARED_NAMESPACE = [rowFor('Namespace', '', 'declared')];
const SERVICE = [rowFor('Service', '')];
const STATEFUL_SET = [rowFor('StatefulSet', 'apps')];

/** Their keys are the user's own words. */
const FREE_MAPS = new Set<unknown>([
  'labels',
  'matchLabels',
  'annotations',
  'selector',
  'nodeSelector',
  'podLabels',
  'podAnnotations',
  'commonLabels',
  'tags',
  'env',
  'dimensions',
]);
/** Here a service or a namespace is one of another system. */
const OTHER_SYSTEMS =
  /^(?:tracing|traces?|(?:open)?telemetry|otel|otlp|jaeger|zipkin|datadog|vault|openbao|cloudwatch|temporal)/i;

/** Crossplane's arguments for a provider, whose names are mostly those of things outside the cluster. */
const PROVIDER_PARAMETERS = new Set<unknown>(['forProvider', 'initProvider']);
/** A mere `namespace` is as often a metric's or a vault's. Beside one of these, it says where something is in the cluster. */
const LOCATED =
  /^(?:name|kind|secret|service)$|[sS]elector$|^(?:secret|service|serviceAccount|configMap)Name$|^matchLabels$/;

function whole({ path, text }: Field, foundBy: FoundBy, rows: readonly ReferenceRow[]): Reference {
  return { path, foundBy, rows, name: text, nameAt: 0, namespace: undefined };
}

/** The rules for every kind. `isCustom` adds those for the kinds that the API server's schema does not have. */
export function generalReference(field: Field, isCustom: boolean, referrerGroup: string): Reference | undefined {
  const { path, holder, key } = field;
  if (path.length < 2 || (path.length === 2 && path[0] === 'metadata')) return undefined;
  // Tekton fetches these from elsewhere.
  if (key === 'name' && (Object.hasOwn(holder, 'bundle') || Object.hasOwn(holder, 'resolver'))) return undefined;
  const kind = path.at(-1) === 'name' ? textOf(child(holder, 'kind')) : '';
  if (kind !== '' && !FREE_MAPS.has(path.at(-2))) {
    const group = groupBeside(holder) ?? ANY_GROUP;
    if (kind === 'Namespace' && (group === '' || group === ANY_GROUP)) {
      return whole(field, 'a namespace that is gone', NAMESPACE);
    }
    return withNamespaceBeside(whole(field, 'name beside a kind', [rowFor(kind, group)]), holder, 'namespace');
  }
  if (key === NAMESPACE_LABEL || (key === 'values' && child(holder, 'key') === NAMESPACE_LABEL)) {
    return whole(field, 'a namespace that is gone', NAMESPACE);
  }
  if (key === 'namespace' && path.at(-2) === 'metadata') return whole(field, 'a namespace that is gone', OWN_NAMESPACE);
  return isCustom && path[0] !== 'metadata' && path[0] !== 'status' && !FREE_MAPS.has(path.at(-2))
    ? inferredFromKey(field, referrerGroup)
    : undefined;
}

function inferredFromKey(field: Field, referrerGroup: string): Reference | undefined {
  const { path, holder, key } = field;
  const isOfOtherSystem = (): boolean => path.some((each) => OTHER_SYSTEMS.test(String(each)));
  const certainty = namespaceKeyIn(path);
  if (certainty) {
    return isOfOtherSystem() ||
      (certainty === 'likely' && key === 'namespace' && !Object.keys(holder).some((each) => LOCATED.test(each)))
      ? undefined
      : whole(field, 'a namespace that is gone', certainty === 'certain' ? NAMESPACE : DECLARED_NAMESPACE);
  }
  const kindKey = kindKeyIn(path);
  if (!kindKey || (kindKey.spelling === 'name' && /service$/i.test(kindKey.kind) && isOfOtherSystem())) {
    return undefined;
  }
  const isParameter = PROVIDER_PARAMETERS.has(path[1]) && !path.includes('manifest') && !path.includes('values');
  if (isParameter && kindKey.spelling !== 'ref') return undefined;
  // A provider may have a kind called Secret. One of Kubernetes' has a key or a namespace beside its name.
  const isProviders = isParameter && kindKey.kind === 'secret' && !('key' in holder || 'namespace' in holder);
  const group = isProviders ? referrerGroup : ((key === 'name' ? groupBeside(holder) : undefined) ?? ANY_GROUP);
  const ownKey = key.replace(/(?:Name)?$/, 'Namespace');
  return withNamespaceBeside(
    whole(field, 'a key that names a kind', [{ ...rowFor(kindKey.kind, group), spelling: kindKey.spelling }]),
    holder,
    Object.hasOwn(holder, ownKey) ? ownKey : 'namespace',
  );
}

const LABEL = '[a-z0-9][-a-z0-9]{0,62}';
/** A label does not start after a placeholder, but may after the `:-` of a default. A StatefulSet's pod may come first. */
const DNS_NAME = new RegExp(
  `(?:(?<![-\\w})])|(?<=:-))(?:(${LABEL})-\\d+\\.)?(${LABEL})\\.(${LABEL})\\.svc(?:\\.cluster\\.local)?(?![-\\w]|\\.\\w)`,
  'dg',
);

export function dnsReferences(path: Path, text: string): Reference[] {
  return [...text.matchAll(DNS_NAME)].flatMap(({ 1: set, 2: name, 3: namespace, indices }, nth): Reference[] => {
    const common = { path, nth, foundBy: "a Service's DNS name", namespace } as const;
    return [
      ...(set === undefined ? [] : [{ ...common, rows: STATEFUL_SET, name: set, nameAt: indices![1]![0] }]),
      { ...common, rows: SERVICE, name: name!, nameAt: indices![2]![0], namespaceAt: indices![3]![0] },
    ];
  });
}
