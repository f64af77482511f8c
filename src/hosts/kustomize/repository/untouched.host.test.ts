// --since does not blame a change for what it does not touch.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, writeInto } from '../../../dev/testing/command.js';
import { HEAD } from '../../../dev/testing/kustomize.js';
import { configMap, countingRuns, linkInto, repositoryWith } from '../../../dev/testing/repository.js';

test('a file that a build needs and git ignores is the same on both sides', () => {
  const cwd = repositoryWith({
    'base/kustomization.yaml': { resources: ['map.yaml'] },
    'base/map.yaml': configMap('app'),
    '.gitignore': '*.env\nlocal/\ncharts/\n',
    'dev/kustomization.yaml': { resources: ['../base'], secretGenerator: [{ name: 's', envs: ['link.env'] }] },
    'dev/real.env': 'a=b\n',
    'local/kustomization.yaml': { resources: ['../base'], helmCharts: [{ name: 'web' }] },
    'local/charts/web/Chart.yaml': { apiVersion: 'v2', name: 'web', version: '1.0.0' },
    'local/charts/web/values.yaml': '',
    'local/charts/web/templates/map.yaml': configMap('web'),
  });
  const run = () => countingRuns(['-k', '.', '--all', '--since=HEAD', '--strict', '--', '--enable-helm'], { cwd });
  linkInto(cwd, { 'dev/link.env': 'real.env' });
  const { exitCode, stdout, stderr, runs } = run();
  assert.equal([exitCode, stdout, runs], [0, '', 0]);
  assert.match(stderr, 'git ignores dev/real.env');
  writeInto(cwd, { 'base/map.yaml': configMap('app', { value: 'v2' }) });
  const outcome = run();
  assert.is(outcome.exitCode, 3);
  assert.is(outcome.stdout, '# 2 builds: dev, local\n~ ConfigMap app\n-   data.value: v1\n+   data.value: v2\n\n');
});

test('an ignored file is not copied through a link that leads out of the revision', () => {
  const outside = folderWith();
  const kustomization = { configMapGenerator: [{ name: 'c', envs: ['in/a.env'] }] };
  const cwd = repositoryWith({ '.gitignore': '*.env', 'kustomization.yaml': kustomization }, { in: outside });
  rmSync(join(cwd, 'in'));
  const { stdout } = countingRuns(['-k', '.', '--since=HEAD'], { cwd: writeInto(cwd, { 'in/a.env': 'a=b' }) });
  assert.match(stdout, 'it failed at HEAD');
  assert.equal(readdirSync(outside), []);
});

test('an untracked file is new, even beside an ignored one', () => {
  const kustomization = { configMapGenerator: [{ name: 'c', envs: ['a.env', 'new'] }] };
  const cwd = repositoryWith({ '.gitignore': '*.env', 'kustomization.yaml': kustomization, 'a.env': 'a=b' });
  const { stdout } = countingRuns(['-k', '.', '--since=HEAD'], { cwd: writeInto(cwd, { new: 'c=d' }) });
  assert.match(stdout, 'it failed at HEAD');
});

test('--strict fails only the builds that the change touches', () => {
  const remote = repositoryWith({ 'kustomization.yaml': { resources: ['map.yaml'] }, 'map.yaml': configMap('a') });
  const replacements = [{ sourceValue: 'a', targets: [{ select: { kind: 'Pod' } }] }];
  const kustomization = { resources: [`file://${remote}?ref=main`, 'config.yaml'] };
  const cwd = repositoryWith({
    'kustomization.yaml': kustomization,
    'config.yaml': { ...HEAD, metadata: { name: 'config' }, replacements },
  });
  const run = () => countingRuns(['-k', '.', '--since=HEAD', '--strict'], { cwd });
  const { exitCode, stderr } = run();
  assert.match(stderr, /^warning: .*selects nothing/);
  assert.is(exitCode, 0);
  writeInto(cwd, { 'kustomization.yaml': { ...kustomization, namePrefix: 'p-' } });
  assert.is(run().exitCode, 1);
});

test.run();
