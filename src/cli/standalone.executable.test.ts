import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BIN, COMMAND, folderWith, krmReplace, program, succeeded } from '../dev/testing/command.js';

const ACCOUNT = 'apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: web\n';

test('these tests run the executable, and find no Node', () => {
  assert.is(readFileSync(COMMAND).toString('latin1', 1, 4), 'ELF');
  assert.is(program('bash', ['-c', 'command -v node nodejs bun']).stdout, '');
});

test('it takes nothing from .env or bunfig.toml', () => {
  const source = { env: 'NAME', default: 'unset' };
  const cwd = folderWith({
    'config.yaml': { replacements: [{ source, targets: [{ select: {}, fieldPaths: ['metadata.name'] }] }] },
    '.env': 'NAME=from-file\n',
    '.env.local': 'NAME=from-file\n',
    'bunfig.toml': 'preload = ["./script.js"]\n',
    'script.js': 'console.error("the script ran")',
  });
  const run = (env) => krmReplace(['config.yaml'], { cwd, input: ACCOUNT, env });
  const { stdout, stderr } = run({ NAME: undefined });
  assert.equal([stdout, stderr], [ACCOUNT.replace('web', 'unset'), '']);
  assert.is(run({ NAME: 'given' }).stdout, ACCOUNT.replace('web', 'given'));
});

test('its options are ours, and not those of its runtime', () => {
  for (const option of ['--version', '--help', '--schema']) {
    assert.is(krmReplace([option]).stdout, program(process.execPath, [BIN, option]).stdout);
  }
  assert.is(krmReplace(['--eval', '1']).exitCode, 2);
});

test('the checksums hold', () => {
  const { stdout } = succeeded(program('sha256sum', ['--check', 'SHA256SUMS'], { cwd: 'release' }));
  assert.match(stdout, 'krm-replace: OK');
  assert.match(stdout, 'krm-replace-image.tar: OK');
});

test('a lone copy installs itself into kustomize and Helm', () => {
  const cwd = folderWith({
    'kustomization.yaml': { resources: ['chart/templates/account.yaml'], transformers: ['config.yaml'] },
    'config.yaml': {
      apiVersion: 'krm-replace/v1',
      kind: 'ReplacementTransformer',
      metadata: { name: 'c' },
      namePrefix: 'p-',
    },
    'chart/Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0' },
    'chart/templates/account.yaml': ACCOUNT,
  });
  const copy = join(folderWith({ 'a folder/note': '' }), 'a folder', 'renamed');
  copyFileSync(COMMAND, copy);
  const invocation = { cwd, env: { HOME: folderWith(), PATH: process.env.PATH } };
  const run = (file, ...args) => succeeded(program(file, args, invocation)).stdout;
  run(copy, '--install-plugin');
  run(copy, '--install-helm-plugin');
  assert.match(run('kustomize', 'build', '--enable-alpha-plugins'), 'name: p-web');
  assert.match(
    run('helm', 'template', 'chart', '--post-renderer=krm-replace', '--post-renderer-args=config.yaml'),
    'name: p-web',
  );
});

test.run();
