/**
 * Cluster-scoped kinds that the API server's table lacks: a removed one, and those of the projects whose references are
 * built in.
 */
export const OTHER_CLUSTER_KINDS: ReadonlySet<string> = new Set([
  'policy/PodSecurityPolicy',
  'extensions/PodSecurityPolicy',
  'argoproj.io/ClusterAnalysisTemplate',
  'cert-manager.io/ClusterIssuer',
  'gateway.networking.k8s.io/GatewayClass',
  'hnc.x-k8s.io/HNCConfiguration',
  'keda.sh/ClusterTriggerAuthentication',
]);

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

/** The groups that Kubernetes keeps for itself. */
export function isBuiltInGroup(group: string): boolean {
  return !group.includes('.') || group.endsWith('.k8s.io');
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
