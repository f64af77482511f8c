// Where a resource repeats its labels and annotations: in its templates, and in its selectors of pods.
import { getIn, isMapping, type Path, type Value } from '../yaml/value.js';
import { podPaths } from './pods.js';
import { isBuiltInGroup, perKind, type GroupKind } from './scopes.js';

/** A map of labels or annotations, as kustomize names one. */
export interface FieldSpec {
  /** Lists on the way are passed through. A key that ends in `[]` is a list, and is never created. */
  readonly path: Path;
  /** Whether the map is added where it is missing. */
  readonly create: boolean;
}

interface Workload {
  readonly id: GroupKind;
  readonly object: Value;
}

const JOB = 'spec/jobTemplate';
const POD = 'spec/template';
const SELECTOR = 'spec/selector/matchLabels';

const TEMPLATES = new Map([
  ['CronJob', [JOB, `${JOB}/${POD}`]],
  ...['DaemonSet', 'Deployment', 'Job', 'ReplicaSet', 'ReplicationController', 'StatefulSet'].map(
    (kind): [string, string[]] => [kind, [POD]],
  ),
]);

const PLACEMENT = [
  ...['podAffinity', 'podAntiAffinity'].flatMap((affinity) => [
    `affinity/${affinity}/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm`,
    `affinity/${affinity}/requiredDuringSchedulingIgnoredDuringExecution`,
  ]),
  'topologySpreadConstraints',
].map((term) => `${POD}/spec/${term}/labelSelector/matchLabels`);

const SELECTORS = new Map([
  ['CronJob', existing(`${JOB}/${SELECTOR}`)],
  ['DaemonSet', created(SELECTOR)],
  ['Deployment', [...created(SELECTOR), ...existing(...PLACEMENT)]],
  ['Job', existing(SELECTOR)],
  [
    'NetworkPolicy',
    existing(...['spec', 'spec/ingress/from', 'spec/egress/to'].map((holder) => `${holder}/podSelector/matchLabels`)),
  ],
  ['PodDisruptionBudget', existing(SELECTOR)],
  ['ReplicaSet', created(SELECTOR)],
  ['ReplicationController', existing('spec/selector')],
  ['Service', existing('spec/selector')],
  ['StatefulSet', [...created(SELECTOR), ...existing(...PLACEMENT)]],
]);

function created(...paths: string[]): FieldSpec[] {
  return paths.map((path) => ({ path: path.split('/'), create: true }));
}

function existing(...paths: string[]): FieldSpec[] {
  return paths.map((path) => ({ path: path.split('/'), create: false }));
}

function builtInFields({ kind }: GroupKind, map: 'labels' | 'annotations'): FieldSpec[] {
  const claims = kind === 'StatefulSet' && map === 'labels' ? ['spec/volumeClaimTemplates[]'] : [];
  return created(...[...(TEMPLATES.get(kind) ?? []), ...claims].map((template) => `${template}/metadata/${map}`));
}

const BUILT_IN = {
  labels: perKind((kind) => builtInFields(kind, 'labels')),
  annotations: perKind((kind) => builtInFields(kind, 'annotations')),
};

/** A custom resource counts as a workload where it has a selector beside a pod template, as an Argo Rollout has. */
function customTemplates(resource: Workload): Path[] {
  return podPaths(resource).filter(
    (pod) => pod.length > 0 && isMapping(getIn(resource.object, pod.with(-1, 'selector'))),
  );
}

export function templateFields(resource: Workload, map: 'labels' | 'annotations'): readonly FieldSpec[] {
  if (isBuiltInGroup(resource.id.group)) return BUILT_IN[map](resource.id);
  return customTemplates(resource).map((pod) => ({ path: [...pod, 'metadata', map], create: true }));
}

export function selectorFields(resource: Workload): readonly FieldSpec[] {
  if (isBuiltInGroup(resource.id.group)) return SELECTORS.get(resource.id.kind) ?? [];
  return customTemplates(resource).map((pod) => ({
    path: [...pod.with(-1, 'selector'), 'matchLabels'],
    create: false,
  }));
}
