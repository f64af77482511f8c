import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { writeInto } from '../../../dev/testing/command.js';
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

test.run();
