import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, objectsIn, program, succeeded, writeInto } from '../dev/testing/command.js';

const kptfile = (name, ...configs) => ({
  apiVersion: 'kpt.dev/v1',
  kind: 'Kptfile',
  metadata: { name },
  pipeline: { mutators: configs.map((each) => ({ exec: 'krm-replace', configPath: `${each}.yaml` })) },
});
const config = (name, keys) => ({
  apiVersion: 'krm-replace/v1',
  kind: 'ReplacementTransformer',
  metadata: { name },
  strict: true,
  ...keys,
});
const POD = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'web' },
  spec: { containers: [{ name: 'web', image: 'docker.io/web:1', args: ['--to=$(TO)'] }] },
};
const write = (from, field, options) => ({
  ...from,
  targets: [{ select: { kind: 'Pod' }, fieldPaths: [`spec.containers.0.${field}`], options }],
});
const fill = write({ source: { kind: 'Pod' } }, 'args.*', { pattern: '\\$\\(TO\\)' });

function rendered(cwd, file) {
  succeeded(program('kpt', ['fn', 'render', '.', '--allow-exec'], { cwd }));
  const once = filesIn(cwd)[file];
  succeeded(program('kpt', ['fn', 'render', '.', '--allow-exec'], { cwd }));
  assert.fixture(filesIn(cwd)[file], once);
  const [{ metadata, spec }] = objectsIn(once);
  return [metadata.name, spec.containers[0].image, ...spec.containers[0].args].join(' ');
}

test('a change in an earlier config of the pipeline reaches what a later one wrote', () => {
  const first = (namePrefix, sourceValue) =>
    config('first', { namePrefix, replacements: [write({ sourceValue }, 'image', { delimiter: '/', index: 0 })] });
  const second = config('second', {
    replacements: [fill, write({ sourceValue: 'mirror' }, 'image', { delimiter: '/', index: -1 })],
  });
  const cwd = folderWith({
    Kptfile: kptfile('shop', 'first', 'second'),
    'first.yaml': first('dev-', 'quay.io'),
    'second.yaml': second,
    'pod.yaml': POD,
  });
  assert.is(rendered(cwd, 'pod.yaml'), 'dev-web mirror/quay.io/web:1 --to=dev-web');
  for (const [prefix, registry] of [
    ['prod-', 'ghcr.io/acme'],
    ['', 'ghcr.io/other'],
  ]) {
    writeInto(cwd, { 'first.yaml': first(prefix, registry) });
    assert.is(rendered(cwd, 'pod.yaml'), `${prefix}web mirror/${registry}/web:1 --to=${prefix}web`);
  }
});

test('a file that moves between a package and its subpackage keeps its renames and writes', () => {
  const env = (namePrefix) => ({ 'env.yaml': config('env', { namePrefix, replacements: [fill] }) });
  const cwd = folderWith({
    Kptfile: kptfile('shop', 'env'),
    'sub/Kptfile': kptfile('sub'),
    ...env('dev-'),
    'pod.yaml': POD,
  });
  rendered(cwd, 'pod.yaml');
  renameSync(join(cwd, 'pod.yaml'), join(cwd, 'sub/pod.yaml'));
  assert.is(rendered(cwd, 'sub/pod.yaml'), 'dev-web docker.io/web:1 --to=dev-web');
  renameSync(join(cwd, 'sub/pod.yaml'), join(cwd, 'pod.yaml'));
  assert.is(rendered(writeInto(cwd, env('prod-')), 'pod.yaml'), 'prod-web docker.io/web:1 --to=prod-web');
});

test('two configs that Kptfiles list may add the same prefix', () => {
  const prefix = (name) => config(name, { namePrefix: 'x-' });
  const cwd = folderWith({
    Kptfile: kptfile('shop', 'a', 'b'),
    'a.yaml': prefix('a'),
    'b.yaml': prefix('b'),
    'sub/Kptfile': kptfile('sub', 'a'),
    'sub/a.yaml': prefix('a'),
    'sub/pod.yaml': POD,
  });
  assert.match(rendered(cwd, 'sub/pod.yaml'), /^x-x-x-web /);
});

