// Fields outside metadata that a namespace step sets, whether or not what they name is in the input.
import type { Resource } from '../../resource/resource.js';
import { child, getIn, isMapping, listOf, setIn, type Path } from '../../yaml/value.js';

const API_SERVICE: Path = ['spec', 'service'];
const CONVERSION_NAMESPACE: Path = ['spec', 'conversion', 'webhook', 'clientConfig', 'service', 'namespace'];

export function namespaceFields(resource: Resource): Path[] {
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

/** Sets each such field for which `namespaceFor` gives a namespace. */
export function withNamespaceFields(resource: Resource, namespaceFor: (path: Path) => string | undefined): Resource {
  return namespaceFields(resource).reduce((current, path) => {
    const namespace = namespaceFor(path);
    return namespace === undefined || getIn(current.object, path) === namespace
      ? current
      : current.withObject(setIn(current.object, path, namespace));
  }, resource);
}
