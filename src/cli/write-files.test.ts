import { chmodSync, linkSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, objectsIn, program, succeeded, writeInto } from '../dev/testing/command.js';
import { forSeeds } from '../dev/testing/random.js';

const pod = (name) => `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\nspec:\n  nodeName: old\n`;
const NODE = [
  {
    sourceValue: 'new',
    targets: [{ select: { kind: 'Pod' }, reject: [{ name: 'kept' }], fieldPaths: ['spec.nodeName'] }],
  },
];
const run = (cwd, ...args) => krmReplace(['config.yaml', ...args], { cwd });

test('folders give their YAML and JSON files in name order, each once, without the config', () => {
  const cwd = folderWith({
    'config.yaml': NODE,
    'b.yml': `\ufeff${pod('b')}`.trimEnd(),
    'a/z.yaml': `---\n${pod('a')}`,
    'c.json': JSON.stringify(objectsIn(pod('c'))[0]),
    'notes.txt': pod('text'),
    '.git/x.yaml': pod('hidden'),
    'node_modules/x.yaml': pod('module'),
  });
  symlinkSync('..', join(cwd, 'a/loop'));
  assert.equal(
    objectsIn(succeeded(run(cwd, '.', 'b.yml')).stdout).map(({ metadata, spec }) => metadata.name + spec.nodeName),
    ['anew', 'bnew', 'cnew'],
  );
});

test('pathGlob takes a path as it was given, or from its folder', () => {
  const config = [
    {
      ...NODE[0],
      targets: [{ select: { pathGlob: 'k8s/**' }, reject: [{ pathGlob: 'vendor/*' }], fieldPaths: ['spec.nodeName'] }],
    },
  ];
  const cwd = folderWith({ 'config.yaml': config, 'k8s/a.yaml': pod('a'), 'k8s/vendor/b.yaml': pod('b') });
  assert.equal(
    objectsIn(run(cwd, './k8s/').stdout).map(({ spec }) => spec.nodeName),
    ['new', 'old'],
  );
});

test('--write keeps modes and links, and does not touch what is unchanged', () => {
  const cwd = folderWith({
    'config.yaml': NODE,
    'k8s/a.yaml': pod('a'),
    'k8s/kept.yaml': pod('kept'),
    'elsewhere/b.yaml': pod('b'),
  });
  symlinkSync('../elsewhere/b.yaml', join(cwd, 'k8s/link.yaml'));
  chmodSync(join(cwd, 'k8s/a.yaml'), 0o660);
  const before = { files: filesIn(cwd), kept: statSync(join(cwd, 'k8s/kept.yaml')) };
  assert.is(succeeded(run(cwd, 'k8s', '--write')).stderr, 'changed 2 of 3 files\n');
  assert.equal(filesIn(cwd), {
    ...before.files,
    'k8s/a.yaml': pod('a').replace('old', 'new'),
    'elsewhere/b.yaml': pod('b').replace('old', 'new'),
  });
  assert.is(statSync(join(cwd, 'k8s/a.yaml')).mode & 0o777, 0o660);
  assert.ok(lstatSync(join(cwd, 'k8s/link.yaml')).isSymbolicLink());
  const { ino, mtimeMs } = statSync(join(cwd, 'k8s/kept.yaml'));
  assert.equal([ino, mtimeMs], [before.kept.ino, before.kept.mtimeMs]);
});

test('--write changes each hard link', () => {
  const cwd = folderWith({ 'config.yaml': NODE, 'a.yaml': pod('a') });
  linkSync(join(cwd, 'a.yaml'), join(cwd, 'b.yaml'));
  assert.is(run(cwd, '.', '--write').stderr, 'changed 2 of 2 files\n');
});

test('nothing is written if one file is read-only, broken, lacks the field, or does not fit on the disk', () => {
  for (const [last, complaint, limit = ''] of [
    [pod('z'), 'z.yaml: it is read-only'],
    ['kind: [', 'z.yaml:1'],
    ['kind: Pod\nmetadata: {name: z}', 'z.yaml:1'],
    [`${pod('z')}# ${'x'.repeat(9000)}`, 'too large', "trap '' XFSZ; ulimit -f 4;"],
  ]) {
    const cwd = folderWith({ 'config.yaml': NODE, 'a.yaml': pod('a'), 'z.yaml': last });
    if (complaint.includes('read-only')) chmodSync(join(cwd, 'z.yaml'), 0o444);
    const before = filesIn(cwd);
    const { exitCode, stderr } = program('bash', ['-c', `${limit} krm-replace config.yaml . --write`], { cwd });
    assert.is(exitCode, 1);
    assert.match(stderr, complaint);
    assert.equal(filesIn(cwd), before);
  }
});

