// HNC's names.
import { LABELS } from '../../resource/id.js';
import type { Resource } from '../../resource/resource.js';
import { textOf } from '../../yaml/value.js';

export const HNC = 'hnc.x-k8s.io';
export const INHERITED_FROM = `${HNC}/inherited-from`;
export const SUBNAMESPACE_OF = `${HNC}/subnamespace-of`;
export const MANAGED_BY = `${HNC}/managed-by`;
export const INCLUDED = `${HNC}/included-namespace`;
export const DEPTH_SUFFIX = `.tree.${HNC}/depth`;
export const EXCLUDED_NAMESPACES: ReadonlySet<string> = new Set([
  'kube-system',
  'kube-public',
  'kube-node-lease',
  'hnc-system',
]);

export function isHnc(
  { id }: Resource,
  kind: 'HierarchyConfiguration' | 'SubnamespaceAnchor' | 'HNCConfiguration',
): boolean {
  return id.kind === kind && id.group === HNC;
}

export function isCopy(resource: Resource): boolean {
  return resource.read([...LABELS, INHERITED_FROM]) !== undefined;
}

export function sourceNamespaceOf(copy: Resource): string {
  return textOf(copy.read([...LABELS, INHERITED_FROM]));
}
