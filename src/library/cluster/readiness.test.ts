import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { WORKLOADS } from './readiness.js';

const ready = { type: 'Ready', status: 'True' };
const partition = { replicas: 3, updateStrategy: { rollingUpdate: { partition: 2 } } };
const onDelete = { replicas: 1, updateStrategy: { type: 'OnDelete' } };
const waitingFor = (reason) => [{ state: { running: {} } }, { state: { waiting: { reason } } }];
const crashing = waitingFor('CrashLoopBackOff');

for (const [kind, spec, status, expected] of [
  ['apps/Deployment', { replicas: 0 }, {}, 'ready'],
  ['apps/Deployment', { replicas: 2 }, { replicas: 2, updatedReplicas: 2, availableReplicas: 1 }, 'waiting'],
  ['apps/Deployment', { replicas: 1, paused: true }, { replicas: 1, availableReplicas: 1 }, 'ready'],
  ['apps/StatefulSet', partition, { readyReplicas: 3, updatedReplicas: 1 }, 'ready'],
  ['apps/StatefulSet', partition, { readyReplicas: 3 }, 'waiting'],
  ['apps/StatefulSet', onDelete, { readyReplicas: 1 }, 'ready'],
  ['apps/DaemonSet', {}, { desiredNumberScheduled: 1, numberAvailable: 1 }, 'waiting'],
  ['apps/DaemonSet', onDelete, { desiredNumberScheduled: 1, numberAvailable: 1 }, 'ready'],
  ['apps/ReplicaSet', { replicas: 1 }, { availableReplicas: 1 }, 'ready'],
  ['apps/ReplicaSet', { replicas: 1 }, { availableReplicas: 1, observedGeneration: 1 }, 'waiting'],
  ['apps/ReplicaSet', { replicas: 1 }, { replicas: 3, availableReplicas: 3 }, 'waiting'],
  ['apps/StatefulSet', { replicas: 1 }, { replicas: 2, updatedReplicas: 2, readyReplicas: 2 }, 'waiting'],
  ['apps/Deployment', { replicas: 1 }, { replicas: 2, updatedReplicas: 2, availableReplicas: 2 }, 'waiting'],
  ['apps/Deployment', { replicas: 1, paused: true }, { replicas: 2, availableReplicas: 2 }, 'ready'],
  ['/ReplicationController', { replicas: 1 }, {}, 'waiting'],
  ['batch/Job', { suspend: true }, {}, 'ready'],
  ['/Pod', {}, { phase: 'Running', conditions: [ready] }, 'ready'],
  ['/Pod', {}, { phase: 'Running', conditions: [{ ...ready, status: 'False' }] }, 'waiting'],
  ['/Pod', {}, { phase: 'Running', containerStatuses: crashing }, 'failed'],
  ['/Pod', {}, { phase: 'Pending', initContainerStatuses: crashing, observedGeneration: undefined }, 'failed'],
  ['/Pod', {}, { phase: 'Running', containerStatuses: crashing, observedGeneration: 1 }, 'waiting'],
  ['/Pod', {}, { phase: 'Pending', containerStatuses: waitingFor('ContainerCreating') }, 'waiting'],
  ['/Pod', {}, { phase: 'Succeeded' }, 'ready'],
  ['/Pod', {}, { phase: 'Failed' }, 'failed'],
]) {
  test(`${kind} ${JSON.stringify([spec, status])} is ${expected}`, () => {
    const object = { metadata: { generation: 2 }, spec, status: { observedGeneration: 2, ...status } };
    const obstacle = WORKLOADS.get(kind)(object);
    assert.is(obstacle ? (obstacle.failed ? 'failed' : 'waiting') : 'ready', expected);
  });
}

test.run();
