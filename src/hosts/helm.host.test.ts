import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { COMMAND, folderWith, objectsIn, program, succeeded } from '../dev/testing/command.js';

const CHART = {
  'chart/Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0' },
  'chart/templates/account.yaml':
    'apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: {{ .Release.Name }}\n  annotations: {note: old}\n',
  'chart/templates/pod.yaml':
    'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n  annotations: {note: old}\nspec:\n  serviceAccountName: {{ .Release.Name }}\n',
};
succeeded(program('helm', ['plugin', 'install', dirname(COMMAND)]));

const template = (config) =>
  program(
    'helm',
    ['template', 'app', 'chart', '--post-renderer', 'krm-replace', '--post-renderer-args', 'config.yaml'],
    { cwd: folderWith({ ...CHART, 'config.yaml': config }) },
  );

test('a post-renderer: references follow, pathGlob sees the template, and Helm keeps its own annotation', () => {
  const { stdout } = succeeded(
    template({
      namePrefix: 'p-',
      replacements: [
        {
          sourceValue: { note: 'new' },
          targets: [{ select: { pathGlob: '**/pod.yaml' }, fieldPaths: ['metadata.annotations'] }],
        },
      ],
    }),
  );
  assert.equal(
    objectsIn(stdout).map(({ metadata, spec }) => [metadata.name, metadata.annotations, spec]),
    [
      ['p-app', { note: 'old' }, undefined],
      ['p-web', { note: 'new' }, { serviceAccountName: 'p-app' }],
    ],
  );
  assert.match(stdout, '# Source: shop/templates/pod.yaml');
});

test('a failure stops Helm', () => {
  const { exitCode, stdout, stderr } = template({ namePrefx: 'p-' });
  assert.equal([exitCode, stdout], [1, '']);
  assert.match(stderr, 'plugin "krm-replace" exited with error');
});

test.run();
