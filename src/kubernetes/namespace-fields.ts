// Fields outside metadata that a namespace step sets, whether or not what they name is in the input.
import { child, isMapping, listOf, type Path } from '../yaml/value.js';
import type { Readable } from './kinds.js';

const API_SERVICE: Path = ['spec', 'service'];
const CONVERSION_NAMESPACE: Path = ['spec', 'conversion', 'webhook', 'clientConfig', 'service', 'namespace'];

export function mayHaveNamespaceFields({ kind }: Readable['id']): boolean {
  return /^(?:APIService|CustomResourceDefinition|(?:Cluster)?RoleBinding)$/.test(kind);
}

export function namespaceFields(resource: Readable): Path[] {
  switch (resource.id.kind) {
    case 'APIService':
      return isMapping(resource.read(API_SERVICE)) ? [[...API_SERVICE, 'namespace']] : [];
    case 'CustomResourceDefinition':
      return resource.read(CONVERSION_NAMESPACE) === undefined ? [] : [CONVERSION_NAMESPACE];
    case 'RoleBinding':
    case 'ClusterRoleBinding':
      return listOf(resource.read(['subjects'])).flatMap((subject, index) =>
        child(subject, 'name') === 'default' && (child(subject, 'kind') ?? 'ServiceAccount') === 'ServiceAccount'
          ? [['subjects', index, 'namespace']]
          : [],
      );
    default:
      return [];
  }
}
