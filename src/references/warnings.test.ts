import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, succeeded, toStream } from '../dev/testing/command.js';

const named = (kind, name, namespace) => ({ apiVersion: 'v1', kind, metadata: { name, namespace } });
const pod = (namespace) => ({
  ...named('Pod', 'p', namespace),
  spec: { volumes: [{ name: 'v', secret: { secretName: 's' } }] },
});
const moving = (kind, namespace = 'b') => ({ namespace, select: { kind } });
const BOTH = [named('Secret', 's', 'a'), pod('a')];

function warnings(resources, config) {
  const cwd = folderWith({ 'all.yaml': toStream(resources), 'config.yaml': config });
  const { stderr } = succeeded(krmReplace(['config.yaml', 'all.yaml'], { cwd }));
  return stderr.split('\n').filter((line) => line.startsWith('warning'));
}

test('a move that parts a reference from its referent gives one warning', () => {
  const ingress = {
    ...named('Ingress', 'door', 'a'),
    apiVersion: 'networking.k8s.io/v1',
    spec: { defaultBackend: { service: { name: 's' } } },
  };
  const backup = { ...named('Backup', 'b', 'a'), apiVersion: 'example.com/v1', spec: { secretName: 's' } };
  for (const [resources, ...steps] of [
    [BOTH, moving('Secret')],
    [BOTH, moving('Pod')],
    [BOTH, moving('Secret'), moving('Pod', 'c')],
    [BOTH, { ...moving('Secret'), namePrefix: 'p-' }],
    [[named('Secret', 's', undefined), pod(undefined)], moving('Secret')],
    [[named('Service', 's', 'a'), ingress], moving('Service')],
    [[BOTH[0], backup], moving('Secret')],
  ]) {
    const found = warnings(resources, { steps });
    assert.is(found.length, 1, JSON.stringify(steps));
    assert.match(found[0], /meant (?:Secret|Service) .*no longer in this resource's namespace/);
  }
});

test('there is none if the reference still finds one, never did, or is ignored', () => {
  for (const [resources, config] of [
    [BOTH, { namespace: 'b' }],
    [BOTH, { steps: [moving('Secret'), moving('Pod')] }],
    [[...BOTH, named('Secret', 's', 'b')], { steps: [moving('Pod')] }],
    [[named('Secret', 's', 'c'), pod('a')], { steps: [moving('Secret')] }],
    [[named('ConfigMap', 's', 'a'), pod('a')], { steps: [moving('ConfigMap')] }],
    [BOTH, { steps: [moving('Secret')], ignoreReferences: [{ select: { kind: 'Pod' } }] }],
  ]) {
    assert.equal(warnings(resources, config), [], JSON.stringify(config));
  }
});

test('an entry of ignoreReferences that keeps nothing gives a warning', () => {
  const ignoring = (...ignoreReferences) => warnings(BOTH, { namePrefix: 'p-', ignoreReferences });
  assert.equal(ignoring({ select: { name: 'p' }, fieldPaths: ['spec.absent', 'spec.volumes'] }), []);
  assert.match(ignoring({ select: { kind: 'Pods' } }).join(), /config.yaml:\d+: select {kind: Pods} selects nothing/);
  assert.match(
    ignoring({ select: { kind: 'Pod' } }, { fieldPaths: ['spec.volume'] }).join(),
    /fieldPaths of entry 2 of ignoreReferences match no field/,
  );
});

test.run();