test('a kill in the middle leaves each file whole, and the next run finishes', () => {
  const files = Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.yaml`, pod(name)]));
  const killer =
    "const fs = require('fs'); fs.rename = (from, to) => { fs.renameSync(from, to); process.kill(process.pid, 'SIGKILL'); };";
  const cwd = folderWith({ 'config.yaml': NODE, 'kill.cjs': killer, ...files });
  krmReplace(['config.yaml', '.', '--write'], { cwd, env: { NODE_OPTIONS: '--require ./kill.cjs' } });
  assert.equal(
    Object.keys(files).map((name) => filesIn(cwd)[name]),
    [pod('a').replace('old', 'new'), pod('b'), pod('c')],
  );
  assert.is(run(cwd, '.', '--write').stderr, 'changed 2 of 3 files\n');
});

test('--check lists what would change and exits 3, also with --diff', () => {
  const cwd = folderWith({ 'config.yaml': NODE, 'a.yaml': pod('a'), 'kept.yaml': pod('kept') });
  const outcome = (...flags) => [run(cwd, '.', ...flags)].map(({ exitCode, stdout }) => [exitCode, stdout])[0];
  const diff =
    '--- a/a.yaml\n+++ b/a.yaml\n@@ -3,4 +3,4 @@\n metadata:\n   name: a\n spec:\n-  nodeName: old\n+  nodeName: new\n';
  assert.equal(
    [outcome('--check'), outcome('--diff'), outcome('--check', '--diff')],
    [
      [3, 'would change a.yaml\n'],
      [0, diff],
      [3, diff],
    ],
  );
  run(cwd, '.', '--write');
  assert.equal(outcome('--check'), [0, '']);
});

test('applying the diff gives what --write does', () => {
  forSeeds(12, (random) => {
    const text = () =>
      random
        .some(1, 5, () => pod(`p${random.below(1e6)}`) + '# filler\n'.repeat(random.below(8)))
        .join('---\n')
        .slice(0, random.pick([-1, undefined]))
        .replaceAll('\n', random.pick(['\n', '\r\n']));
    const files = {
      'config.yaml': random.pick([NODE, { namespace: 'barn', replacements: NODE }]),
      'a.yaml': text(),
      'b/with space.yaml': text(),
    };
    const [patched, written] = [folderWith(files), folderWith(files)];
    succeeded(
      program('git', ['apply', '--whitespace=nowarn'], { cwd: patched, input: run(patched, '.', '--diff').stdout }),
    );
    run(written, '.', '--write');
    assert.equal(filesIn(patched), filesIn(written));
  });
});

test('copies get files of their own, which go when the source does', () => {
  const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: key, namespace: root}\n';
  const cwd = folderWith({
    'config.yaml': { propagate: { parents: { leaf: 'root' }, kinds: ['Secret'] } },
    'k8s/key.yaml': secret,
    'k8s/root.yaml': pod('a').replace('name: a', 'name: a\n  namespace: root'),
  });
  chmodSync(join(cwd, 'k8s/key.yaml'), 0o600);
  assert.is(run(cwd, 'k8s', '--write').stderr, 'changed 0 of 2 files, created 1\n');
  assert.is(statSync(join(cwd, 'k8s/leaf/secret_key.yaml')).mode & 0o777, 0o600);
  for (const path of ['k8s', 'k8s/key.yaml']) assert.is(run(cwd, path, '--check').exitCode, 0);
  writeInto(cwd, { 'k8s/key.yaml': '' });
  assert.is(run(cwd, 'k8s', '--write').stderr, 'changed 0 of 3 files, deleted 1\n');
  assert.equal(Object.keys(filesIn(cwd)), ['config.yaml', 'k8s/key.yaml', 'k8s/root.yaml']);
});

test.run();
