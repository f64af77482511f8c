// Where kpt's set-labels writes. Unlike it, we take a kind for a built-in one only in its own group.
import { perKind, type GroupKind } from '../../kubernetes/scopes.js';
import type { Path } from '../../yaml/value.js';

export interface LabelFields {
  /** Objects whose `metadata.labels` is created, if the object is there. */
  readonly templates: readonly Path[];
  /** Maps that are created. */
  readonly created: readonly Path[];
  /** Maps in which a label changes only if it is there already. */
  readonly updated: readonly Path[];
}

type Row = Partial<Record<keyof LabelFields, readonly string[]>>;

const POD = 'spec/template';
const JOB = 'spec/jobTemplate';
const SELECTOR = 'spec/selector/matchLabels';
const SPREAD = 'spec/topologySpreadConstraints/labelSelector/matchLabels';
const WORKLOAD: Row = { templates: [POD], created: [SELECTOR], updated: [`${POD}/${SPREAD}`] };

const ROWS = new Map<string, Row>([
  // The metadata step leaves a Service that has no selector.
  ['/Service', { created: ['spec/selector'] }],
  ['/ReplicationController', { ...WORKLOAD, created: ['spec/selector'] }],
  ...['apps', 'extensions'].flatMap((group) =>
    ['Deployment', 'ReplicaSet', 'DaemonSet'].map((kind): [string, Row] => [`${group}/${kind}`, WORKLOAD]),
  ),
  ['apps/StatefulSet', { ...WORKLOAD, templates: [POD, 'spec/volumeClaimTemplates'] }],
  ['batch/Job', { templates: [POD], updated: [SELECTOR, `${POD}/${SPREAD}`] }],
  ['batch/CronJob', { templates: [JOB, `${JOB}/${POD}`], updated: [`${JOB}/${SELECTOR}`, `${JOB}/${POD}/${SPREAD}`] }],
  ['policy/PodDisruptionBudget', { updated: [SELECTOR] }],
  [
    'networking.k8s.io/NetworkPolicy',
    { updated: ['spec', 'spec/ingress/from', 'spec/egress/to'].map((holder) => `${holder}/podSelector/matchLabels`) },
  ],
]);

export const labelFields = perKind(({ group, kind }: GroupKind): LabelFields => {
  const { templates = [], created = [], updated = [] } = ROWS.get(`${group}/${kind}`) ?? {};
  const paths = (texts: readonly string[]): Path[] => texts.map((text) => text.split('/'));
  return { templates: paths(templates), created: paths(created), updated: paths(updated) };
});
