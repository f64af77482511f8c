import { chmodSync, chownSync, linkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BIN, filesIn, folderWith, krmReplace, program, succeeded } from '../dev/testing/command.js';

const map = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\ndata: {a: old, b: old}\n`;
const setting = (key) => [{ sourceValue: 'new', targets: [{ select: {}, fieldPaths: [`data.${key}`] }] }];
const maps = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`k8s/${index + 10}.yaml`, map(`c${index}`)]));

/** A module that runs `action` just before the command's first call of `fs[call]` on a temporary file. */
const before = (call, action) => `const fs = require('fs'), real = fs.${call};
  fs.${call} = (path, ...rest) => {
    if (String(path).endsWith('.tmp')) { fs.${call} = real; ${action}; }
    return real(path, ...rest);
  };`;

function writeWith(hook, files, config = setting('a')) {
  const cwd = folderWith({ 'a.yaml': config, 'hook.cjs': hook, ...files });
  const outcome = krmReplace(['a.yaml', 'k8s', '--write'], { cwd, env: { NODE_OPTIONS: '--require ./hook.cjs' } });
  return { ...outcome, files: filesIn(join(cwd, 'k8s')) };
}

test('nothing is written if a file changes in any way after it was read', () => {
  const file = "'k8s/11.yaml'";
  const sameSize = JSON.stringify(map('c1').replace('b: old', 'b: own'));
  for (const edit of [
    `fs.appendFileSync(${file}, '# mine')`,
    `require('child_process').execSync('cp -p k8s/11.yaml times'); fs.writeFileSync(${file}, ${sameSize}); require('child_process').execSync('touch -r times k8s/11.yaml')`,
    `fs.writeFileSync('saved', ${sameSize}); fs.renameSync('saved', ${file})`,
    `fs.chmodSync(${file}, 0o600)`,
    `fs.rmSync(${file})`,
  ]) {
    const { exitCode, stderr, files } = writeWith(before('openSync', edit), maps(2));
    assert.is(exitCode, 1, edit);
    assert.match(stderr, 'k8s/11.yaml: it has changed');
    assert.not.match(JSON.stringify(files), /new|\.tmp/);
  }
});

test('a new file does not replace one that has appeared', () => {
  const { exitCode, files } = writeWith(
    before('openSync', "fs.writeFileSync('k8s/leaf/secret_key.yaml', 'mine')"),
    { 'k8s/key.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: {name: key, namespace: root}\n' },
    { propagate: { parents: { leaf: 'root' }, kinds: ['Secret'] } },
  );
  assert.equal([exitCode, files['leaf/secret_key.yaml']], [1, 'mine']);
});

test('a file edited while others are replaced is kept, and every replaced one is listed', () => {
  const { exitCode, stderr, files } = writeWith(
    before('rename', "fs.appendFileSync('k8s/39.yaml', '# mine')"),
    maps(30),
  );
  assert.is(exitCode, 1);
  assert.is(files['39.yaml'], `${map('c29')}# mine`);
  assert.equal(
    stderr.match(/(?<=replaced k8s\/).*/g),
    Object.keys(files).filter((name) => name !== '39.yaml'),
  );
});

test('in a sticky folder, the files of others stay, and the message says which were replaced', () => {
  // Only root can set up two users.
  if (process.geteuid() !== 0) return;
  const cwd = folderWith({ 'a.yaml': setting('a'), ...maps(2) });
  for (const folder of [cwd, join(cwd, '..')]) chmodSync(folder, 0o711);
  chmodSync(join(cwd, 'k8s'), 0o1777);
  chownSync(join(cwd, 'k8s/10.yaml'), 4242, 4242);
  chmodSync(join(cwd, 'k8s/11.yaml'), 0o666);
  const script = `const { main } = require(${JSON.stringify(BIN)})();
    process.setgid(4242); process.setuid(4242); main(['a.yaml', 'k8s', '--write']).then(process.exit)`;
  const { exitCode, stderr } = program(process.execPath, ['-e', script], { cwd });
  assert.is(exitCode, 1);
  assert.match(stderr, /cannot replace k8s\/11.yaml: operation not permitted\n.*\n {2}replaced k8s\/10.yaml\n$/);
  assert.equal(filesIn(join(cwd, 'k8s')), { '10.yaml': map('c0').replace('old', 'new'), '11.yaml': map('c1') });
});

/** The first run stops just before it replaces a file, until the second has put its texts on disk. */
function twoRuns(secondPath, files) {
  const wait = (name) =>
    `while (!fs.existsSync('${name}')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5)`;
  const cwd = folderWith({
    'a.yaml': setting('a'),
    'b.yaml': setting('b'),
    'first.cjs': before('rename', `fs.writeFileSync('paused', ''); ${wait('go')}`),
    'second.cjs': `${before('rmSync', "fs.writeFileSync('go', '')")} ${wait('paused')}; process.on('exit', () => fs.writeFileSync('go', ''));`,
    ...files,
  });
  const script = `"$2" -r ./first.cjs "$0" a.yaml k8s/10.yaml --write & "$2" -r ./second.cjs "$0" b.yaml "$1" --write
    second=$?; wait $!; echo $? $second`;
  return {
    codes: program('bash', ['-c', script, BIN, secondPath, process.execPath], { cwd }).stdout,
    files: filesIn(join(cwd, 'k8s')),
  };
}

test('of two runs on one file, the later fails', () => {
  assert.equal(twoRuns('k8s', maps(1)), {
    codes: '0 1\n',
    files: { '10.yaml': map('c0').replace('a: old', 'a: new') },
  });
});

test('two runs on different files of one folder both succeed', () => {
  assert.equal(twoRuns('k8s/11.yaml', maps(2)), {
    codes: '0 0\n',
    files: { '10.yaml': map('c0').replace('a: old', 'a: new'), '11.yaml': map('c1').replace('b: old', 'b: new') },
  });
});

test('what a killed run left is removed by the next', () => {
  const { exitCode, files } = writeWith('', { ...maps(1), 'k8s/.krm-replace-4194305-0.tmp': '' });
  assert.equal([exitCode, Object.keys(files)], [0, ['10.yaml']]);
});

test('modes that the umask would narrow are kept, and so are many hard links to one file', () => {
  const cwd = folderWith({ 'a.yaml': setting('a'), ...maps(1) });
  chmodSync(join(cwd, 'k8s/10.yaml'), 0o666);
  for (let index = 11; index < 40; index++) linkSync(join(cwd, 'k8s/10.yaml'), join(cwd, `k8s/${index}.yaml`));
  const { stderr } = succeeded(program('bash', ['-c', 'umask 077; krm-replace a.yaml k8s --write'], { cwd }));
  assert.is(stderr, 'changed 30 of 30 files\n');
  assert.is(statSync(join(cwd, 'k8s/39.yaml')).mode & 0o777, 0o666);
});

test.run();
