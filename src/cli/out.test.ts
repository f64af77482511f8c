import { chmodSync, cpSync, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, succeeded, writeInto } from '../dev/testing/command.js';
import { linkInto } from '../dev/testing/repository.js';

const RECORD = 'out/.krm-replace-out';
const pod = (name) => `# kept\r\napiVersion: v1\r\nkind: Pod\r\nmetadata: {name: ${name}}\r\n`;
const FILES = {
  'config.yaml': 'namePrefix: p-',
  'k8s/a.yaml': pod('a'),
  'k8s/deep/er/b.yaml': pod('b'),
  'k8s/other.json': '{"a": 1}',
};

const run = (cwd, ...args) => krmReplace(['config.yaml', ...(args.length > 0 ? args : ['k8s', '--out=out'])], { cwd });
const results = (cwd) =>
  Object.fromEntries(Object.entries(filesIn(join(cwd, 'out'))).filter(([name]) => !name.startsWith('.')));

function afterOneRun(files = {}) {
  const cwd = folderWith({ ...FILES, ...files });
  succeeded(run(cwd));
  return cwd;
}

function assertRefused(cwd, message, ...args) {
  const before = filesIn(cwd);
  const { exitCode, stderr } = run(cwd, ...args);
  assert.match(stderr, message);
  assert.equal([exitCode, filesIn(cwd)], [1, before]);
}

test('--out writes the same layout with no history, and leaves the originals', () => {
  const cwd = folderWith(FILES);
  chmodSync(join(cwd, 'k8s/a.yaml'), 0o600);
  const { stdout, stderr } = succeeded(run(cwd));
  assert.equal([stdout, stderr], ['', 'wrote 3 files to out (0 unchanged)\n']);
  assert.equal(results(cwd), { 'a.yaml': pod('p-a'), 'deep/er/b.yaml': pod('p-b'), 'other.json': '{"a": 1}' });
  assert.is(filesIn(cwd)['k8s/a.yaml'], pod('a'));
  assert.is(statSync(join(cwd, 'out/a.yaml')).mode & 0o777, 0o600);
  const { ino } = statSync(join(cwd, 'out/a.yaml'));
  assert.is(succeeded(run(cwd)).stderr, 'wrote 0 files to out (3 unchanged)\n');
  assert.is(statSync(join(cwd, 'out/a.yaml')).ino, ino);
});

test('several PATHs keep their layout below the folder that holds them all', () => {
  const cwd = folderWith({ ...FILES, 'more/a.yaml': pod('c') });
  succeeded(run(cwd, 'k8s/deep', 'more/a.yaml', '--out=out'));
  assert.equal(Object.keys(results(cwd)), ['k8s/deep/er/b.yaml', 'more/a.yaml']);
  succeeded(run(cwd, 'more/a.yaml', '--out=out'));
  assert.equal(results(cwd), { 'a.yaml': pod('p-c') });
});

test('it removes what it no longer writes, and never a file of the user', () => {
  const cwd = afterOneRun({ 'out/own.yaml': 'mine', 'k8s/c.yaml': pod('c') });
  for (const file of ['k8s/deep/er/b.yaml', 'k8s/c.yaml']) rmSync(join(cwd, file));
  const { stderr } = succeeded(run(writeInto(cwd, { 'out/c.yaml': 'edited' })));
  assert.match(stderr, /c\.yaml is no longer a result[^]*1 removed/);
  assert.equal(results(cwd), {
    'a.yaml': pod('p-a'),
    'c.yaml': 'edited',
    'other.json': '{"a": 1}',
    'own.yaml': 'mine',
  });
  assert.not.ok(existsSync(join(cwd, 'out/deep')));
});

