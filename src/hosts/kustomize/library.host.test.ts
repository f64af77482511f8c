import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, succeeded, toStream } from '../../dev/testing/command.js';
import { HEAD } from '../../dev/testing/kustomize.js';

const LIBRARY = resolve('dist/index.js');
const { Manifest, KrmReplaceError } = await import(LIBRARY);

const pod = (name) => ({ apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec: { host: 'unset', note: 'unset' } });
const copying = (source, fieldPath, reject = []) => ({
  replacements: [{ source, targets: [{ select: { kind: 'Pod' }, reject, fieldPaths: [fieldPath] }] }],
});
const local = { name: 'values', annotations: { 'config.kubernetes.io/local-config': 'true' } };
const FILES = {
  'kustomization.yaml': { resources: ['app.yaml', 'config.yaml'], namePrefix: 'p-', commonLabels: { a: 'b' } },
  'app.yaml': toStream([
    pod('web'),
    pod('db'),
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: local, data: { note: 'local' } },
  ]),
  'config.yaml': { ...HEAD, metadata: { name: 'config' }, ...copying({ name: 'db' }, 'spec.host') },
};
const notesIn = (manifest) => manifest.resources.map(({ spec }) => spec.note);

test('it gives what the command prints, and later runs still know the previous ids', async () => {
  const folder = folderWith(FILES);
  const manifest = await Manifest.kustomize(folder);
  assert.is(manifest.toString(), succeeded(krmReplace(['-k', folder])).stdout);
  assert.match(manifest.toString(), 'host: p-db');
  assert.match(manifest.results[0].message, /^kustomize: .*commonLabels/);
  const later = manifest.transform((object) => void (object.spec.more = 1)).run({ nameSuffix: '-s' });
  assert.equal(notesIn(later.run(copying({ name: 'web' }, 'spec.note', [{ name: 'db' }]))), ['unset', 'p-web-s']);
});

test('its own config sees local-config resources', async () => {
  const config = copying({ name: 'values', fieldPath: 'data.note' }, 'spec.note');
  assert.equal(notesIn(await Manifest.kustomize(folderWith(FILES), { config, program: 'kubectl' })), [
    'local',
    'local',
  ]);
});

test('the Secrets of a build with no config stay out of messages', async () => {
  const folder = folderWith({ 'kustomization.yaml': { secretGenerator: [{ name: 's', literals: ['a=swordfish'] }] } });
  const manifest = (await Manifest.kustomize(folder)).filter(() => false).append(Manifest.of([pod('web')]));
  const config = {
    replacements: [
      { sourceValue: 'swordfish', targets: [{ select: {}, fieldPaths: ['spec.host'], options: { type: 'integer' } }] },
    ],
  };
  assert.throws(
    () => manifest.run(config),
    (error) => error.message.includes('(hidden)') && !error.message.includes('swordfish'),
  );
});

test('a failed build throws, with what kustomize said', async () => {
  const error = await Manifest.kustomize(folderWith(FILES), { flags: ['--absent'] }).catch((thrown) => thrown);
  assert.instance(error, KrmReplaceError);
  assert.match(error.message, 'unknown flag');
});

test('an interrupt still ends the program, and leaves no temporary file', async () => {
  const cwd = folderWith({ ...FILES, slow: '#!/bin/sh\ntouch started\nexec sleep 30\n' });
  chmodSync(join(cwd, 'slow'), 0o755);
  const TMPDIR = folderWith();
  const script = `const { Manifest } = await import(process.argv[1]); await Manifest.kustomize('.', { program: './slow' }).catch(() => {});`;
  const running = execa(process.execPath, ['--input-type=module', '--eval', script, LIBRARY], {
    cwd,
    env: { TMPDIR },
    reject: false,
  });
  while (!existsSync(join(cwd, 'started')) && running.exitCode === null) await setTimeout(20);
  running.kill('SIGINT');
  assert.equal([(await running).signal, readdirSync(TMPDIR)], ['SIGINT', []]);
});

test.run();
