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

test.run();
