import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, objectsIn, program, succeeded } from '../dev/testing/command.js';

const base64 = (text) => Buffer.from(text).toString('base64');
const write = (source, kind, path, options) => ({
  ...source,
  targets: [{ select: { kind }, fieldPaths: [path], options }],
});
const MODE = write({ sourceValue: 'fast' }, 'ConfigMap', 'data.mode');
const configMap = (data = '') => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata:\n${data}  mode: slow\n`;
const secret = (rest) => `apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n${rest}`;

/** The lines below the first hunk's heading. */
function diff(config, text, env = {}) {
  const cwd = folderWith({ 'config.yaml': config, 'a.yaml': text });
  const { stdout } = succeeded(krmReplace(['config.yaml', 'a.yaml', '--diff'], { cwd, env }));
  return stdout.split('\n').slice(3, -1);
}

test('a tag from the environment shows, and a password does not, nor the one that it replaces', () => {
  const config = [
    write({ source: { env: 'TAG' } }, 'Pod', 'spec.containers.0.image', { delimiter: ':', index: 1 }),
    write({ source: { env: 'PASSWORD' } }, 'Pod', 'spec.containers.0.args.0', { delimiter: '=', index: 1 }),
  ];
  const pod =
    'kind: Pod\nmetadata: {name: p}\nspec:\n  containers:\n  - image: web:1.0\n    args: ["--password=Plum-Tree-761"]\n';
  assert.equal(diff(config, pod, { TAG: '2.4.1', PASSWORD: 'Plum-Tree-76' }).slice(-4), [
    '-  - image: web:1.0',
    '-    args: [(hidden)]',
    '+  - image: web:2.4.1',
    '+    args: ["--password=(hidden)"]',
  ]);
});

test('a Secret is shown but for its values and the comments on them, and a changed value is a changed line', () => {
  const text = secret(
    '# was Oak-1\nstringData:\n  a: "1" # or Oak-2\n  # b: Oak-3\n  b: |\n    x\n    y\n  c: Oak-4\n# Oak-5\n---\n# next\n',
  );
  const config = [
    write({ sourceValue: 'new' }, 'Secret', 'stringData.a'),
    write({ sourceValue: 'new' }, 'Secret', 'stringData.c'),
  ];
  assert.equal(diff(config, text), [
    ' metadata: {name: s}',
    ' # (hidden)',
    ' stringData:',
    '-  a: (hidden) # (hidden)',
    '+  a: "(hidden)" # (hidden)',
    '   # (hidden)',
    '   b: |',
    '     (hidden)',
    '     (hidden)',
    '-  c: (hidden)',
    '+  c: (hidden)',
    ' # (hidden)',
    ' ---',
    ' # next',
  ]);
});

test('so is a password that reads as a tag or an anchor', () => {
  const lines = diff(
    [MODE],
    `${secret('stringData: {a: !Oak-1 , b: &Oak-2 }\n')}---\n{kind: ConfigMap, metadata: {name: c}, data: {mode: slow}}\n`,
  );
  assert.is(lines[1], ' stringData: {a: (hidden) , b: &(hidden) }');
});

test('a value that an earlier run copied is hidden in context, in comments and when folded', () => {
  const copies = '  # Plum Tree 77\n  a: "to Plum\n    Tree 77, then"\n';
  assert.equal(
    diff([MODE], `${configMap(copies)}---\n${secret(`data: {p: ${base64('Plum Tree 77')}}\n`)}`).slice(0, 5),
    ['   # (hidden)', '   a: "to (hidden)', '     (hidden), then"', '-  mode: slow', '+  mode: fast'],
  );
});

test('also when it starts above the lines that are shown', () => {
  const text = `${configMap('  a: a1\n    b2\n    c3\n    d4\n    e5\n')}---\n${secret('stringData: {p: a1 b2 c3 d4 e5}\n')}`;
  assert.equal(diff([MODE], text).slice(0, 3), Array(3).fill('     (hidden)'));
});

test('a Secret that shares its line with a change hides no more than its values', () => {
  const list = (value, mode) =>
    JSON.stringify({
      kind: 'List',
      items: objectsIn(`${secret(`stringData: {p: ${value}}\n`)}---\n${configMap()}`),
    }).replace('slow', mode);
  assert.equal(diff([MODE], `${list('Plum-77', 'slow')}\n`), [
    `-${list('(hidden)', 'slow')}`,
    `+${list('(hidden)', 'fast')}`,
  ]);
});

test('a password that is an everyday word blanks values, not keys', () => {
  assert.equal(diff([MODE], `${configMap('  meta: meta\n')}---\n${secret('stringData: {p: meta}\n')}`).slice(0, 3), [
    ' metadata: {name: c}',
    ' data:',
    '   meta: (hidden)',
  ]);
});

test('git applies a diff with nothing hidden, whatever the files are called and however they end', () => {
  const files = {
    'config.yaml': { replacements: [MODE], propagate: { parents: { leaf: 'root' }, kinds: ['Role'] } },
    'k/role.yaml': 'apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata: {name: r, namespace: root}\n',
    'k/secret.yaml': secret('stringData: {p: Plum-77}\n').replace('name: s', 'name: s, namespace: root'),
    'k/a b.yaml': configMap().trimEnd(),
    'k/"é"\t.yaml': configMap().replaceAll('\n', '\r\n'),
    'k/ü.yaml': '\ufeff{kind: ConfigMap, metadata: {name: d}, data: {mode: slow}}\n',
  };
  for (const pathIn of [() => './k', (cwd) => join(cwd, 'k')]) {
    const [patched, written] = [folderWith(files), folderWith(files)];
    const run = (cwd, flag) => succeeded(krmReplace(['config.yaml', pathIn(cwd), flag], { cwd })).stdout;
    for (const round of ['create', 'delete']) {
      succeeded(program('git', ['apply', '--whitespace=nowarn'], { cwd: patched, input: run(patched, '--diff') }));
      run(written, '--write');
      assert.equal(filesIn(patched), filesIn(written));
      assert.is('k/leaf/role_r.yaml' in filesIn(patched), round === 'create');
      for (const cwd of [patched, written]) rmSync(join(cwd, 'k/role.yaml'), { force: true });
    }
  }
});

test('a Secret inside a Go template is hidden', () => {
  const template =
    '  t: |\n    {{- if .on }}\n    kind: Secret\n    stringData:\n      a: Plum-761\n      b: {{ .b | default "Oak-4421" }}\n    {{- end }}\n';
  const shown = diff([MODE], configMap(template)).join('\n');
  assert.match(shown, 'a: (hidden)');
  assert.not.match(shown, /Plum|Oak/);
});

test('a short secret is hidden only where it is written', () => {
  const config = [write({ source: { env: 'N' } }, 'ConfigMap', 'data.mode')];
  const shown = diff(config, configMap('  version: v1.3\n'), { N: '3' });
  assert.equal(shown.slice(-3), ['   version: v1.3', '-  mode: (hidden)', '+  mode: "(hidden)"']);
});

test('neither a diff nor an explanation shows the last password, whether or not this run knows one', () => {
  const url = 'data.mode';
  const config = [
    write({ source: { values: 'host' } }, 'ConfigMap', url, { pattern: '@([^:/]+)' }),
    write({ source: { env: 'PW' } }, 'ConfigMap', url, { pattern: 'app (\\w+)@' }),
  ];
  const cwd = folderWith({ 'c.yaml': config, 'd.yaml': [MODE], 'a.yaml': configMap().replace('slow', 'app old@db/x') });
  succeeded(krmReplace(['c.yaml', 'a.yaml', '--write', '--set=host=one'], { cwd, env: { PW: 'Plum761' } }));
  for (const args of [['c.yaml', '--set=host=two'], ['d.yaml']]) {
    const { stdout, stderr } = succeeded(
      krmReplace([...args, 'a.yaml', '--diff', '--explain'], { cwd, env: { PW: 'Oak4421' } }),
    );
    assert.match(stdout, /^-  mode: (app )?\(hidden\)/m);
    assert.not.match(stdout + stderr, /Plum|Oak/);
  }
});

test.run();
