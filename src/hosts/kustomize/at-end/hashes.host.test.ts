import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, succeeded, toStream } from '../../../dev/testing/command.js';
import { HEAD } from '../../../dev/testing/kustomize.js';

const workload = (name) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: { template: { spec: { containers: [{ name, envFrom: [{ configMapRef: { name: 'g' } }] }] } } },
});
const writing = (sourceValue, fieldPath = 'data.v', name = 'g') => ({
  replacements: [{ sourceValue, targets: [{ select: { name }, fieldPaths: [fieldPath], options: { create: true } }] }],
});
const CHECKSUM = { checksum: {} };

/** The resources that are warned of. */
function warned(configs, fields = {}) {
  const listed = configs.map((config, index) => ({ ...HEAD, metadata: { name: `c${index}` }, ...config }));
  const cwd = folderWith({
    'kustomization.yaml': {
      resources: ['all.yaml'],
      configMapGenerator: [{ name: 'g', literals: ['v=old'] }],
      secretGenerator: [{ name: 'keys', literals: ['v=old'] }],
      ...fields,
    },
    'all.yaml': toStream([workload('one'), workload('two'), ...listed]),
  });
  const { stderr } = succeeded(krmReplace(['-k', '.'], { cwd }));
  return [...stderr.matchAll(/^warning: .*?(\w+ \w+)-\w{10} .*hash suffix.*checksum/gm)].map((match) => match[1]);
}

test('a change to the data of a hashed resource gives one warning', () => {
  assert.equal(warned([writing('new')]), ['ConfigMap g']);
  assert.equal(warned([writing('new'), writing('newer')]), ['ConfigMap g']);
  assert.equal(warned([writing('new', 'stringData.w', 'keys')]), ['Secret keys']);
  assert.equal(warned([writing('new')], { buildMetadata: ['originAnnotations'] }), ['ConfigMap g']);
});

test('other writes give none, and nor does a resource without a hash', () => {
  assert.equal(warned([writing('old'), writing('x', 'metadata.labels.a')]), []);
  assert.equal(warned([writing('new')], { generatorOptions: { disableNameSuffixHash: true } }), []);
});

test('checksum settles it, unless it runs too early or misses a workload', () => {
  assert.equal(warned([{ ...writing('new'), ...CHECKSUM }]), []);
  assert.equal(warned([writing('new'), CHECKSUM]), []);
  assert.equal(warned([CHECKSUM, writing('new')]), ['ConfigMap g']);
  assert.equal(warned([writing('new'), { steps: [{ ...CHECKSUM, select: { name: 'two' } }] }]), ['ConfigMap g']);
});

test.run();
