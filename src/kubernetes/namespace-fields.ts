// Fields that name a namespace, other than metadata.namespace.
import { child, isMapping, listOf, type Path } from '../yaml/value.js';
import type { Readable } from './kinds.js';

/** The API server gives every Namespace this label, which holds its name. */
export const NAMESPACE_LABEL = 'kubernetes.io/metadata.name';

/** A StatefulSet gives each pod this label, which holds the pod's name. */
export const POD_NAME_LABEL = 'statefulset.kubernetes.io/pod-name';

const API_SERVICE: Path = ['spec', 'service'];
const CONVERSION_NAMESPACE: Path = ['spec', 'conversion', 'webhook', 'clientConfig', 'service', 'namespace'];

/** The fields that a namespace step sets, whether or not what they name is in the input. */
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
