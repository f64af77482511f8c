import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  filesIn,
  folderWith,
  krmReplace,
  program,
  succeeded,
  toYaml,
  writeInto,
} from '../../../dev/testing/command.js';
import { HEAD } from '../../../dev/testing/kustomize.js';
import {
  commitAll,
  configMap,
  countingRuns,
  git,
  linkInto,
  repositoryWith,
  script,
} from '../../../dev/testing/repository.js';

const TREE = {
  'base/kustomization.yaml': { resources: ['map.yaml'] },
  'base/map.yaml': configMap('app'),
  'dev/kustomization.yaml': { resources: ['../base'], namePrefix: 'dev-' },
  'prod/kustomization.yaml': { resources: ['../base', 'own.yaml'], namePrefix: 'prod-' },
  'prod/own.yaml': configMap('own'),
};
const V2 = { value: 'v2' };
const ALL = ['-k', '.', '--all', '--since=HEAD'];
const UNRESTRICTED = ['--', '--load-restrictor=LoadRestrictionsNone'];
const setting = (source) => ({
  replacements: [{ source, targets: [{ select: { kind: 'ConfigMap' }, fieldPaths: ['data.value'] }] }],
});

const since = (cwd, ...args) => countingRuns([...ALL, ...args], { cwd });
const changed = (files) => writeInto(repositoryWith(TREE), files);

function assertChangesToV2({ stdout, stderr, exitCode }) {
  assert.match(stdout, '-   data.value: v1\n+   data.value: v2\n', stdout + stderr);
  assert.is(exitCode, 3);
}

test('only what reads a changed file is built, and the repository stays as it is', () => {
  const cwd = changed({ 'prod/own.yaml': configMap('own', V2) });
  git(cwd, 'config', 'core.splitIndex', 'true');
  const [before, TMPDIR] = [filesIn(cwd), folderWith()];
  const { exitCode, stdout, stderr, runs } = countingRuns(ALL, { cwd, env: { TMPDIR } });
  assert.is(stdout, '# prod\n~ ConfigMap prod-own\n-   data.value: v1\n+   data.value: v2\n\n');
  assert.equal([exitCode, stderr, runs], [3, '1 of 2 builds changed since HEAD\n', 2]);
  assert.equal([filesIn(cwd), readdirSync(TMPDIR)], [before, []]);
});

test('a change that leaves the output alone exits with 0', () => {
  const { exitCode, stdout, runs } = since(changed({ 'base/map.yaml': `# new\n${toYaml(configMap('app'))}` }));
  assert.equal([exitCode, stdout, runs], [0, '', 4]);
});

test('builds appear, vanish, and stop being unused', () => {
  const cwd = changed({ 'eu/kustomization.yaml': { resources: ['../prod'] } });
  renameSync(join(cwd, 'dev'), join(cwd, 'test'));
  const { stdout, exitCode } = since(cwd);
  assert.is(exitCode, 3);
  assert.match(stdout, '# 2 builds: dev, prod\n- The build is gone.\n');
  assert.match(stdout, '# 2 builds: eu, test\n+ The build is new.\n');
  assert.match(
    krmReplace(['-k', 'dev', '--since=HEAD'], { cwd }).stdout,
    '- The build is gone.\n- ConfigMap dev-app\n',
  );
  assert.match(
    krmReplace(['-k', 'none', '--since=HEAD'], { cwd }).stderr,
    'no kustomization to build in none, now or at HEAD',
  );
});

