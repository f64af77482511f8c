import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, objectsIn, succeeded, toStream } from '../../../dev/testing/command.js';
import { HEAD } from '../../../dev/testing/kustomize.js';

const named = (kind, name, namespace?) => ({ apiVersion: 'v1', kind, metadata: { name, namespace } });
const custom = (spec, namespace?) => ({ ...named('Backup', 'b', namespace), apiVersion: 'example.com/v1', spec });
const listed = (name, fields) => ({ ...HEAD, metadata: { name }, ...fields });
const SUFFIX = { nameSuffix: '-z' };
const SIMPLE = [named('Secret', 's'), custom({ secretName: 's' })];

function run(files, config) {
  const cwd = folderWith({ ...files, 'last.yaml': config });
  const { stdout, stderr } = succeeded(krmReplace(['-k', 'top', 'last.yaml'], { cwd }));
  const objects = objectsIn(stdout);
  const specs = objects.filter(({ kind }) => kind === 'Backup').map(({ spec }) => spec);
  return { objects, specs, warnings: stderr.split('\n').filter((line) => line.startsWith('warning')) };
}
const top = (resources, fields = {}) => ({
  'top/kustomization.yaml': { resources: ['all.yaml'], namePrefix: 'k-', ...fields },
  'top/all.yaml': toStream(resources),
});
function assertSpecs(files, config, ...expected) {
  const { specs, warnings } = run(files, config);
  assert.equal([specs, warnings], [expected, []]);
}

test('a reference that kustomize does not know follows our rename from the name that it was written with', () => {
  assertSpecs(top(SIMPLE), SUFFIX, { secretName: 'k-s-z' });
  assertSpecs(top([SIMPLE[0], custom({ secretName: 'k-s' })]), SUFFIX, { secretName: 'k-s-z' });
  assertSpecs(top(SIMPLE), { steps: [{ ...SUFFIX, select: { kind: 'Secret' } }] }, { secretName: 'k-s-z' });
});

test('so do hashed names, DNS names and namespaces', () => {
  const spec = { configMapRef: { name: 'g' }, url: 'http://web.old.svc:80', targetNamespace: 'old' };
  const files = top([named('Service', 'web', 'old'), custom(spec, 'old')], {
    namespace: 'mid',
    configMapGenerator: [{ name: 'g', namespace: 'old' }],
  });
  const { objects, specs, warnings } = run(files, { ...SUFFIX, namespace: 'new' });
  const { name } = objects.find(({ kind }) => kind === 'ConfigMap').metadata;
  assert.match(name, /^k-g-\w{10}-z$/);
  assert.equal(specs, [{ configMapRef: { name }, url: 'http://k-web-z.new.svc:80', targetNamespace: 'new' }]);
  assert.equal(warnings, []);
});

test('a source reads it as it is at that step', () => {
  const source = { kind: 'Backup', fieldPath: 'spec.secretName' };
  const targets = [{ select: { kind: 'Backup' }, fieldPaths: ['spec.copy'], options: { create: true } }];
  const steps = [SUFFIX, { replacements: [{ source, targets }] }];
  assertSpecs(top(SIMPLE), { steps }, { secretName: 'k-s-z', copy: 'k-s-z' });
});

test('it stays if we do not rename its referent, or if a config keeps or writes it', () => {
  assertSpecs(top(SIMPLE), { steps: [{ ...SUFFIX, select: { kind: 'Backup' } }] }, { secretName: 's' });
  const keeping = { ...SUFFIX, ignoreReferences: [{ select: { kind: 'Backup' } }] };
  assertSpecs(top(SIMPLE), keeping, { secretName: 's' });
  assertSpecs(top([...SIMPLE, listed('first', keeping)]), SUFFIX, { secretName: 's' });
  const replacements = [
    { sourceValue: 's', targets: [{ select: { kind: 'Backup' }, fieldPaths: ['spec.secretName'] }] },
  ];
  const written = [SIMPLE[0], custom({ secretName: 'unset' }), listed('first', { replacements })];
  assertSpecs(top(written), SUFFIX, { secretName: 's' });
});

test('it follows through several configs', () => {
  assertSpecs(top([...SIMPLE, listed('first', { namespace: 'new' })]), SUFFIX, { secretName: 'k-s-z' });
  assertSpecs(top([...SIMPLE, listed('first', { replacements: [] })]), SUFFIX, { secretName: 'k-s-z' });
});

test("where one resource's old name is another's new one, no reference is renamed twice", () => {
  const secrets = [named('Secret', 'a'), named('Secret', 'k-a')];
  const pod = { ...named('Pod', 'p'), spec: { imagePullSecrets: [{ name: 'a' }, { name: 'k-a' }] } };
  const clear = run(top([...secrets, pod, custom({ secretName: 'a' })]), SUFFIX);
  assert.equal([clear.specs, clear.warnings], [[{ secretName: 'k-a-z' }], []]);
  const { spec } = clear.objects.find(({ kind }) => kind === 'Pod');
  assert.equal(spec.imagePullSecrets, [{ name: 'k-a-z' }, { name: 'k-k-a-z' }]);

  const fieldSpecs = [{ kind: 'Backup', path: 'spec/secretName' }];
  const fixedByKustomize = {
    ...top([...secrets, custom({ secretName: 'a' })], { configurations: ['names.yaml'] }),
    'top/names.yaml': { nameReference: [{ kind: 'Secret', fieldSpecs }] },
  };
  const { specs, warnings } = run(fixedByKustomize, SUFFIX);
  assert.equal(specs, [{ secretName: 'k-a-z' }]);
  assert.match(warnings.join(), /is taken to mean Secret k-a .*it meant Secret k-k-a/);
});

test('each use of a base follows its own copy, and a reference from elsewhere gets a warning', () => {
  const files = (...more) => ({
    'base/kustomization.yaml': { resources: ['all.yaml'] },
    'base/all.yaml': toStream(SIMPLE),
    'a/kustomization.yaml': { resources: ['../base'], namePrefix: 'a-' },
    'b/kustomization.yaml': { resources: ['../base'], namePrefix: 'b-' },
    'c/kustomization.yaml': { resources: ['b.yaml'], namePrefix: 'c-' },
    'c/b.yaml': SIMPLE[1],
    'top/kustomization.yaml': { resources: ['../a', ...more] },
  });
  assertSpecs(files('../b'), SUFFIX, { secretName: 'a-s-z' }, { secretName: 'b-s-z' });
  for (const more of [['../b', '../c'], ['../c']]) {
    const { specs, warnings } = run(files(...more), SUFFIX);
    assert.equal([specs.at(-1), warnings.length], [{ secretName: 's' }, 1]);
    assert.match(warnings[0], /could mean Secret a-s.*is left as it is/);
  }
});

test.run();
