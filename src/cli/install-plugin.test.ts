import { readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import YAML from 'yaml';
import { COMMAND, filesIn, folderWith, krmReplace, program, succeeded } from '../dev/testing/command.js';

const LINK = 'krm-replace/v1/replacementtransformer/ReplacementTransformer';
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

test('--install-plugin can be repeated, even through its own link, and replaces only a link', () => {
  const home = folderWith();
  const link = join(home, 'kustomize/plugin', LINK);
  for (const command of [COMMAND, COMMAND, link]) {
    succeeded(program(command, ['--install-plugin'], { env: { XDG_CONFIG_HOME: home } }));
    assert.is(readlinkSync(link), COMMAND);
  }
  assert.match(krmReplace(['--install-plugin', folderWith({ [LINK]: 'mine' })]).stderr, 'is not a link');
});

test('--install-helm-plugin can be repeated, and does not write through the link that Helm made', () => {
  const [plugins, earlier] = [folderWith(), folderWith({ 'plugin.yaml': 'earlier' })];
  const folder = join(plugins, 'krm-replace');
  symlinkSync(earlier, folder);
  for (const _ of [1, 2]) assert.is(krmReplace(['--install-helm-plugin', plugins]).stdout, `installed ${folder}\n`);
  assert.is(readlinkSync(join(folder, 'krm-replace')), COMMAND);
  assert.is(YAML.parse(filesIn(folder)['plugin.yaml']).version, version);
  assert.equal(filesIn(earlier), { 'plugin.yaml': 'earlier' });
});

test('--install-helm-plugin without Helm says what to do', () => {
  const { exitCode, stderr } = krmReplace(['--install-helm-plugin'], { env: { PATH: folderWith() } });
  assert.is(exitCode, 1);
  assert.match(stderr, 'put helm on PATH, or name the folder');
});

test("the package's own Helm plugin has the package's version", () => {
  assert.is(YAML.parse(readFileSync('bin/plugin.yaml', 'utf8')).version, version);
});

test.run();