test('a build that is broken on one side is reported as that', () => {
  const cwd = repositoryWith(TREE);
  rmSync(join(cwd, 'prod/own.yaml'));
  const broken = since(cwd);
  assert.is(broken.exitCode, 1);
  assert.match(broken.stdout, /^# prod\n! The build now fails:\n[^]*own\.yaml/);
  const mended = since(writeInto(commitAll(cwd), TREE));
  assert.is(mended.exitCode, 3);
  assert.match(mended.stdout, /^# prod\n! The build works now, but it failed at HEAD:\n/);
  assert.match(mended.stdout, `'${cwd}/prod/own.yaml'`);
});

test('a broken build that the change does not touch cannot fail the run', () => {
  const cwd = repositoryWith({
    ...TREE,
    'lacking/kustomization.yaml': { resources: ['none.yaml'] },
    'remote/kustomization.yaml': { resources: [`file://${folderWith()}//none`] },
    'unparsable/kustomization.yaml': '{',
  });
  const { exitCode, stdout, stderr } = since(cwd, '--strict');
  assert.equal([exitCode, stdout], [0, '']);
  assert.match(stderr, 'remote could not be compared');
  assert.match(since(writeInto(cwd, { 'unparsable/kustomization.yaml': '[' })).stdout, 'fails, as it did at HEAD');
});

test('a remote base and a plugin are always built', () => {
  const remote = repositoryWith(TREE);
  const annotations = { 'config.kubernetes.io/function': 'exec: {path: ./plugin}' };
  const cwd = writeInto(folderWith(), { 'plugin/plugin': '#!/bin/sh\nsed "s/value: old/value: $(cat value)/"\n' });
  chmodSync(join(cwd, 'plugin/plugin'), 0o755);
  const files = {
    'remote/kustomization.yaml': { resources: [`file://${remote}//base?ref=main`] },
    'plugin/kustomization.yaml': { resources: ['map.yaml'], transformers: ['plugin.yaml'] },
    'plugin/map.yaml': configMap('app', { value: 'old' }),
    'plugin/plugin.yaml': { apiVersion: 'example.com/v1', kind: 'Set', metadata: { name: 'set', annotations } },
    'plugin/value': 'v1',
  };
  writeInto(repositoryWith(files, {}, cwd), { 'plugin/value': 'v2' });
  assertChangesToV2(since(cwd, '--', '--enable-alpha-plugins', '--enable-exec'));
  const { exitCode, runs } = countingRuns(['-k', 'remote', '--since=HEAD'], { cwd });
  assert.ok(exitCode === 0 && runs >= 2);
});

test('a patch may change the paths in a config, or in a folder of transformers', () => {
  const repoint = (path, value) => toYaml([{ op: 'replace', path, value }]);
  const cwd = repositoryWith({
    'config/kustomization.yaml': {
      resources: ['map.yaml', 'config.yaml'],
      patches: [{ target: { name: 'config' }, patch: repoint('/replacements/0/source/file', 'other') }],
    },
    'config/map.yaml': configMap('app'),
    'config/config.yaml': { ...HEAD, metadata: { name: 'config' }, ...setting({ file: 'first' }) },
    'config/other': 'v1',
    'folder/kustomization.yaml': { resources: ['map.yaml'], transformers: ['in'] },
    'folder/map.yaml': configMap('app'),
    'folder/other.yaml': configMap('app'),
    'folder/in/kustomization.yaml': {
      resources: ['a.yaml'],
      patches: [{ target: { name: 'a' }, patch: repoint('/path', 'other.yaml') }],
    },
    'folder/in/a.yaml': {
      apiVersion: 'builtin',
      kind: 'PatchTransformer',
      metadata: { name: 'a' },
      path: 'first.yaml',
    },
  });
  writeInto(cwd, { 'config/other': 'v2', 'folder/other.yaml': configMap('app', V2) });
  assert.is(since(cwd, '--format=names').stdout, 'config\nfolder\n');
});

test('CONFIG, its files and --values are those of each side', () => {
  const files = {
    'c.yaml': setting({ values: 'a' }),
    'v.yaml': { a: 'v1' },
    'd.yaml': setting({ file: 'f' }),
    f: 'v1',
  };
  const cwd = repositoryWith({ ...TREE, ...files });
  assert.is(since(cwd, 'c.yaml', '--values=v.yaml').runs, 0);
  writeInto(cwd, { 'v.yaml': { a: 'v2' }, f: 'v2' });
  assertChangesToV2(since(cwd, 'c.yaml', '--values=v.yaml'));
  assertChangesToV2(since(cwd, join(cwd, 'd.yaml')));
  const outside = join(folderWith({ 'v.yaml': { a: 'x' } }), 'v.yaml');
  assert.is(since(cwd, 'c.yaml', '--values', outside).exitCode, 0);
  assert.match(since(cwd, 'c.yaml', '--values=/dev/stdin').stderr, 'cannot be a pipe');
});

test("a file that comes under a config's glob or leaves it counts, also if git ignores it", () => {
  const part = (sourceValue) => ({ ...setting().replacements[0], source: undefined, sourceValue });
  const files = { 'c.yaml': { replacements: [{ path: 'parts/*.yaml' }] }, 'parts/a.yaml': part('v1') };
  const cwd = repositoryWith({ ...TREE, ...files, '.gitignore': 'z.yaml' });
  assertChangesToV2(since(writeInto(cwd, { 'parts/z.yaml': part('v2') }), 'c.yaml'));
  git(cwd, 'add', '--force', 'parts');
  renameSync(join(commitAll(cwd), 'parts/z.yaml'), join(cwd, 'parts/z.txt'));
  assert.match(since(cwd, 'c.yaml').stdout, '-   data.value: v2\n+   data.value: v1\n');
});

test('pathGlob and files above a config mean the same on both sides', () => {
  const targets = [{ select: { pathGlob: 'base/*.yaml' }, fieldPaths: ['data.value'] }];
  const config = { ...HEAD, metadata: { name: 'c' }, replacements: [{ source: { file: '../f' }, targets }] };
  const cwd = repositoryWith({
    ...TREE,
    f: 'v1',
    'dev/c.yaml': config,
    'dev/kustomization.yaml': { resources: ['../base', 'c.yaml'] },
  });
  assertChangesToV2(since(writeInto(cwd, { f: 'v2' })));
});

test('it works from a subfolder, from outside, through a link, in a hook and in a linked worktree', () => {
  const edit = { 'base/map.yaml': configMap('app', V2) };
  const cwd = changed(edit);
  const elsewhere = linkInto(folderWith(), { link: cwd });
  git(cwd, 'worktree', 'add', '--quiet', join(elsewhere, 'tree'));
  for (const [directory, invocation] of [
    ['.', { cwd: join(cwd, 'dev') }],
    ['../prod/', { cwd: join(cwd, 'dev'), env: { GIT_DIR: '.git', GIT_INDEX_FILE: '.git/index' } }],
    [join(cwd, 'dev'), { cwd: elsewhere }],
    ['link/dev', { cwd: elsewhere }],
    ['dev', { cwd: writeInto(join(elsewhere, 'tree'), edit) }],
  ]) {
    assertChangesToV2(krmReplace(['-k', directory, '--since=HEAD'], invocation));
  }
});

test('a file that git is told not to look at counts, and line ends that git converts do not', () => {
  const cwd = repositoryWith({ ...TREE, '.gitattributes': '*.yaml text eol=crlf\n' });
  for (const file of Object.keys(TREE)) rmSync(join(cwd, file));
  git(cwd, 'checkout', '--quiet', '.');
  assert.match(filesIn(cwd)['base/map.yaml'], '\r\n');
  assert.is(since(cwd).runs, 0);
  git(cwd, 'update-index', '--assume-unchanged', 'base/map.yaml');
  assertChangesToV2(since(writeInto(cwd, { 'base/map.yaml': configMap('app', V2) })));
});

test('what a sparse checkout leaves out is not taken for removed', () => {
  const cwd = repositoryWith(TREE);
  git(cwd, 'sparse-checkout', 'set', 'base', 'dev');
  assert.is(since(cwd).exitCode, 0);
});

test('a submodule is compared at the commit that the revision has', () => {
  const cwd = repositoryWith({ 'app/kustomization.yaml': { resources: ['../véndor/base'] } });
  git(cwd, 'submodule', 'add', '--quiet', repositoryWith(TREE), 'véndor');
  const run = () => countingRuns(['-k', 'app', '--since=HEAD'], { cwd });
  commitAll(cwd);
  assert.is(run().runs, 0);
  commitAll(writeInto(join(cwd, 'véndor'), { 'base/map.yaml': configMap('app', V2) }));
  assertChangesToV2(run());
});

test('links with absolute paths, and folders outside the repository', () => {
  const around = folderWith({
    'shared/kustomization.yaml': { resources: ['a.yaml'] },
    'shared/a.yaml': configMap('a'),
    'b.yaml': configMap('b'),
  });
  const cwd = join(around, 'repository');
  const files = { ...TREE, 'app/kustomization.yaml': { resources: ['link', '../../shared', 'b.yaml'] } };
  repositoryWith(files, { 'app/link': join(cwd, 'base'), 'app/b.yaml': '../../b.yaml' }, cwd);
  const run = () => countingRuns(['-k', 'app', '--since=HEAD', ...UNRESTRICTED], { cwd });
  assert.is(run().runs, 0);
  writeInto(cwd, { 'base/map.yaml': configMap('app', V2) });
  assertChangesToV2(run());
});

test('a changed file that is named by an absolute path is not taken for its earlier version', () => {
  const cwd = folderWith();
  repositoryWith(
    { 'kustomization.yaml': { resources: [join(cwd, 'map.yaml')] }, 'map.yaml': configMap('app') },
    {},
    cwd,
  );
  const { stdout, exitCode } = since(writeInto(cwd, { 'map.yaml': configMap('app', V2) }), ...UNRESTRICTED);
  assert.match(stdout, 'by an absolute path');
  assert.is(exitCode, 3);
});

const SERVER = `require('node:http').createServer((request, response) => response.end(require('node:fs').readFileSync('.' + request.url)))
  .listen(0, '127.0.0.1', function () { console.log(this.address().port); });`;

test('builds share a chart that is pulled, and --since does not leave it behind', async () => {
  const charts = folderWith({
    'web/Chart.yaml': { apiVersion: 'v2', name: 'web', version: '1.0.0' },
    'web/values.yaml': '',
    'web/templates/map.yaml': configMap('web', { value: '{{ .Values.a }}' }),
  });
  for (const args of [
    ['package', 'web'],
    ['repo', 'index', '.'],
  ]) {
    succeeded(program('helm', args, { cwd: charts }));
  }
  const server = spawn(process.execPath, ['--eval', SERVER], { cwd: charts });
  try {
    const repo = `http://127.0.0.1:${String(await once(server.stdout, 'data')).trim()}`;
    const base = { helmCharts: [{ name: 'web', version: '1.0.0', repo, valuesFile: 'values.yaml' }] };
    const cwd = repositoryWith({ ...TREE, 'base/kustomization.yaml': base, 'base/values.yaml': { a: 'v1' } });
    const outcome = since(writeInto(cwd, { 'base/values.yaml': { a: 'v2' } }), '--', '--enable-helm');
    assertChangesToV2(outcome);
    assert.match(outcome.stdout, '# 2 builds: dev, prod');
    assert.not.ok(existsSync(join(cwd, 'base/charts')));
  } finally {
    server.kill();
  }
});

test('a bad REF, a shallow clone, a folder outside git and an interrupt say so, and leave nothing', () => {
  const cwd = commitAll(changed({ 'base/map.yaml': configMap('app', V2) }));
  const shallow = folderWith();
  git(shallow, 'clone', '--quiet', '--depth=1', `file://${cwd}`, '.');
  const interrupts = script('kill -INT $PPID; exec sleep 60');
  for (const [folder, args, message] of [
    [cwd, ['--since=none'], '--since none: the repository has no such commit'],
    [cwd, ['--since=HEAD:base'], 'no such commit'],
    [cwd, ['--since', '--git-dir'], '--since --git-dir: the repository has no such commit'],
    [cwd, ['--since=HEAD', '-k', shallow], 'compares one repository'],
    [shallow, ['--since=HEAD~'], 'this shallow clone has no such commit'],
    [folderWith(TREE), ['--since=HEAD'], '--since needs a git repository'],
    [cwd, ['--since=HEAD~', '--kustomize', interrupts], 'error: interrupted by SIGINT'],
    [cwd, ['--out=out', '--kustomize', interrupts], 'error: interrupted by SIGINT'],
  ]) {
    const [before, TMPDIR] = [filesIn(folder), folderWith()];
    const { exitCode, stdout, stderr } = krmReplace(['-k', '.', '--all', ...args], { cwd: folder, env: { TMPDIR } });
    assert.match(stderr, message);
    assert.is(stderr.match(/^error:/gm).length, 1);
    assert.equal([exitCode, stdout, readdirSync(TMPDIR), filesIn(folder)], [1, '', [], before]);
  }
});

test('a REF or a folder that starts with a dash is only a name', () => {
  const cwd = repositoryWith({ '-app/kustomization.yaml': { resources: ['a.yaml'] }, '-app/a.yaml': configMap('a') });
  git(cwd, 'update-ref', 'refs/tags/-old', 'HEAD');
  assertChangesToV2(
    krmReplace(['-k', '-app', '--since', '-old'], { cwd: writeInto(cwd, { '-app/a.yaml': configMap('a', V2) }) }),
  );
});

test('what a config reads from the environment is hidden, and so is the text that it replaces', () => {
  const config = { ...HEAD, metadata: { name: 'c' }, ...setting({ env: 'TOKEN' }) };
  const cwd = repositoryWith({ ...TREE, 'base/map.yaml': configMap('app', { value: 'old-token' }) });
  for (const key of ['resources', 'transformers']) {
    const resources = ['../base', ...(key === 'resources' ? ['c.yaml'] : [])];
    writeInto(cwd, {
      'dev/c.yaml': config,
      'dev/kustomization.yaml': { [key]: ['c.yaml'], resources, namePrefix: 'dev-' },
    });
    for (const TOKEN of ['swordfish', 'q7']) {
      const { stdout, stderr } = krmReplace(ALL, { cwd, env: { TOKEN } });
      assert.match(stdout, '-   data.value: (hidden)\n+   data.value: (hidden)\n', stdout + stderr);
    }
  }
});

test("a secret that kustomize's message quotes is hidden", () => {
  const patch = toYaml({ apiVersion: 'v1', kind: 'Secret', stringData: { password: 'hunter-two' } });
  const cwd = changed({
    'dev/kustomization.yaml': { secretGenerator: [{ name: 'db', literals: ['password=swordfish', 'no-equals-sign'] }] },
    'prod/kustomization.yaml': { resources: ['../base'], patches: [{ patch }] },
  });
  assert.match(program('kustomize', ['build', 'dev'], { cwd }).stderr, 'swordfish');
  const { stdout, stderr } = since(cwd, '--format=markdown');
  assert.is(stdout.match(/The build now fails/g).length, 2);
  assert.not.match(stdout + stderr, /swordfish|hunter-two/);
});

test('--exclude leaves the same folders out on both sides', () => {
  const cwd = changed({ 'prod/own.yaml': configMap('own', V2) });
  for (const glob of ['prod', join(cwd, 'prod')]) assert.is(since(cwd, '--exclude', glob).exitCode, 0);
});

test('a terminal shows progress and colour, and a pipe gets neither', () => {
  const cwd = changed({ 'base/map.yaml': configMap('app', V2) });
  const { stdout } = program('script', ['-qec', `krm-replace ${ALL.join(' ')}`, '/dev/null'], {
    cwd,
    env: { TERM: 'xterm', NO_COLOR: '' },
  });
  assert.match(stdout, '\r\x1b[Kbuilt 4 of 4\r\x1b[K');
  assert.match(stdout, '\x1b[32m+   data.value: v2\x1b[0m');
  const piped = since(cwd);
  assert.not.match(piped.stdout + piped.stderr, '\x1b');
});

test('a --set that nothing reads warns, if every build was made', () => {
  const tree = { ...TREE, 'last.yaml': { nameSuffix: '-${suffix}' } };
  const unread = (files) => {
    const cwd = writeInto(repositoryWith(tree), files);
    return since(cwd, 'last.yaml', '--set=suffix=a', '--set=typo=b').stderr.match(/--set \w+/g);
  };
  assert.equal(unread({ 'base/map.yaml': configMap('app', V2) }), ['--set typo']);
  assert.is(unread({ 'prod/own.yaml': configMap('own', V2) }), null);
});

test.run();
