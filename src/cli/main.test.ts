import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { asResourceList, stream } from '../dev/bench/inputs.js';
import {
  COMMAND,
  filter,
  folderWith,
  krmReplace,
  objectsIn,
  program,
  succeeded,
  toYaml,
} from '../dev/testing/command.js';
import { PAGES } from '../dev/testing/examples.js';
import { parseArguments } from './arguments.js';

const POD = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: picker\n';
const PREFIX = { namePrefix: 'p-' };
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

test('wrong usage is exit 2', () => {
  for (const [args, complaint] of [
    [['--wirte'], 'did you mean "--write"'],
    [['c', '--write'], 'needs CONFIG'],
    [['c', 'f', '--write', '--diff'], 'one or the other'],
    [[], 'not a ResourceList'],
    [['c', '--values'], '--values needs a value'],
    [['c', '--exclude', '--diff'], '--exclude needs a value'],
    [['c', '--set', 'tag'], '--set takes PATH=TEXT'],
    [['c', '--strict=1'], 'takes no value'],
    [['c', '--results=a', '--results=b'], 'only once'],
    [['c', '-', '--write'], 'cannot rewrite standard input'],
    [['-', '-'], 'only once'],
    [['c', '--exclude=x'], 'needs a folder'],
    [['--install-helm-plugin', '--strict'], 'no other option'],
    [['--migrate-vars'], 'needs -k DIR'],
    [['c', 'f', '--all'], '--all needs -k DIR'],
    [['c', 'f', '--since=x'], '--since needs -k DIR'],
    [['c', '--out=o'], '--out needs files or folders'],
    [['c', 'f', '--out=o', '--write'], '--write does not go with --out'],
    [['-k', 'd', '--out=o', '--since=x'], '--since does not go with --out'],
    [['-k', 'd', '--since', '--all'], '--since needs a value'],
    [['-k', 'd', '--format=names'], '--format needs --since'],
    [['-k', 'd', '--since=x', '--format=html'], 'text, markdown, names'],
    [['-k', 'd', '-', '--since=x'], 'CONFIG in a file'],
    [['-k', 'd', '-k', 'e', '--migrate-vars'], 'takes one -k DIR'],
    [['-k', 'd', 'c', 'f'], 'no PATH'],
    [['-k', 'd', '--write'], 'does not go with -k'],
    [['-k', 'd', '--enable-helm'], 'go after --'],
  ]) {
    const { exitCode, stdout, stderr } = krmReplace(args, { input: POD });
    assert.equal([exitCode, stdout], [2, '']);
    assert.match(stderr, complaint);
  }
});

test('options take values, which may repeat or begin with a dash', () => {
  const parse = (line) => parseArguments(line.split(' '), {});
  const { first, paths, excludes, assignments, explainOnly } = parse(
    '--exclude a c --set=x=1=2 - --explain=web --exclude -b --set y= -- -f',
  );
  assert.equal(
    [first, paths, excludes, assignments, explainOnly],
    ['c', ['-', '-f'], ['a', '-b'], ['x=1=2', 'y='], 'web'],
  );
  assert.equal(parse('--explain c').first, 'c');
  for (const start of ['-k -d', '-k-d', '-k=-d']) {
    assert.equal(parse(`${start} c -- --enable-helm x`).build, {
      directories: ['-d'],
      program: undefined,
      flags: ['--enable-helm', 'x'],
    });
  }
});

test('KRM_REPLACE_EXPLAIN=1 does what --explain does', () => {
  const cwd = folderWith({ 'config.yaml': PREFIX });
  const { stderr } = krmReplace(['config.yaml'], { cwd, input: POD, env: { KRM_REPLACE_EXPLAIN: '1' } });
  assert.match(stderr, 'p-picker');
  assert.is(stderr, filter(PREFIX, POD, '--explain').stderr);
});

test('--help fits a screen, and --version', () => {
  const lines = krmReplace(['--help']).stdout.split('\n');
  assert.ok(lines.length <= 24 && lines.every((line) => line.length <= 80));
  assert.match(lines.join(), '--keep-history');
  assert.is(krmReplace(['--version']).stdout, `${version}\n`);
  assert.match(readFileSync('bin/plugin.yaml', 'utf8'), `version: ${version}\n`);
});

test('--schema describes every key, and is what the package ships', () => {
  const { stdout } = krmReplace(['--schema']);
  assert.is(stdout, readFileSync('dist/schema.json', 'utf8'));
  const keys = new Set();
  JSON.parse(stdout, (name, value) => {
    for (const [key, schema] of name === 'properties' ? Object.entries(value) : []) {
      assert.type(keys.add(key) && schema.description, 'string', key);
    }
    return value;
  });
  const manual = PAGES.map((page) => readFileSync(page, 'utf8')).join('');
  assert.equal(
    [...keys].filter((key) => !manual.includes(key)),
    [],
  );
});

