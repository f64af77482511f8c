import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, program, succeeded, writeInto } from '../../../dev/testing/command.js';
import { HEAD } from '../../../dev/testing/kustomize.js';
import { configMap, linkInto, script } from '../../../dev/testing/repository.js';

const TREE = {
  'base/kustomization.yaml': { resources: ['map.yaml'] },
  'base/map.yaml': configMap('app'),
  'envs/dev/kustomization.yaml': { resources: ['../../base'], namePrefix: 'dev-' },
  'envs/prod/kustomization.yaml': { resources: ['../../base'], namePrefix: 'prod-' },
};
const BROKEN = { resources: ['none.yaml'] };
const ALL = ['-k', '.', '--all'];

const built = (cwd, folder) => succeeded(program('kustomize', ['build', folder], { cwd })).stdout;

function written(cwd, args) {
  const out = folderWith();
  succeeded(krmReplace([...args, '--out', out], { cwd }));
  return Object.keys(filesIn(out)).filter((name) => !name.startsWith('.'));
}

test('--out holds what kustomize prints for each kustomization that no other uses', () => {
  const cwd = folderWith(TREE);
  const { stdout, stderr } = succeeded(krmReplace([...ALL, '--out=out'], { cwd }));
  assert.equal([stdout, stderr], ['', 'built 2 of 2 kustomizations; wrote 2 files to out (0 unchanged)\n']);
  const { '.krm-replace-out': _, ...files } = filesIn(join(cwd, 'out'));
  assert.equal(files, { 'envs/dev.yaml': built(cwd, 'envs/dev'), 'envs/prod.yaml': built(cwd, 'envs/prod') });
});

test('Components, folders of transformers, and what is hidden, ignored or excluded are not built', () => {
  const cwd = folderWith({
    ...TREE,
    'unused/kustomization.yaml': { kind: 'Component' },
    'app/kustomization.yml': { resources: ['../link'], transformers: ['../labels'] },
    'labels/Kustomization': { resources: [] },
    'linked/kustomization.yaml': { resources: ['../base'] },
    '.krmignore': 'ignored\n',
    'chart/Chart.yaml': '',
    ...Object.fromEntries(
      ['.hidden', 'node_modules/a', 'ignored', 'old/a', 'chart/templates'].map((each) => [
        `${each}/kustomization.yaml`,
        BROKEN,
      ]),
    ),
  });
  linkInto(cwd, { link: 'linked', 'envs/up': '..', 'envs/again': 'dev', nowhere: 'none' });
  assert.equal(written(cwd, [...ALL, '--exclude=old']), ['app.yaml', 'envs/dev.yaml', 'envs/prod.yaml']);
  linkInto(cwd, { 'envs/a': '../linked', 'envs/b': '../linked' });
  assert.equal(
    written(cwd, ['-k', 'envs', '--all']),
    ['a', 'b', 'dev', 'prod'].map((name) => `envs/${name}.yaml`),
  );
});

test('a file is named by the path from the working directory, or from DIR if that is elsewhere', () => {
  const cwd = folderWith(TREE);
  assert.equal(written(cwd, ['-k', './envs/dev/', '-k', join(cwd, 'base'), '-k', 'envs/dev']), [
    'base.yaml',
    'envs/dev.yaml',
  ]);
  assert.equal(written(folderWith(), ['-k', join(cwd, 'envs'), '--all']), ['dev.yaml', 'prod.yaml']);
  assert.equal(written(join(cwd, 'base'), ['-k', '.']), [`${basename(join(cwd, 'base'))}.yaml`]);
});

test('with no --out, --all says which fail, and a cycle is among them', () => {
  const cwd = folderWith({
    ...TREE,
    'bad/kustomization.yaml': BROKEN,
    'x/kustomization.yaml': { resources: ['../y'] },
    'y/kustomization.yaml': { resources: ['../x'] },
  });
  const { exitCode, stdout, stderr } = krmReplace(ALL, { cwd });
  assert.equal([exitCode, stdout, stderr.match(/^error: \w+/gm)], [1, '', ['error: bad', 'error: x', 'error: y']]);
  assert.match(stderr, /built 2 of 5 kustomizations\n$/);
});

test('a DIR with nothing to build is an error', () => {
  const cwd = folderWith({ ...TREE, 'empty/a.txt': '' });
  assert.match(krmReplace(['-k', 'empty', '--all'], { cwd }).stderr, 'no kustomization to build under empty');
  assert.match(
    krmReplace(['-k', 'envs', '-k', 'none', '--all'], { cwd }).stderr,
    'no kustomization to build under none',
  );
  succeeded(krmReplace(['-k', 'envs', '-k', 'base', '--all'], { cwd }));
});

