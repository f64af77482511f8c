// References that are told by their shape, in fields that the table does not have.
import { isOtherSystem, kindKeyIn, namespaceKeyIn } from '../kubernetes/kind-keys.js';
import { NAMESPACE_LABEL, POD_NAME_LABEL } from '../kubernetes/namespace-fields.js';
import { rowFor, type ReferenceRow } from '../kubernetes/reference-table.js';
import { ANY_GROUP } from '../kubernetes/scopes.js';
import { child, textOf, type Mapping, type Path } from '../yaml/value.js';
import { groupBeside, withNamespaceBeside, type ScalarField } from './known-fields.js';
import type { Rule, Reference } from './reference.js';
import { NAMESPACE, STATEFUL_SET } from './text/hosts.js';
import { statefulSetOf } from './text/words.js';

const OWN_NAMESPACE = [rowFor('Namespace', '', 'own')];
const DECLARED_NAMESPACE = [rowFor('Namespace', '', 'declared')];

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

/** Crossplane's arguments for a provider, whose names are mostly those of things outside the cluster. */
const PROVIDER_PARAMETERS = new Set<unknown>(['forProvider', 'initProvider']);
/** A mere `namespace` is as often a metric's or a vault's. Beside one of these, it says where something is in the cluster. */
const LOCATED =
  /^(?:name|kind|secret|service)$|[sS]elector$|^(?:secret|service|serviceAccount|configMap)Name$|^matchLabels$/;

function whole({ path, text }: ScalarField, rule: Rule, rows: readonly ReferenceRow[]): Reference {
  return { path, rule, rows, name: text, nameAt: 0, namespace: undefined };
}

/** In a built-in kind, the general rules start from only a few keys. */
export function mayBeGeneral(path: Path, holder: Mapping, key: string): boolean {
  if (key === 'name') return holder.kind !== undefined;
  return key === 'namespace' ? path.length > 2 : key === 'values' || key === NAMESPACE_LABEL || key === POD_NAME_LABEL;
}

/** The rules for every kind. `isCustom` adds those for the kinds that the API server's schema does not have. */
export function generalReference(field: ScalarField, isCustom: boolean, referrerGroup: string): Reference | undefined {
  const { path, holder, key } = field;
  if (path.length < 2 || (path.length === 2 && path[0] === 'metadata')) return undefined;
  // Tekton fetches these from elsewhere.
  if (key === 'name' && (Object.hasOwn(holder, 'bundle') || Object.hasOwn(holder, 'resolver'))) return undefined;
  const kind = path.at(-1) === 'name' ? textOf(child(holder, 'kind')) : '';
  if (kind !== '' && !FREE_MAPS.has(path.at(-2))) {
    const group = groupBeside(holder) ?? ANY_GROUP;
    if (kind === 'Namespace' && (group === '' || group === ANY_GROUP)) {
      return whole(field, 'namespace', NAMESPACE);
    }
    return withNamespaceBeside(whole(field, 'kindBeside', [rowFor(kind, group)]), holder, 'namespace');
  }
  const label = key === 'values' ? child(holder, 'key') : key;
  if (label === NAMESPACE_LABEL) return whole(field, 'namespace', NAMESPACE);
  const set = label === POD_NAME_LABEL ? statefulSetOf(field.text) : undefined;
  if (set !== undefined) return { ...whole(field, 'podName', STATEFUL_SET), name: set };
  if (key === 'namespace' && path.at(-2) === 'metadata') return whole(field, 'namespace', OWN_NAMESPACE);
  return isCustom && path[0] !== 'metadata' && path[0] !== 'status' && !FREE_MAPS.has(path.at(-2))
    ? inferredFromKey(field, referrerGroup)
    : undefined;
}

function inferredFromKey(field: ScalarField, referrerGroup: string): Reference | undefined {
  const { path, holder, key } = field;
  const isOfOtherSystem = (): boolean => path.some(isOtherSystem);
  const certainty = namespaceKeyIn(path);
  if (certainty) {
    return isOfOtherSystem() ||
      (certainty === 'likely' && key === 'namespace' && !Object.keys(holder).some((each) => LOCATED.test(each)))
      ? undefined
      : whole(field, 'namespace', certainty === 'certain' ? NAMESPACE : DECLARED_NAMESPACE);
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
    whole(field, 'kindKey', [{ ...rowFor(kindKey.kind, group), spelling: kindKey.spelling }]),
    holder,
    Object.hasOwn(holder, ownKey) ? ownKey : 'namespace',
  );
}
