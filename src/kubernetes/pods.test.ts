import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { podPaths, podSpecPaths } from './pods.js';

const spec = { containers: [{ name: 'main', image: 'press:1' }] };
const pathsIn = (group, kind, object) =>
  [podPaths, podSpecPaths].map((find) => find({ id: { group, kind }, object }).map((path) => path.join('.')));

test('a built-in workload has its pod even where the fields are missing, and other built-in kinds have none', () => {
  assert.equal(pathsIn('', 'Pod', {}), [[''], ['spec']]);
  assert.equal(pathsIn('batch', 'CronJob', {}), [
    ['spec.jobTemplate.spec.template'],
    ['spec.jobTemplate.spec.template.spec'],
  ]);
  assert.equal(pathsIn('apps', 'ControllerRevision', { data: { spec } }), [[], []]);
});

test('in other kinds, pods are found wherever they stand', () => {
  const object = { spec: { roles: [{ template: { spec } }], helper: spec }, status: { template: { spec } } };
  assert.equal(pathsIn('orchard.example', 'Job', object), [
    ['spec.roles.0.template'],
    ['spec.roles.0.template.spec', 'spec.helper'],
  ]);
  assert.equal(pathsIn('monitoring.coreos.com', 'Prometheus', { spec }), [[], ['spec']]);
  assert.equal(pathsIn('kyverno.io', 'Policy', { spec: { pattern: { spec } } })[0], []);
  assert.equal(pathsIn('orchard.example', 'Crate', { spec: { containers: ['box'] } }), [[], []]);
});

test.run();
