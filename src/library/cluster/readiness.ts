// Reads from an object's status whether it is ready, by kind.
import { showText } from '../../report/wording.js';
import { child, getIn, listOf, textOf, type Mapping, type Value } from '../../yaml/value.js';

/** Why an object is not ready. After `failed`, waiting will not help. */
export interface Obstacle {
  readonly reason: string;
  readonly failed?: true;
}

export type ReadinessCheck = (object: Mapping) => Obstacle | undefined;

function field(object: Mapping, path: string): Value | undefined {
  return getIn(object, path.split('.'));
}

function count(object: Mapping, path: string): number {
  return Number(textOf(field(object, path)));
}

function condition(object: Mapping, type: string, status = 'True'): Value | undefined {
  return listOf(field(object, 'status.conditions')).find(
    (each) => child(each, 'type') === type && child(each, 'status') === status,
  );
}

function failure(cause: Value | undefined): Obstacle | undefined {
  if (cause === undefined) return undefined;
  const details = [child(cause, 'reason'), child(cause, 'message')].map(textOf).filter(Boolean);
  return { reason: ['it has failed', ...details.map(showText)].join(': '), failed: true };
}

/** Until its controller has seen the current generation, the status is about the one before. */
function unobserved(object: Mapping): Obstacle | undefined {
  return count(object, 'status.observedGeneration') < count(object, 'metadata.generation')
    ? { reason: 'its controller has not seen this version yet' }
    : undefined;
}

function shortOf(object: Mapping, status: string, state: string, wanted: number): Obstacle | undefined {
  const have = count(object, `status.${status}`);
  return have < wanted ? { reason: `${have} of ${wanted} pods are ${state}` } : undefined;
}

function updatesOnDelete(object: Mapping): boolean {
  return field(object, 'spec.updateStrategy.type') === 'OnDelete';
}

function surplus(object: Mapping): Obstacle | undefined {
  const pods = count(object, 'status.replicas') - count(object, 'spec.replicas');
  return pods > 0 ? { reason: `surplus pods are still running: ${pods}` } : undefined;
}

const available: ReadinessCheck = (object) =>
  unobserved(object) ?? shortOf(object, 'availableReplicas', 'available', count(object, 'spec.replicas'));

const replicaSet: ReadinessCheck = (object) => available(object) ?? surplus(object);

const deployment: ReadinessCheck = (object) => {
  // A rollout that is paused half-way keeps its extra pods.
  if (field(object, 'spec.paused') === true) return available(object);
  const stalled = condition(object, 'Progressing', 'False');
  const old = count(object, 'status.replicas') - count(object, 'status.updatedReplicas');
  return (
    unobserved(object) ??
    failure(child(stalled, 'reason') === 'ProgressDeadlineExceeded' ? stalled : undefined) ??
    shortOf(object, 'updatedReplicas', 'updated', count(object, 'spec.replicas')) ??
    (old > 0 ? { reason: `old pods are still running: ${old}` } : replicaSet(object))
  );
};

const statefulSet: ReadinessCheck = (object) => {
  const replicas = count(object, 'spec.replicas');
  const updating = updatesOnDelete(object)
    ? 0
    : replicas - count(object, 'spec.updateStrategy.rollingUpdate.partition');
  return (
    unobserved(object) ??
    shortOf(object, 'updatedReplicas', 'updated', updating) ??
    shortOf(object, 'readyReplicas', 'ready', replicas) ??
    surplus(object)
  );
};

const daemonSet: ReadinessCheck = (object) => {
  const nodes = count(object, 'status.desiredNumberScheduled');
  return (
    unobserved(object) ??
    shortOf(object, 'updatedNumberScheduled', 'updated', updatesOnDelete(object) ? 0 : nodes) ??
    shortOf(object, 'numberAvailable', 'available', nodes)
  );
};

const job: ReadinessCheck = (object) =>
  condition(object, 'Complete') || field(object, 'spec.suspend') === true
    ? undefined
    : (failure(condition(object, 'Failed')) ?? { reason: 'it has not completed' });

function crashLoop(object: Mapping): Obstacle | undefined {
  const crashing = ['status.initContainerStatuses', 'status.containerStatuses']
    .flatMap((path) => listOf(field(object, path)))
    .map((container) => getIn(container, ['state', 'waiting']))
    .find((waiting) => child(waiting, 'reason') === 'CrashLoopBackOff');
  // After a change of image, the status may still be that of the container which was replaced.
  const isStale = field(object, 'status.observedGeneration') !== undefined && unobserved(object);
  return isStale || failure(crashing);
}

const pod: ReadinessCheck = (object) => {
  const phase = textOf(field(object, 'status.phase'));
  if (phase === 'Failed') return failure(object.status);
  if (phase === 'Succeeded' || condition(object, 'Ready')) return undefined;
  return crashLoop(object) ?? { reason: `it is ${phase}, and not Ready` };
};

export const establishedCrd: ReadinessCheck = (object) =>
  condition(object, 'Established')
    ? undefined
    : (failure(condition(object, 'NamesAccepted', 'False')) ?? { reason: 'it is not established' });

/** By `group/kind`. */
export const WORKLOADS: ReadonlyMap<string, ReadinessCheck> = new Map([
  ['apps/Deployment', deployment],
  ['apps/StatefulSet', statefulSet],
  ['apps/DaemonSet', daemonSet],
  ['apps/ReplicaSet', replicaSet],
  ['/ReplicationController', replicaSet],
  ['batch/Job', job],
  ['/Pod', pod],
]);
