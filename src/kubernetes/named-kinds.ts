// Kinds whose names a controller or the API server gives a meaning to.
import { getIn, textOf } from '../yaml/value.js';
import type { Readable } from './kinds.js';
import type { GroupKind } from './scopes.js';

/** Each with the group that it must be in, if that matters. */
const FIXED_NAMES = new Map([
  ['CustomResourceDefinition', undefined],
  ['Namespace', undefined],
  ['APIService', 'apiregistration.k8s.io'],
  ['CSIDriver', 'storage.k8s.io'],
  ['CompositeResourceDefinition', 'apiextensions.crossplane.io'],
  ['HierarchyConfiguration', 'hnc.x-k8s.io'],
  ['SubnamespaceAnchor', 'hnc.x-k8s.io'],
  ['HNCConfiguration', 'hnc.x-k8s.io'],
]);

export function hasFixedName({ group, kind }: GroupKind, name: string): boolean {
  // Traefik applies these to every route that names no other.
  if (name === 'default' && /^traefik\.(?:io|containo\.us)$/.test(group)) {
    return kind === 'TLSOption' || kind === 'TLSStore';
  }
  return FIXED_NAMES.has(kind) && (FIXED_NAMES.get(kind) ?? group) === group;
}

/** What a SealedSecret was encrypted for: under `strict` its name and namespace. Undefined for other kinds. */
export function sealedScope(resource: Readable): 'strict' | 'namespace-wide' | 'cluster-wide' | undefined {
  if (resource.id.kind !== 'SealedSecret' || resource.id.group !== 'bitnami.com') return undefined;
  const places = [resource.read(['metadata']), resource.read(['spec', 'template', 'metadata'])];
  return (
    (['cluster-wide', 'namespace-wide'] as const).find((scope) =>
      places.some(
        (metadata) => textOf(getIn(metadata, ['annotations', `sealedsecrets.bitnami.com/${scope}`])) === 'true',
      ),
    ) ?? 'strict'
  );
}

/** Whether a controller makes a Secret with the resource's own name and namespace. */
export function makesOwnSecret(resource: Readable): boolean {
  const { group, kind } = resource.id;
  if (kind === 'SealedSecret') return group === 'bitnami.com';
  return kind === 'ExternalSecret' && group === 'external-secrets.io' && !resource.read(['spec', 'target', 'name']);
}

/** Whether the resource stands for something outside the cluster that has a name of its own. */
export function hasExternalName(resource: Readable): boolean {
  return (
    resource.read(['spec', 'name']) !== undefined ||
    resource.read(['metadata', 'annotations', 'crossplane.io/external-name']) !== undefined
  );
}
