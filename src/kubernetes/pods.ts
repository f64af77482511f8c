// Where pods stand in a resource of any kind.
import { child, isCollection, isList, isMapping, type Key, type Path, type Value } from '../yaml/value.js';
import { isBuiltInKind } from './kinds.js';
import type { GroupKind } from './scopes.js';

/** What is asked of a resource. The object of a built-in kind is never built. */
interface Workload {
  readonly id: GroupKind;
  readonly object: Value;
}

const TEMPLATE: Path = ['spec', 'template'];
const BUILT_IN = new Map<string, Path>([
  ['Pod', []],
  ['PodTemplate', ['template']],
  ['CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
  ['DaemonSet', TEMPLATE],
  ['Deployment', TEMPLATE],
  ['Job', TEMPLATE],
  ['ReplicaSet', TEMPLATE],
  ['ReplicationController', TEMPLATE],
  ['StatefulSet', TEMPLATE],
]);

/** A map with a list of containers. */
export function isPodSpec(value: Value | undefined): boolean {
  const containers = child(value, 'containers');
  return isList(containers) && containers.length > 0 && containers.every(isMapping);
}

/** Every pod spec. That of a built-in workload is given whether or not it is there. */
export function podSpecPaths(resource: Workload): Path[] {
  const { group, kind } = resource.id;
  if (isBuiltInKind(resource.id) || group === 'extensions' || group === '') {
    return BUILT_IN.has(kind) ? [[...BUILT_IN.get(kind)!, 'spec']] : [];
  }
  const found: Path[] = [];
  const search = (value: Value, path: Key[]): void => {
    if (isPodSpec(value)) return void found.push(path);
    for (const [key, inner] of isList(value) ? value.entries() : Object.entries(value!)) {
      if (isCollection(inner) && (path.length > 0 || key !== 'status')) search(inner, [...path, key]);
    }
  };
  search(resource.object, []);
  return found;
}

/**
 * Every pod or pod template: the map that holds `metadata` and `spec`. A custom resource whose own spec has containers
 * has none, as its metadata is not the pod's. Nor has a Kyverno policy, whose patterns only look like pods.
 */
export function podPaths(resource: Workload): Path[] {
  if (resource.id.group === 'kyverno.io') return [];
  return podSpecPaths(resource)
    .filter((path) => path.at(-1) === 'spec' && (path.length > 1 || resource.id.kind === 'Pod'))
    .map((path) => path.slice(0, -1));
}
