import { chmodSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { COMMAND, folderWith, krmReplace, succeeded } from '../../dev/testing/command.js';
import { inFolder } from '../../dev/testing/random-kustomizations.js';

const POD = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n';
const APP = { 'kustomization.yaml': { resources: ['pod.yaml'] }, 'pod.yaml': POD };
const FILES = { ...inFolder('app', APP), 'config.yaml': { namePrefix: 'p-' } };

function assertFails(files, args, complaint, env = {}) {
  const TMPDIR = folderWith();
  const { exitCode, stdout, stderr } = krmReplace(args, { cwd: folderWith(files), env: { TMPDIR, ...env } });
  assert.equal([exitCode, stdout, readdirSync(TMPDIR)], [1, '', []]);
  assert.match(stderr, complaint);
  assert.not.match(stderr, TMPDIR);
}

function pathWith(...programs) {
  const folder = folderWith();
  for (const name of programs) {
    symlinkSync(
      process.env.PATH.split(delimiter)
        .map((each) => join(each, name))
        .find(existsSync),
      join(folder, name),
    );
  }
  return folder;
}

test('without kustomize it runs kubectl, and without either it says so', () => {
  const args = ['-k', 'app', 'config.yaml'];
  assert.match(
    succeeded(krmReplace(args, { cwd: folderWith(FILES), env: { PATH: pathWith('kubectl') } })).stdout,
    'p-web',
  );
  assertFails(FILES, args, 'neither kustomize nor kubectl is on PATH', { PATH: pathWith() });
  assertFails(FILES, [...args, '--kustomize', './absent'], 'cannot run ./absent: there is no such program');
  assertFails(FILES, [...args, '--kustomize', './config.yaml'], 'cannot run ./config.yaml');
});

test("a failed build gives kustomize's own message, with no word of the wrapper", () => {
  const broken = { ...FILES, 'app/kustomization.yaml': { resources: ['absent.yaml'] } };
  for (const config of [[], ['config.yaml']]) {
    assertFails(
      broken,
      ['-k', 'app', ...config],
      /could not build app \(exit code 1\):\nError: accumulating resources: .*absent.yaml/,
    );
  }
  assertFails(FILES, ['-k', 'app', '--', '--absent'], 'unknown flag: --absent');
});

test('a wrong folder, config or flag is named', () => {
  assertFails(FILES, ['-k', 'absent'], 'cannot build absent: there is no such folder');
  assertFails(FILES, ['-k', '.'], 'not a folder with a kustomization.yaml');
  assertFails(FILES, ['-k', 'app', 'absent.yaml'], 'cannot read absent.yaml');
  assertFails(FILES, ['-k', 'app', '--', '-o', 'out'], 'cannot be given -o');
  assertFails(
    { ...FILES, 'app/kustomization.yaml': { resources: ['.'] } },
    ['-k', 'app', 'config.yaml'],
    'cycle detected',
  );
});

test('folder names may have spaces, a leading dash, or what a shell would expand', () => {
  for (const name of ['my app', '-app', '$HOME;x *', 'yes']) {
    const cwd = folderWith({ ...inFolder(name, APP), 'config.yaml': FILES['config.yaml'] });
    assert.is(succeeded(krmReplace(['-k', name], { cwd })).stdout, POD);
    assert.is(succeeded(krmReplace(['-k', name, 'config.yaml'], { cwd })).stdout, POD.replace('web', 'p-web'));
  }
});

test('an interrupt stops the build, and leaves no output and no temporary file', async () => {
  for (const signal of ['SIGINT', 'SIGTERM']) {
    const cwd = folderWith({
      ...FILES,
      'app/kustomization.yaml': { helmCharts: [{ name: 'shop' }] },
      // kustomize has made a temporary folder of its own by the time that it waits for this.
      'slow-helm': '#!/bin/sh\ntouch started\nwhile kill -0 $PPID; do sleep 0.1; done\n',
    });
    chmodSync(join(cwd, 'slow-helm'), 0o755);
    const TMPDIR = folderWith();
    const args = ['-k', 'app', 'config.yaml', '--', '--enable-helm', '--helm-command', './slow-helm'];
    const running = execa(COMMAND, args, { cwd, env: { TMPDIR }, reject: false, timeout: 30_000 });
    while (!existsSync(join(cwd, 'started')) && running.exitCode === null) await setTimeout(20);
    running.kill(signal);
    const { exitCode, stdout, stderr } = await running;
    assert.equal([exitCode, stdout, readdirSync(TMPDIR)], [1, '', []]);
    assert.is(stderr, `error: interrupted by ${signal} before the build was done`);
  }
});

test.run();