test('a repeated -k prints the builds in its order, or nothing if one fails', () => {
  const cwd = folderWith(TREE);
  const args = ['-k', 'envs/prod', '-k', 'envs/dev'];
  assert.is(succeeded(krmReplace(args, { cwd })).stdout, `${built(cwd, 'envs/prod')}---\n${built(cwd, 'envs/dev')}`);
  const { exitCode, stdout, stderr } = krmReplace([...args, '-k', 'none'], { cwd });
  assert.equal([exitCode, stdout], [1, '']);
  assert.match(stderr, 'cannot build none');
});

test('builds run at the same time', () => {
  const meeting = folderWith();
  const waits = `touch ${meeting}/$$; for _ in $(seq 200); do [ $(ls ${meeting} | wc -l) = 2 ] && exec kustomize "$@"; sleep 0.1; done; exit 1`;
  succeeded(krmReplace([...ALL, '--kustomize', script(waits)], { cwd: folderWith(TREE) }));
});

test('CONFIG runs on each build, and a message that they share is said once', () => {
  const cwd = folderWith({ ...TREE, 'base/kustomization.yaml': { resources: ['map.yaml'], commonLabels: { a: 'b' } } });
  const input = '{nameSuffix: -z, replacements: [{sourceValue: a, targets: [{select: {kind: Pod}, fieldPaths: [a]}]}]}';
  const { stderr } = succeeded(krmReplace([...ALL, '-', '--out=out', '--explain'], { cwd, input }));
  assert.match(filesIn(cwd)['out/envs/prod.yaml'], 'name: prod-app-z');
  assert.match(stderr, /^envs\/dev: .*nameSuffix: -z$/m);
  assert.match(stderr, /^warning: envs\/dev, envs\/prod: .*selects nothing$/m);
  assert.is(stderr.split("'commonLabels' is deprecated").length, 2);
});

test('a --set is unread only if no build reads it', () => {
  const config = { ...HEAD, metadata: { name: 'c' }, commonAnnotations: { tag: '${tag}' } };
  const cwd = folderWith({
    ...TREE,
    'app/kustomization.yaml': { resources: ['../base'], transformers: ['c.yaml'] },
    'app/c.yaml': config,
  });
  succeeded(krmReplace([...ALL, '--strict', '--set=tag=a'], { cwd }));
  const { exitCode, stderr } = krmReplace([...ALL, '--strict', '--set=tag=a', '--set=typo=a', '--out=out'], { cwd });
  assert.match(stderr, /^error: --set typo/);
  assert.equal([exitCode, 'out/app.yaml' in filesIn(cwd)], [1, false]);
});

test('a build that fails keeps its file, and nothing is removed until all succeed', () => {
  const cwd = folderWith({ ...TREE, 'envs/qa/kustomization.yaml': { resources: ['../../base'] } });
  const run = () => krmReplace([...ALL, '--out=out'], { cwd });
  succeeded(run());
  const first = filesIn(cwd);
  rmSync(join(cwd, 'envs/qa'), { recursive: true });
  writeInto(cwd, { 'envs/dev/kustomization.yaml': BROKEN, 'base/map.yaml': configMap('new') });
  assert.is(run().exitCode, 1);
  for (const file of ['out/envs/dev.yaml', 'out/envs/qa.yaml']) assert.is(filesIn(cwd)[file], first[file]);
  assert.match(filesIn(cwd)['out/envs/prod.yaml'], 'prod-new');
  writeInto(cwd, TREE);
  assert.match(succeeded(run()).stderr, '1 removed');
  assert.equal(Object.keys(filesIn(join(cwd, 'out/envs'))), ['dev.yaml', 'prod.yaml']);
});

test('--out refuses a folder that a build reads', () => {
  const config = { ...HEAD, metadata: { name: 'c' }, replacements: [{ path: 'parts/**/*.yaml' }] };
  const cwd = folderWith({
    ...TREE,
    'app/kustomization.yaml': { resources: ['c.yaml', '../rendered/envs/dev.yaml'], helmCharts: [{ name: 'web' }] },
    'app/c.yaml': config,
  });
  linkInto(cwd, { link: 'base' });
  const before = filesIn(cwd);
  for (const out of ['.', 'base', 'link', 'rendered', 'app/parts/out', 'app/charts/web/templates']) {
    const { exitCode, stderr } = krmReplace([...ALL, '--out', out], { cwd });
    assert.match(stderr, 'name a folder apart from the input');
    assert.equal([exitCode, filesIn(cwd)], [1, before]);
  }
});

test.run();