test('it replaces no file that it did not write, or that has been edited', () => {
  assertRefused(folderWith({ ...FILES, 'out/a.yaml': 'mine' }), 'cannot replace out/a.yaml: --out did not write it');
  assertRefused(writeInto(afterOneRun(), { 'out/a.yaml': 'edited' }), 'it has been edited since --out wrote it');
  assertRefused(linkInto(folderWith({ ...FILES, 'else/x': '' }), { 'out/deep': '../else' }), 'leads elsewhere');
  assertRefused(linkInto(folderWith(FILES), { 'out/a.yaml': 'nowhere' }), 'leads elsewhere');
  assertRefused(folderWith({ ...FILES, 'out/deep': 'mine' }), 'cannot write out/deep/er/b.yaml');
  assertRefused(folderWith({ ...FILES, out: 'mine' }), 'out is a file');
});

test('a failed run changes nothing', () => {
  assertRefused(writeInto(afterOneRun(), { 'config.yaml': 'namePrefix: q-', 'k8s/c.yaml': 'kind: [' }), 'c.yaml');
  const cwd = writeInto(afterOneRun(), { 'config.yaml': 'namePrefix: q-' });
  chmodSync(join(cwd, 'out/deep/er/b.yaml'), 0o444);
  assertRefused(cwd, 'read-only');
});

test('a run that was killed before it wrote its record is completed by the next', () => {
  const cwd = afterOneRun();
  const record = readFileSync(join(cwd, RECORD), 'utf8');
  succeeded(run(writeInto(cwd, { 'config.yaml': 'namePrefix: q-' })));
  succeeded(run(writeInto(cwd, { [RECORD]: record })));
  succeeded(run(writeInto(cwd, { 'config.yaml': 'namePrefix: r-' })));
  assert.is(results(cwd)['a.yaml'], pod('r-a'));
});

test('a folder that release 0.3.0 wrote is taken over', () => {
  const cwd = folderWith(FILES);
  cpSync('testdata/out-version-1', join(cwd, 'out'), { recursive: true });
  assert.match(succeeded(run(cwd)).stderr, 'wrote 3 files to out (0 unchanged, 1 removed)');
  assert.equal(results(cwd), results(afterOneRun()));
});

test('the record of version 1 is read, also with CRLF, and one that is damaged is refused', () => {
  const digest = 'ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb';
  const withRecord = (line) =>
    folderWith({
      ...FILES,
      [RECORD]: `# Files written by krm-replace --out, version 1\r\n${line}\r\n`,
      'out/old "1"': 'a',
      x: 'a',
    });
  assert.match(succeeded(run(withRecord(`${digest} "old \\"1\\""`))).stderr, '1 removed');
  assertRefused(withRecord('<<<<<<< HEAD'), 'cannot read out/.krm-replace-out');
  assertRefused(withRecord(`${digest} "../x"`), 'leads elsewhere');
});

test('it refuses a folder that would be read as input', () => {
  const cwd = linkInto(folderWith(FILES), { link: 'k8s' });
  for (const out of ['k8s', 'k8s/new/out', 'link/out', '.']) {
    assertRefused(cwd, 'apart from the input', 'k8s', '--out', out);
  }
  assertRefused(cwd, 'holds k8s/a.yaml', 'k8s/a.yaml', '--out=k8s');
  assertRefused(linkInto(afterOneRun(), { 'k8s/z': '../out' }), 'apart from the input');
  for (const _ of [1, 2]) succeeded(run(cwd, 'k8s', '--out=k8s/out', '--exclude=out'));
  succeeded(run(cwd, 'k8s/deep', '--out=k8s/deep/.out'));
});

test('the resources that a step makes get files of their own', () => {
  const copy = 'dev/configmap_c.yaml';
  const cwd = afterOneRun({
    'config.yaml': 'propagate: {parents: {dev: team}, kinds: [ConfigMap]}',
    'k8s/a.yaml': '{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: team}}',
  });
  assert.match(results(cwd)[copy], 'namespace: dev');
  assert.not.ok(existsSync(join(cwd, 'k8s/dev')));
  // A file of that name beside the input is not in the way.
  succeeded(run(writeInto(cwd, { [`k8s/${copy}`]: results(cwd)[copy] }), 'k8s/a.yaml', '--out=out'));
  assert.equal(Object.keys(results(cwd)), ['a.yaml', copy]);
});

test.run();
