import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn } from '../dev/testing/command.js';
import {
  configMap,
  contentOf,
  edited,
  filling,
  historyOf,
  keep,
  named,
  pod,
  write,
  writing,
} from '../dev/testing/histories.js';
import { inPlace, runText } from '../dev/testing/in-process.js';

const IMAGE = 'spec.containers.0.image';
const ARGS = 'spec.containers.0.args';
const PREPEND = { delimiter: '/', index: -1 };

/** After all the configs in turn, the text is what the last gives on the input, and the empty config undoes it. */
function assertFresh(input, ...configs) {
  const text = inPlace(input, ...configs);
  assert.equal(objectsIn(runText([], text).text), objectsIn(runText(configs.at(-1), input).text));
  assert.fixture(inPlace(text, configs.at(-1)), text);
  assert.equal(objectsIn(inPlace(text, named('env'))), objectsIn(input));
}

test('the annotation has one entry for each changed field, line and item', () => {
  const input = configMap({ 'app.properties': 'host=a\ntimeout=${t}\n', plain: '${t}' });
  assert.fixture(
    historyOf(inPlace(input, filling({ t: 30 }, { after: ['base'] }))),
    `version: 3
configs:
- name: env
  after: [base]
  fields:
  - path: data.[app.properties]
    of: line
    was: timeout=\${t}
    now: timeout=30
  - path: data.plain
    was: \${t}
    now: "30"
`,
  );
});

test('a widened select, a deleted step and a value that stood there already give what a fresh run gives', () => {
  const registry = (sourceValue, kind) =>
    writing({ sourceValue, targets: [{ select: { kind }, fieldPaths: [IMAGE], options: PREPEND }] });
  assertFresh(pod({ image: 'shop/web:1' }), registry('a.io', 'Pod'), registry('b.io', 'Pod|Job'));
  assertFresh(pod({ image: 'shop/web:1' }), registry('shop', 'Pod'), registry('b.io', 'Pod'));
  const removal = (kind) => named('env', { remove: [{ select: { kind }, fieldPaths: [`${ARGS}.[=--debug]`] }] });
  assertFresh(pod({ args: ['--debug', 'a'] }), removal('Pod'), removal('Pod|Job'));
  const { text, messages } = keep(
    named('env', { nameSuffix: '-x' }),
    inPlace(pod({ args: ['${a}', '${a}'] }), filling({ a: 1 })),
  );
  assert.equal(
    [contentOf(text).args, messages],
    [['${a}', '${a}'], ['info: put back 2 fields that this config no longer changes']],
  );
});

test('every kind of change is undone', () => {
  const long = JSON.stringify(Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`key${index}`, '${v}'])));
  const data = {
    a: 'x',
    long,
    'b.yaml': 'a: 1\nb:\n  c: 2\n',
    coded: btoa('one=1\ntwo=2\n'),
    '${v}': 'k',
    'odd]"=': '${v}',
  };
  for (const step of [
    (v) => ({ values: { v }, substitute: {} }),
    (v) => ({
      values: { v: `${v}\n(hidden 3)\n` },
      replacements: [write({ source: { values: 'v' } }, 'data.[b.yaml]', { pattern: '2' })],
    }),
    (v) => ({ replacements: [write({ sourceValue: { [v]: [v], b: null } }, 'data.[b.yaml]', { mode: 'merge' })] }),
    (v) => ({ replacements: [write(v, 'data.coded', { pattern: 'two=(2)', encoding: 'base64' })] }),
    (v) => ({ replacements: [write(v, 'data.a', { key: true })] }),
    (v) => ({ replacements: [write(v, 'spec.list.[name=a].value', { create: true })] }),
    (v) => ({ labels: [{ pairs: { [v]: v } }], namespace: v, nameSuffix: v }),
  ]) {
    assertFresh(configMap(data), named('env', step('one')), named('env', step('two')));
  }
});

test('an ordinary edit leaves no annotation, unless the config asks for one', () => {
  const tag = (more = {}) => named('env', { images: [{ name: 'web', newTag: '2' }], ...more });
  const input = pod({ image: 'web:1' });
  assert.fixture(inPlace(input, tag(), named('env')), pod({ image: 'web:2' }));
  assert.fixture(inPlace(input, tag({ history: true }), named('env')), input);
  assert.fixture(inPlace(input, tag({ history: true }), named('env', { history: false })), pod({ image: 'web:2' }));
  assert.fixture(
    inPlace(input, tag({ history: true }), tag({ history: false }), named('env')),
    pod({ image: 'web:2' }),
  );
});