test('bytes that are not UTF-8 are refused, with their line', () => {
  const { exitCode, stdout, stderr } = filter(PREFIX, Buffer.from(`${POD}# café\n`, 'latin1'));
  assert.equal([exitCode, stdout], [1, '']);
  assert.match(stderr, 'input:5: not UTF-8');
});

test('a missing config or input is named', () => {
  assert.match(krmReplace(['absent.yaml'], { input: POD }).stderr, 'cannot read absent.yaml: no such file');
  assert.match(filter(PREFIX, '', 'absent').stderr, 'cannot read absent: no such file');
});

test('a slow, non-blocking pipe gets all the output', () => {
  const cwd = folderWith({ 'config.yaml': PREFIX, 'input.yaml': stream(2000) });
  // Touching its streams makes Node switch the pipes, which the child shares, to non-blocking.
  const parent = `const child = require('child_process').spawn(process.argv[1], process.argv.slice(2), { stdio: 'inherit' }); process.stdout; process.stdin; child.on('exit', process.exit);`;
  const script = 'set -o pipefail; (sleep 0.5; cat input.yaml) | "$2" -e "$0" "$1" config.yaml | (sleep 1.5; cat)';
  assert.is(
    succeeded(program('bash', ['-c', script, parent, COMMAND, process.execPath], { cwd })).stdout,
    krmReplace(['config.yaml', 'input.yaml'], { cwd }).stdout,
  );
});

test('a closed pipe or a full disk is a failure', () => {
  const cwd = folderWith({ 'config.yaml': PREFIX, 'input.yaml': stream(2000) });
  for (const [sink, reason] of [
    ['| true', 'broken pipe'],
    ['> /dev/full', 'no space left'],
  ]) {
    const { exitCode, stderr } = program(
      'bash',
      ['-c', `set -o pipefail; krm-replace config.yaml input.yaml ${sink}`],
      { cwd },
    );
    assert.is(exitCode, 1);
    assert.match(stderr, `cannot write standard output: ${reason}`);
  }
});

test('a failed ResourceList comes back unchanged, with a result that names resource, field and file', () => {
  const item = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: 'a',
      annotations: { 'internal.config.kubernetes.io/path': 'pod.yaml', 'internal.config.kubernetes.io/index': '1' },
    },
  };
  const functionConfig = {
    ...PREFIX,
    replacements: [{ sourceValue: 'x', targets: [{ select: {}, fieldPaths: ['spec.absent'] }] }],
  };
  const input = toYaml({ apiVersion: 'config.kubernetes.io/v1', kind: 'ResourceList', items: [item], functionConfig });
  const { exitCode, stdout, stderr } = krmReplace([], { input });
  assert.is(exitCode, 1);
  assert.ok(stdout.startsWith(input));
  const [{ message, ...result }] = objectsIn(stdout)[0].results;
  assert.equal(result, {
    severity: 'error',
    resourceRef: { apiVersion: 'v1', kind: 'Pod', name: 'a' },
    field: { path: 'spec.absent' },
    file: { path: 'pod.yaml', index: 1 },
  });
  assert.is(stderr, `error: ${message}\n`);
});

test('so does one with a wrong config, or none, and JSON stays JSON', () => {
  for (const functionConfig of [{ namePrefx: 'a' }, undefined]) {
    const list = {
      apiVersion: 'config.kubernetes.io/v1',
      kind: 'ResourceList',
      items: objectsIn(POD),
      functionConfig,
      results: [{ message: 'earlier' }],
    };
    const { exitCode, stdout } = krmReplace([], { input: JSON.stringify(list) });
    const { items, results } = JSON.parse(stdout);
    assert.equal([exitCode, items, results.map(({ severity }) => severity)], [1, list.items, [undefined, 'error']]);
  }
});

test('CONFIG wins over a functionConfig', () => {
  assert.is(
    objectsIn(filter(PREFIX, asResourceList(4, { namePrefix: 'q-' })).stdout)[0].items[0].metadata.name,
    'p-app-0-config',
  );
});

test('--keep-history lets a later command reject by the original name', () => {
  const cwd = folderWith({ 'first.yaml': PREFIX });
  const first = succeeded(krmReplace(['first.yaml', '--keep-history'], { cwd, input: POD })).stdout;
  assert.is(
    succeeded(filter({ steps: [{ nameSuffix: '-s', reject: [{ name: 'picker' }] }] }, first)).stdout,
    POD.replace('picker', 'p-picker'),
  );
});

test('colour is for terminals, unless NO_COLOR is set', () => {
  const cwd = folderWith({ 'config.yaml': PREFIX, 'pod.yaml': POD });
  const onTerminal = (env) =>
    succeeded(
      program('script', ['-qec', 'krm-replace config.yaml pod.yaml --explain --diff', '/dev/null'], {
        cwd,
        env: { TERM: 'xterm', ...env },
      }),
    ).stdout;
  assert.match(onTerminal({ NO_COLOR: '' }), '\x1b[32m+  name: p-picker');
  assert.not.match(onTerminal({ NO_COLOR: '1' }), '\x1b');
});

test.run();
