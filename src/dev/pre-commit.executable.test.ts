// The hooks of .pre-commit-hooks.yaml, under real pre-commit.
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import YAML from 'yaml';
import { committed, freshClone, NPM_ENV, shell, withoutOwnTools } from './testing/clone.js';
import { filesIn, folderWith, program } from './testing/command.js';

const repo = freshClone();
const rev = shell(repo, 'git rev-parse HEAD').stdout.trim();
const documented = YAML.parse(
  /^```yaml\n(# \.pre-commit-config\.yaml\n.*?)^```/ms.exec(readFileSync('docs/guides/deploying.md', 'utf8'))[1],
).repos[0].hooks[0];

const FILES = {
  'config.yaml': {
    replacements: [
      {
        source: { kind: 'ConfigMap', fieldPath: 'data.version' },
        targets: [{ select: { kind: 'Pod' }, fieldPaths: ['metadata.labels.version'] }],
      },
    ],
  },
  'manifests/settings.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {version: v2}\n',
  'manifests/pod.yaml': 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n  labels: {version: v1} # kept\n',
};

for (const [how, language, env] of [
  ['installed by pre-commit', undefined, { PATH: withoutOwnTools(process.env.PATH_WITH_NODE) }],
  ['as the executable on PATH', 'system', {}],
]) {
  test(`the hooks check and write, ${how}`, () => {
    const hooks = ['krm-replace', 'krm-replace-check'].map((id) => ({ ...documented, id, language }));
    const cwd = committed(folderWith({ ...FILES, '.pre-commit-config.yaml': { repos: [{ repo, rev, hooks }] } }));
    const PRE_COMMIT_HOME = folderWith();
    // Only the source's file is named, and the target in the other file must still be seen.
    const run = (id) =>
      program('pre-commit', ['run', id, '--files', 'manifests/settings.yaml'], {
        cwd,
        env: { ...NPM_ENV, PRE_COMMIT_HOME, ...env },
      });
    const pod = () => filesIn(`${cwd}/manifests`)['pod.yaml'];

    const checked = run('krm-replace-check');
    assert.match(checked.stdout, '+  labels: {version: v2} # kept', checked.stdout);
    assert.equal([checked.exitCode, pod()], [1, FILES['manifests/pod.yaml']]);

    const written = run('krm-replace');
    assert.match(written.stdout, 'files were modified by this hook');
    assert.equal([written.exitCode, pod()], [1, FILES['manifests/pod.yaml'].replace('version: v1', 'version: v2')]);

    assert.equal([run('krm-replace').exitCode, run('krm-replace-check').exitCode], [0, 0]);
  });
}

test.run();