test('a config that is no ordinary edit has a history', () => {
  const input =
    configMap({ a: 'x/y', b: 'z', c: '' }).replace('site\n', 'site\n  labels: {tier: front}\n') + 'size: 1\n';
  const selecting = (select) => ({ sourceValue: 'v', targets: [{ select, allowEmpty: true, fieldPaths: ['data.b'] }] });
  for (const replacements of [
    [write({ source: { values: 'v', options: { optional: true } } }, 'data.a')],
    [write({ source: { values: 'v', secret: true } }, 'data.c')],
    [write({ source: { fieldPath: 'data.a' } }, 'data.b'), write('x/y', 'data.a')],
    [write('back', 'metadata.labels.tier'), selecting({ labelSelector: 'tier=front' })],
    [write('v', 'data.a'), selecting({ fieldSelector: 'data.a=w' })],
    [write('v/w', 'data.a', { delimiter: '/', index: 0 })],
    [write('v', 'data.a', { pattern: 'x' })],
    [write('2', 'size', { type: 'string' })],
    [write('v', 'data.a', { create: true })],
  ]) {
    assertFresh(input, named('env', { values: { v: 'value' }, replacements }));
  }
});

test('a removal comes back in its place, with its comment', () => {
  const input = `kind: Pod\nmetadata:\n  name: a\nspec:\n  # why\n  first: 1 # how\n  args:\n  - a\n  # loud\n  - --debug # for now\n  - b\n  last: 2\n`;
  const removal = named('env', { remove: [{ select: {}, fieldPaths: ['spec.first', 'spec.args.[=--debug]'] }] });
  assert.fixture(inPlace(input, removal, removal, named('env')), input);
});

test('a map that the run made goes when it is empty again', () => {
  const text = inPlace(configMap({}), named('env', { labels: [{ pairs: { a: 'b' } }] }));
  assert.fixture(inPlace(text, named('env')), configMap({}));
  assert.equal(objectsIn(inPlace(edited(text, 'a: b', 'a: b\n    c: d'), named('env')))[0].metadata.labels, { c: 'd' });
  const empty = configMap({}).replace('site\n', 'site\n  annotations: {}\n');
  assert.equal(objectsIn(inPlace(empty, named('env', { namePrefix: 'p-' }), named('env'))), objectsIn(empty));
});

test('a Namespace that the run made goes with its step', () => {
  const moving = (namespace) => named('env', { namespace, createNamespace: true });
  assertFresh(configMap({}), moving('one'), moving('two'));
});

test('a reference to a resource that is not in the input, and a checksum of one, keep their text and their entry', () => {
  const workload = `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: site\nspec:\n  template:\n    spec:\n      containers:\n      - envFrom: [{configMapRef: {name: site}}, {configMapRef: {name: more}}]\n`;
  const config = (namePrefix) => named('env', { namePrefix, checksum: {}, strict: true });
  const input = [workload, configMap({ a: 'b' }), configMap({ c: 'd' }, 'more')].join('---\n');
  const [first, second, third] = inPlace(input, config('dev-')).split('---\n');
  for (const part of [first, `${first}---\n${second}`]) assert.fixture(inPlace(part, config('dev-')), part);
  const whole = [inPlace(first, config('prod-')), second, third].join('---\n');
  assert.fixture(inPlace(whole, config('prod-')), inPlace(input, config('prod-')));
});

test('a reference that said the new name from the start does not follow an undo', () => {
  const input = `${pod({ envFrom: [{ configMapRef: { name: 'dev-site' } }] })}---\n${configMap({})}`;
  assertFresh(input, named('env', { namePrefix: 'dev-' }), named('env', { namePrefix: 'prod-' }));
});

test('a step that cannot be undone needs history: false', () => {
  const drop = { drop: [{ select: { kind: 'Pod' } }] };
  const input = `${configMap({})}---\n${pod({})}`;
  assert.match(keep(drop, input).messages[0], /drop cannot be undone.*history: false/);
  assert.fixture(inPlace(input, { ...drop, history: false }), configMap({}));
});

test('a damaged history is refused', () => {
  const text = inPlace(configMap({ a: '${a}' }), filling({ a: 'one' }));
  for (const [from, to] of [
    ['path: data.a', 'path: data..a'],
    ['now: one', 'then: one'],
    ['now: one', 'now: one\n          which: [3]'],
    ['      - name: env', '      <<<<<<< HEAD\n      - name: env'],
  ]) {
    assert.match(keep(filling({ a: 'one' }), text.replace(from, to)).messages[0], /error: .*is damaged/);
  }
});

test.run();
