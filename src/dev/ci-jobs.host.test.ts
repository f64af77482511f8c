// The jobs of deploying.md, run as GitHub Actions would run them, against a local repository.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import YAML from 'yaml';
import { folderWith, program, writeInto } from './testing/command.js';
import { commitAll, configMap, git, repositoryWith, script } from './testing/repository.js';

const PAGE = readFileSync('docs/guides/deploying.md', 'utf8');
const TREE = {
  'base/kustomization.yaml': { resources: ['map.yaml'] },
  'base/map.yaml': configMap('app'),
  'dev/kustomization.yaml': { resources: ['../base'], namespace: 'dev' },
  'prod/kustomization.yaml': { resources: ['../base'], namespace: 'prod' },
};
const CHANGE = { 'base/map.yaml': configMap('app', { value: 'v2' }) };
const MISTAKE = { 'dev/kustomization.yaml': { resources: ['none.yaml'] } };

/** The stand-in for `gh` prints the comment. */
function runJob(name, origin) {
  const [, text] = new RegExp(`^# \\.github/workflows/${name}\\.yaml\n(.*?)^\`\`\``, 'ms').exec(PAGE);
  const [checkout, ...steps] = YAML.parse(text).jobs[name].steps;
  const cwd = folderWith();
  git(cwd, 'clone', '--quiet', `--depth=${checkout.with?.['fetch-depth'] ?? 1}`, `file://${origin}`, '.');
  const gh = dirname(script('[ "$1 $2 $3 $4" = "pr comment 7 --body-file" ] && cat "$5"', 'gh'));
  const job = { passed: true, stdout: '' };
  for (const { run, if: condition } of steps) {
    if (!job.passed && condition !== 'always()') continue;
    const { exitCode, stdout } = program('bash', ['-ec', `PATH=${gh}:$PATH\n${run}`], { cwd, env: { NUMBER: '7' } });
    job.passed &&= exitCode === 0;
    job.stdout += stdout;
  }
  return job;
}

test('the review job comments on a pull request, and fails if that breaks a build', () => {
  for (const [change, passed, comment] of [
    [CHANGE, true, '### 2 of 2 builds changed since `HEAD^`\n\n```diff\n# 2 builds: dev, prod\n'],
    [{ 'README.md': 'Hello' }, true, '### 0 of 2 builds changed'],
    [MISTAKE, false, '# dev\n! The build now fails:'],
  ]) {
    const origin = repositoryWith(TREE);
    git(origin, 'switch', '--quiet', '--create', 'proposal');
    commitAll(commitAll(writeInto(origin, change)));
    git(origin, 'switch', '--quiet', 'main');
    git(origin, 'merge', '--quiet', '--no-ff', '--message=Merge', 'proposal');
    const job = runJob('review', origin);
    assert.match(job.stdout, comment);
    assert.is(job.passed, passed);
  }
});

test('the render job commits what changed, and nothing if a build fails', () => {
  const origin = repositoryWith(TREE);
  git(origin, 'config', 'receive.denyCurrentBranch', 'updateInstead');
  const rendered = () => readFileSync(join(origin, 'rendered/prod.yaml'), 'utf8');
  for (const _ of [1, 2]) assert.ok(runJob('render', origin).passed);
  assert.is(git(origin, 'log', '--format=%s'), 'Render manifests\nChange\n');
  assert.not.ok(runJob('render', commitAll(writeInto(origin, { ...CHANGE, ...MISTAKE }))).passed);
  assert.match(rendered(), 'value: v1');
  git(origin, 'rm', '--quiet', '-r', 'dev');
  assert.ok(runJob('render', commitAll(origin)).passed);
  assert.match(rendered(), 'value: v2');
  assert.is(git(origin, 'ls-files', 'rendered'), 'rendered/.krm-replace-out\nrendered/prod.yaml\n');
});

test.run();
