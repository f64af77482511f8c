// Keys that say what kind their value names, as `secretName` and `taskRef.name` do.
import type { Key, Path } from '../yaml/value.js';
import type { GroupKind } from './scopes.js';

export interface KindKey {
  /** The key less its ending, such as `tlsSecret`. */
  readonly kind: string;
  /** `ref` for `secretRef`, `name` for `secretName` or `secret.name`, and `bare` for `secret`. */
  readonly spelling: 'ref' | 'name' | 'bare';
}

const REF = /(?:Key)?Ref(?:erence)?s?$/;
/** Kinds that a key can hardly mention in any other sense. */
const UNMISTAKABLE = /^(?:Secret|ConfigMap|ServiceAccount|PersistentVolumeClaim|\w+Class)$/;
const UNMISTAKABLE_KEY = /(?:secret|configmap|serviceaccount|claim|pvc|class)$/i;
/** Most kinds of one word, such as Role, Job or Bucket, are also words for things outside the cluster. Not these. */
const CLUSTER_WORDS = new Set(['Service', 'Deployment', 'Ingress', 'Gateway', 'Issuer']);
const CLAIM = /^(?:(?:existing)?(?:volume)?claim|\w*pvc)$/i;

/** What the last keys of a scalar's path say of its kind. */
export function kindKeyIn(path: Path): KindKey | undefined {
  const last = path.at(-1);
  const isItem = typeof path.at(last === 'name' ? -2 : -1) === 'number';
  const word = String(path.at((last === 'name' ? -2 : -1) - (isItem ? 1 : 0)));
  if (REF.test(word)) return { kind: word.replace(REF, ''), spelling: 'ref' };
  if (last === 'name') {
    // A list item's `name` is its own.
    if (isItem) return word === 'imagePullSecrets' ? { kind: 'secret', spelling: 'ref' } : undefined;
    return { kind: word, spelling: 'name' };
  }
  const singular = isItem ? word.replace(/(?<!s)s$/, '') : word;
  if (singular.endsWith('Name')) return { kind: singular.slice(0, -4), spelling: 'name' };
  return UNMISTAKABLE_KEY.test(singular) ? { kind: singular, spelling: 'bare' } : undefined;
}

/** Whether the key means `referent`'s kind, in a resource of `referrer`'s. */
export function keyNamesKind({ kind: word, spelling }: KindKey, referent: GroupKind, referrer: GroupKind): boolean {
  const { kind, group } = referent;
  // A mere `claim` is as often a token's.
  if (kind === 'PersistentVolumeClaim' && CLAIM.test(word)) return word !== 'claim' || spelling !== 'bare';
  const qualifier = word.slice(0, -kind.length);
  const ending = word.slice(-kind.length);
  if (ending.toLowerCase() !== kind.toLowerCase() || (qualifier !== '' && ending[0] !== kind[0])) return false;
  if (UNMISTAKABLE.test(kind)) return true;
  if (spelling === 'bare' || /cluster$/i.test(qualifier)) return false;
  if (spelling === 'ref') return true;
  // A Bucket's `bucketName` is that of the real bucket.
  if (kind === referrer.kind && group === referrer.group) return false;
  if (CLUSTER_WORDS.has(kind) || /.[A-Z]/.test(kind)) return true;
  return qualifier === '' && group.includes('.') && `.${referrer.group}`.endsWith(`.${group}`);
}

/** Below such a key, a service or a namespace is one of another system. */
export function isOtherSystem(key: Key): boolean {
  return /^(?:tracing|traces?|(?:open)?telemetry|otel|otlp|jaeger|zipkin|datadog|vault|openbao|cloudwatch|temporal|service\.namespace)/i.test(
    String(key),
  );
}

const CERTAIN_NAMESPACE =
  /^(?:(?:target|watch|storage|install|release|allowed|included|excluded|not)Namespaces?|namespaces|namespaceNames?)$/;

/** Whether a scalar's key names a Namespace. A mere `namespace` is only likely to. */
export function namespaceKeyIn(path: Path): 'certain' | 'likely' | undefined {
  const offset = typeof path.at(-1) === 'number' ? 1 : 0;
  const [outer, key] = [path.at(-2 - offset), String(path.at(-1 - offset))];
  if (key === 'matchNames') return outer === 'namespaceSelector' ? 'certain' : undefined;
  if (key === 'name') return outer === 'namespaceRef' ? 'certain' : undefined;
  if (CERTAIN_NAMESPACE.test(key)) return 'certain';
  return key === 'namespace' || /(?:^s|S)ecretNamespace$/.test(key) ? 'likely' : undefined;
}
