import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, program, succeeded } from '../../../dev/testing/command.js';
import { randomKustomizations, repositoryWith } from '../../../dev/testing/random-kustomizations.js';
import { forSeeds } from '../../../dev/testing/random.js';

const REMOTE = `${repositoryWith({
  'app/kustomization.yaml': { resources: ['far.yaml'], namePrefix: 'r-' },
  'app/far.yaml': { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'far' } },
})}//app?ref=main`;

/** With a config that does nothing, the build still goes through the wrapper. */
function assertUnchanged(files, command = ['kustomize', 'build']) {
  const cwd = folderWith({ ...files, 'nothing.yaml': { replacements: [] } });
  const before = filesIn(cwd);
  const plain = program(command[0], [command[1], 'k0', '--enable-helm'], { cwd });
  for (const config of [[], ['nothing.yaml']]) {
    const ours = krmReplace(['-k', 'k0', ...config, '--kustomize', command[0], '--', '--enable-helm'], { cwd });
    assert.is(ours.exitCode, plain.exitCode, ours.stderr);
    assert.fixture(ours.stdout, plain.stdout);
    const undated = (text) => text.replace(/^[\d/]{10} [\d:]{8} .*\n/gm, '');
    if (plain.exitCode === 0) assert.is(undated(ours.stderr), undated(plain.stderr));
  }
  assert.equal(filesIn(cwd), before);
  return plain;
}

test('random trees come out byte for byte as kustomize and kubectl print them', () => {
  let [built, all] = [0, 0];
  forSeeds(18, (random, seed) => {
    const command = seed % 3 === 2 ? ['kubectl', 'kustomize'] : ['kustomize', 'build'];
    if (assertUnchanged(randomKustomizations(random, REMOTE), command).exitCode === 0) built++;
    all++;
  });
  assert.ok(built > all * 0.6, `only ${built} of ${all} trees build`);
});

const pod = (spec) => `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: ${spec}\n`;
const renamed = (text, fields = {}) => ({
  'base/kustomization.yaml': { resources: ['a.yaml'], namePrefix: 'p-' },
  'base/a.yaml': text,
  'k0/kustomization.yaml': { resources: ['../base'], ...fields },
});

test('what a JSON patch would respell stays as it is', () => {
  const vars = [
    { name: 'SIZE', objref: { apiVersion: 'v1', kind: 'Pod', name: 'a' }, fieldref: { fieldPath: 'spec.size' } },
  ];
  const annotating = (value) => ({
    patches: [{ patch: `apiVersion: v1\nkind: Pod\nmetadata: {name: a, annotations: {v: ${value}}}` }],
  });
  for (const [files, kept] of [
    [renamed(pod('{size: 12345678901234567890}')), 'size: 12345678901234567890'],
    [renamed(pod('{sizes: [-9007199254740993]}')), '- -9007199254740993'],
    [renamed(pod('{size: 20000000, containers: [{name: c, args: [x$(SIZE)]}]}'), { vars }), 'x20000000'],
    [
      renamed(pod('{script: "\\tmake\\nall\\n"}'), {
        configMapGenerator: [{ name: 'env', literals: ['a=1'] }],
        nameSuffix: '-s',
      }),
      'make',
    ],
    [renamed(pod('{}'), annotating('1.10')), 'v: "1.10"'],
    [renamed(pod('{}'), annotating('2020-01-01')), 'v: "2020-01-01"'],
  ]) {
    assert.match(succeeded(assertUnchanged(files)).stdout, kept);
  }
});

test('a build with no resources prints nothing', () => {
  assert.is(succeeded(assertUnchanged({ 'k0/kustomization.yaml': { resources: [], namePrefix: 'p-' } })).stdout, '');
});

test.run();
