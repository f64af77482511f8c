import type { GroupKind } from '../kubernetes/scopes.js';

/** Kinds that two groups serve, or once did, from the same stored objects. */
const PRESENT_GROUPS = new Map([
  ['extensions/DaemonSet', 'apps'],
  ['extensions/Deployment', 'apps'],
  ['extensions/ReplicaSet', 'apps'],
  ['extensions/Ingress', 'networking.k8s.io'],
  ['extensions/NetworkPolicy', 'networking.k8s.io'],
  ['extensions/PodSecurityPolicy', 'policy'],
  ['events.k8s.io/Event', ''],
]);

/** The group that tells an object's identity, whichever of them a manifest names. */
export function identifyingGroup({ group, kind }: GroupKind): string {
  return PRESENT_GROUPS.get(`${group}/${kind}`) ?? group;
}