test('an inline config is known by its place, so a changed prefix replaces the old one', () => {
  const inline = (...maps) => ({
    Kptfile: {
      ...kptfile('shop'),
      pipeline: { mutators: maps.map((configMap) => ({ exec: 'krm-replace', configMap })) },
    },
  });
  const cwd = folderWith({ 'pod.yaml': POD });
  for (const [maps, name] of [
    [[{ namePrefix: 'dev-' }], 'dev-web'],
    [[{ namePrefix: 'prod-' }, { nameSuffix: '-a' }], 'prod-web-a'],
    [[{ nameSuffix: '-b' }], 'web-b'],
  ]) {
    assert.is(rendered(writeInto(cwd, inline(...maps)), 'pod.yaml').split(' ')[0], name);
  }
});

test('where a package is rendered top-down, its subpackage runs last', () => {
  const topDown = (name) => ({
    ...kptfile(name, 'env'),
    metadata: { name, annotations: { 'kpt.dev/bfs-rendering': 'true' } },
  });
  const cwd = folderWith({
    Kptfile: topDown('top'),
    'env.yaml': config('top', { namePrefix: 'top-' }),
    'sub/Kptfile': kptfile('sub'),
    'sub/pod.yaml': POD,
  });
  // Not every kpt knows that order, so the packages are rendered in turn.
  rendered(cwd, 'sub/pod.yaml');
  writeInto(cwd, { 'sub/Kptfile': topDown('sub'), 'sub/env.yaml': config('sub', { namePrefix: 'sub-' }) });
  assert.match(rendered(join(cwd, 'sub'), 'pod.yaml'), /^sub-top-web /);
});

test('after kpt pkg update from a rendered package, names and values still follow the config', () => {
  const root = folderWith({ 'up/pkg/Kptfile': kptfile('pkg', 'env'), 'down/.keep': '' });
  const [up, down] = ['up', 'down'].map((name) => join(root, name));
  const env = { KPT_CACHE_DIR: join(root, 'cache') };
  const run = (cwd, file, ...args) => succeeded(program(file, args, { cwd, env }));
  const release = (cwd, namePrefix, values, tag) => {
    writeInto(cwd, { 'pkg/env.yaml': config('env', { namePrefix, values, substitute: {} }) });
    const result = rendered(join(cwd, 'pkg'), 'pod.yaml');
    run(cwd, 'git', 'add', '--all');
    run(cwd, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--message=test');
    run(cwd, 'git', 'tag', tag);
    return result;
  };
  writeInto(up, {
    'pkg/pod.yaml': { ...POD, spec: { containers: [{ name: 'web', image: 'web:${tag}', args: ['--in=${region}'] }] } },
  });
  for (const cwd of [up, down]) run(cwd, 'git', 'init', '--initial-branch=main');
  release(up, 'dev-', { region: 'north', tag: 'one' }, 'v1');
  release(up, 'dev-', { region: 'north', tag: 'two' }, 'v2');
  run(down, 'kpt', 'pkg', 'get', `file://${up}/.git/pkg@v1`, 'pkg');
  release(down, 'prod-', { region: 'south', tag: 'one' }, 'v1');
  run(down, 'kpt', 'pkg', 'update', 'pkg@v2');
  assert.is(rendered(join(down, 'pkg'), 'pod.yaml'), 'prod-web web:two --in=south');
  assert.is(release(down, 'prod-', { region: 'west', tag: 'two' }, 'v2'), 'prod-web web:two --in=west');
});

test("a later config's namespace does not make a second render differ", () => {
  const parts = [{ apiVersion: 'example.com/v1', kind: 'Part', metadata: { name: 'inner', namespace: 'default' } }];
  const fieldPaths = ['metadata.namespace', 'spec.parts.0.metadata.namespace'];
  const cwd = folderWith({
    Kptfile: kptfile('shop', 'one', 'two'),
    'one.yaml': config('one', {
      replacements: [{ sourceValue: 'live', targets: [{ select: { kind: 'Pod' }, fieldPaths }] }],
    }),
    'two.yaml': config('two', { namespace: 'live' }),
    'namespace.yaml': { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'draft' } },
    'pod.yaml': { ...POD, metadata: { name: 'web', namespace: 'draft' }, spec: { ...POD.spec, parts } },
  });
  rendered(cwd, 'pod.yaml');
  assert.is(objectsIn(filesIn(cwd)['pod.yaml'])[0].spec.parts[0].metadata.namespace, 'live');
});

test('a second render keeps the indentation of lists', () => {
  const pod =
    'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n    - name: web\n      image: a\n      args: [b]\n';
  const cwd = folderWith({
    Kptfile: kptfile('shop', 'env'),
    'env.yaml': config('env', { namePrefix: 'dev-' }),
    'pod.yaml': pod,
  });
  assert.is(rendered(cwd, 'pod.yaml'), 'dev-web a b');
});

test.run();
