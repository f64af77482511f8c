const KUSTOMIZE_CLUSTER_KINDS = new Set(
  `Namespace Node PersistentVolume ComponentStatus ClusterRole ClusterRoleBinding CustomResourceDefinition APIService MutatingWebhookConfiguration
  ValidatingWebhookConfiguration CertificateSigningRequest IngressClass RuntimeClass PriorityClass StorageClass CSIDriver CSINode VolumeAttachment`.split(
    /\s+/,
  ),
);
const KUSTOMIZE_BETA_CLUSTER_KINDS = new Set(['PodSecurityPolicy', 'FlowSchema', 'PriorityLevelConfiguration']);

export interface GroupKind {
  readonly group: string;
  readonly kind: string;
}

export interface GroupVersionKind extends GroupKind {
  readonly version: string;
}

/** `group/kind`, as the tables spell it. */
export function kindKey({ group, kind }: GroupKind): string {
  return `${group}/${kind}`;
}

/** Remembers an answer for each kind. It builds no key, as it is asked of every resource. */
export function perKind<T>(find: (kind: GroupKind) => T): (kind: GroupKind) => T {
  const groups = new Map<string, Map<string, T>>();
  return (id) => {
    const kinds = groups.get(id.group) ?? groups.set(id.group, new Map()).get(id.group)!;
    return kinds.get(id.kind) ?? kinds.set(id.kind, find(id)).get(id.kind)!;
  };
}

/** The groups that Kubernetes keeps for itself. */
export function isBuiltInGroup(group: string): boolean {
  return !group.includes('.') || group.endsWith('.k8s.io');
}

export const ANY_GROUP = '*';

/** If `wanted` is undefined, any built-in group fits. */
export function groupFits(wanted: string | undefined, group: string): boolean {
  return (
    wanted === ANY_GROUP ||
    wanted === group ||
    (isBuiltInGroup(group) && (wanted === undefined || (isOldGroup(wanted) && isOldGroup(group))))
  );
}

/** The groups between which built-in kinds have moved, as Ingress did from `extensions`. */
function isOldGroup(group: string): boolean {
  return group === 'extensions' || group === 'apps' || group === 'networking.k8s.io' || group === 'policy';
}

/** By the endings that English gives it, as a CRD need not be in the input. */
export function isPluralOf(plural: string, kind: string): boolean {
  const stem = kind.toLowerCase().replace(/y$/, '');
  return plural.startsWith(stem) && /^(?:y?s|i?es)?$/.test(plural.slice(stem.length));
}

/** kustomize takes every other kind for namespaced, and its annotations must agree with it. */
export function isClusterScopedToKustomize({ group, version, kind }: GroupVersionKind): boolean {
  return (
    isBuiltInGroup(group) &&
    (KUSTOMIZE_CLUSTER_KINDS.has(kind) || (version === 'v1beta1' && KUSTOMIZE_BETA_CLUSTER_KINDS.has(kind)))
  );
}

export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.indexOf('/');
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}
