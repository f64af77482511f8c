import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn } from '../../../dev/testing/command.js';
import { runText } from '../../../dev/testing/in-process.js';

/** The run must fail, and say this. */
class Stop {
  constructor(readonly says) {}
}
const stop = (says) => new Stop(says);
const resource = (spec) => ({ apiVersion: 'example.com/v1', kind: 'Thing', metadata: { name: 'a' }, spec });
const run = (values, objects, settings = {}) =>
  runText(
    { values, substitute: { dialect: 'flux', ...settings } },
    objects.map((each) => JSON.stringify(each)).join('\n---\n'),
  );

function assertGives({ text, messages }, expected, pick) {
  if (!(expected instanceof Stop)) {
    assert.equal(messages, []);
    return assert.equal(pick(objectsIn(text).at(-1)), expected);
  }
  assert.is(text, undefined);
  assert.match(messages.join('\n'), expected.says);
}

/** Each row is a string, the value of V (undefined for none), and what the field becomes. */
function table(title, rows) {
  for (const [text, V, expected] of rows) {
    test(`${title}: ${JSON.stringify(text)} with ${JSON.stringify(V)}`, () =>
      assertGives(
        run({ V, W: 'w', E: '', q: '"', back: '-2' }, [resource({ field: text })]),
        expected,
        ({ spec }) => spec.field,
      ));
  }
}

table('unset', [
  ['${V}', undefined, stop('${V} has no value')],
  ['${#V}', undefined, stop('${V} has no value')],
  ['${V^^}', undefined, stop('${V} has no value')],
  ['${V/a/b}', undefined, stop('${V} has no value')],
  ['${W:=${V}}', undefined, stop('${V} has no value')],
  ['${W:=${V:=x}}', undefined, 'w'],
  ['<${V}>', '', '<>'],
  ['${v}', 'x', stop('${v} has no value')],
]);

table('dollars', [
  ['$${V} $$${V} $$(V) $$$$ $$V', 'v', '${V} $v $(V) $$ $V'],
  ['$V $(V) $ \\${V}', 'v', '$V $(V) $ \\v'],
  ['${V:=a$$b}', undefined, 'a$$b'],
  ['${V:=$${W}}', undefined, '$w'],
  ['${V#$$}', '$$a', 'a'],
  ['a${V}', '${W}$$', 'a${W}$$'],
]);

table('line feeds', [
  ['a${V}b', 'x\n', 'axb'],
  ['a${V}b', 'x\ny', stop('several lines')],
  ['a${V}b', 'x\r\n', stop('line break')],
]);

table('printed in quotes or as a block', [
  ['${V}\t', '1', '1\t'],
  ['${V} \u{1f600}', 'a: b', 'a: b \u{1f600}'],
  ['${V} \nb', '1', '1 \nb'],
  ['${V}\t', 'a"b', stop('double-quoted')],
  ['${V}\t', 'a\\nb', stop('double-quoted')],
  ['${V}\t', "it's", "it's\t"],
  ['a: ${V}\n', `'"\\ #x`, `a: '"\\ #x\n`],
  ['\n ${V}\n\n', 'a b', '\n a b\n\n'],
  ...[' ${V}', '${V} ', '${V}:', 'a: ${V}', '${V} #', '---${V}', '...${V}', '- ${V}', '? ${V}'].flatMap((text) => [
    [text, '1 #2', text.replace('${V}', '1 #2')],
    [text, "it's", stop('single-quoted')],
  ]),
  ...Array.from('`|#,[]{}&*!>\'"%@', (mark) => [`${mark}\${V}`, '1', `${mark}1`]),
  ['-${V}', '1', -1],
  ['{"a": "${V}", "b": ${V}}', '1', '{"a": "1", "b": 1}'],
  ['{"a": "${V}"}', 'a"b', stop('into JSON')],
  ['{"a": ${V}}', '["b"]', '{"a": ["b"]}'],
]);

const LONG = 'x'.repeat(75);
table('folds', [
  [`${LONG} \${V:=a b} c`, undefined, `${LONG} a b c`],
  [`${LONG}\${V/a b/c}`, 'a b', stop('broken over two lines')],
  ['${V/a b/c}', 'a b', 'c'],
  [`${LONG} \${V} c`, '', `${LONG} c`],
  ['x ${V} c', '', 'x  c'],
]);

table('plain results', [
  ...['', '~', 'null'].map((V) => ['${V}', V, null]),
  ...['true', 'True', 'TRUE'].map((V) => ['${V}', V, true]),
  ...Object.entries({ 5: 5, '-5': -5, 0.5: 0.5, '.5': 0.5, '1_000': 1000, '0x1F': 31, '0o17': 15, '0b11': 3 }).map(
    ([V, number]) => ['${V}', V, number],
  ),
  ...['1e999', '2024-01-01', '12:30', '1.2.3', 'yEs', 'a b', 'a#b', "it's", 'a"b'].map((V) => ['${V}', V, V]),
  ['${V}${V}', '1', 11],
  ['${V}', '[a, 1]', ['a', 1]],
  ['${V}', '{a: 1}', { a: 1 }],
  ['${V:=["192.168.0.0/16"]}', undefined, ['192.168.0.0/16']],
  ['${V:="3"}', undefined, '3'],
  ['${V}', "'0123'", '0123'],
  ['${q}${V}${q}', '1.10', '1.10'],
  ['a ${V}', '', 'a'],
  ['${V}', '.inf', stop('JSON does not have')],
  ...['a: b', '*a', '@a', '%a', '- a', '[a'].map((V) => ['${V}', V, stop('not valid YAML')]),
  ['${V}', '{{ a }}', stop('as a key')],
]);

table('traps of plain results', [
  ...['0123', '089', '1.10', '1234e5', 'no', 'Y', '[1.10]', '{on: 1}'].map((V) => [
    '${V}',
    V,
    stop('would be read as'),
  ]),
  ...[' a', 'a '].map((V) => ['${V}', V, stop('starts or ends with a space')]),
  ...['a #b', '#fff'].map((V) => ['${V}', V, stop('for a comment')]),
  ...['&a b', '!a b', '|'].map((V) => ['${V}', V, stop('its own syntax')]),
  ['${V}', '9007199254740993', stop('too large')],
]);

table('length, defaults and case', [
  ['${#V}', 'abc', 3],
  ['${#V}', 'é', stop('not ASCII')],
  ...[':=', ':-', '='].flatMap((operator) => [
    [`\${V${operator}d}`, undefined, 'd'],
    [`\${V${operator}d}`, '', 'd'],
    [`\${V${operator}d}`, 'v', 'v'],
  ]),
  ['${V:=d}${V:=e}', undefined, 'de'],
  ['<${V:=}>', undefined, '<>'],
  ['${V:=a${E:=b${W}}c}', undefined, 'abwc'],
  ['a${V:={b}c}', undefined, 'a{bc}'],
  ['${V:+d}', 'v', stop('taken for a default')],
  ['${V:?d}', undefined, stop('taken for a default')],
  ['${V:?d}', 'v', 'v'],
  ['${V^} ${V^^} ${V^,}', 'éßa', 'Éßa ÉßA éßa'],
  ['${V,} ${V,,} ${V,^}', 'ABC', 'aBC abc ABC'],
]);

table('substrings', [
  ['<${V:1}|${V:1:2}|${V:2:9}|${V:9}|${V:0:0}>', 'abcd', '<bcd|bc|cd||>'],
  ['${V:${back}}-${V:${back}:1}', 'abcd', 'cd-c'],
  ['${V: -2}', 'abcd', stop('must be integers')],
  ['${V:1:x}', 'abcd', stop('must be integers')],
  ['${V:${back}}', 'a', stop('before the start')],
  ['${V:1:-1}', 'abcd', stop('negative')],
  ['${V:1}', 'éa', stop('not ASCII')],
  ['${V:1:2}', 'abé', stop('not ASCII')],
  ['${V:${back}}', 'aaé', stop('not ASCII')],
  ['${V:0:2} ${V:2} ${V:${back}}', 'abécd', 'ab écd cd'],
]);

table('trimming', [
  ['${V#*/} ${V##*/} ${V%/*} ${V%%/*}', 'a/b/c', 'b/c c a/b a'],
  ['<${V#*}|${V##*}|${V%*}>', 'abc', '<bc||ab>'],
  ['${V#?} ${V#[a-c]} ${V#[^a]} ${V#x} ${V%?c}', 'abc', 'bc bc abc abc a'],
  ['${V#\\*}', '*a', 'a'],
  ['${V#${W}}', 'wa', 'a'],
  ['${V%.*}', 'é.b.c', 'é.b'],
  ['${V#?}', 'éa', stop('not ASCII')],
  ['${V%[a-c]}', 'abc', stop('pattern of a suffix')],
  ['${V#[a}', 'abc', stop('not a valid glob')],
]);

table('replacing', [
  ['${V/a/b} ${V//a/b} ${V/#a/b} ${V/%a/b}', 'aca', 'bca bcb bca acb'],
  ['${V/*/b}', 'a*', 'ab'],
  ['${V//\\//\\\\}', 'a/b', 'a\\b'],
  ['${V/$$/$$&}', 'a$', 'a$&'],
  ['${V/}/b}', 'a}', 'ab'],
  ['${V/a///b}', 'ca', 'cb'],
  ['${V//a/}', 'aca', 'c'],
  ['${V/${W}/${W^}}', 'aw', 'aW'],
  ['${V/#a/}', 'ab', stop('would do nothing')],
  ['${V/${E}/b}', 'a', stop('is empty')],
]);

table(
  'other forms',
  ['${V-d}', '${V+d}', '${V?d}', '${a.b}', '${ V }', '${}', '${{ x }}', '${V/a}', '${V', '${V:}', '${V#}', '${V|lower}']
    .concat('${V#a${W}}', '${V:${W}1}', '${V/a/b${W}}', '${V/${W}a/b}', '${#V:1}', '${V:1:}')
    .map((text) => [text, 'v', stop('is not a form')]),
);

test('keys are filled, and end up as strings', () => {
  const keyed = (V) => run({ V }, [resource({ '${V}': 'a', b$$: 'c' })]);
  assertGives(keyed('80'), { 80: 'a', b$: 'c' }, ({ spec }) => spec);
  assertGives(keyed('1.10'), stop('would be read as'));
  assertGives(keyed(''), stop('key is null'));
});

test("the author's quoting is gone, and base64 is not decoded", () => {
  const input = `{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {a: JHtWfQ==}, x: ["\${V}", !!str '\${V}']} # \${U}`;
  const ran = runText({ values: { V: '1' }, substitute: { dialect: 'flux' } }, input);
  assertGives(ran, [{ a: 'JHtWfQ==' }, [1, 1]], ({ data, x }) => [data, x]);
});

test('a schema says when an octal number or a boolean word is meant, and when a number is not', () => {
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' } };
  const spec = { hostNetwork: '${B}', volumes: [{ secret: { defaultMode: '${M}' } }] };
  const filled = { hostNetwork: false, volumes: [{ secret: { defaultMode: 420 } }] };
  assertGives(run({ B: 'no', M: '0644' }, [{ ...pod, spec }]), filled, (each) => each.spec);
  assertGives(run({ V: '0x1F' }, [{ ...pod, spec: { hostname: '${V}' } }]), stop('would be read as'));
  const { text, messages } = run({ V: '5' }, [{ ...pod, spec: { hostname: '${V}' } }]);
  assert.is(objectsIn(text)[0].spec.hostname, 5);
  assert.match(messages[0], /^warning: .*spec.hostname: as in flux, this becomes an integer/);
});

for (const key of ['labels', 'annotations']) {
  test(`a resource is skipped by its ${key}`, () => {
    const metadata = { name: 'a', [key]: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' } };
    assertGives(run({ V: 'v' }, [{ ...resource('${V}$$ ${'), metadata }]), '${V}$$ ${', ({ spec }) => spec);
  });
}

test('with no variables nothing is filled, unless the strategy is Always', () => {
  const { text, messages } = run({}, [resource('${V:=d}$$')]);
  assert.is(objectsIn(text)[0].spec, '${V:=d}$$');
  assert.match(messages[0], 'there are no variables');
  assertGives(run({}, [resource('${V:=d}$$')], { substituteStrategy: 'Always' }), 'd$', ({ spec }) => spec);
});

test('later objects win over earlier ones, the values over all, and the environment is not read', () => {
  const holder = (kind, name, data) => ({ apiVersion: 'v1', kind, metadata: { name }, data });
  const objects = [
    holder('ConfigMap', 'first', { A: '1', B: '1', C: '1', D: null }),
    holder('Secret', 'second', { B: btoa('two\n'), C: btoa('two') }),
    resource('${A}-${B}-${C}-${D}-${HOME:=none}'),
  ];
  const from = [{ name: 'first' }, { kind: 'Secret', name: 'second' }];
  const config = {
    values: { C: '3' },
    substitute: { dialect: 'flux', from: [...from, { name: 'x', optional: true }] },
  };
  const input = objects.map((each) => JSON.stringify(each)).join('\n---\n');
  assertGives(runText(config, input, undefined, { env: { HOME: '/root' } }), '1-two-3--none', ({ spec }) => spec);
  assertGives(run({}, objects, { from: [...from, { name: 'x' }] }), stop('matches no resource'));
});

test('every name must be valid, even an unused one, and a value must be text', () => {
  assertGives(run({ 'a-b': 'x', '1a': 'x' }, [resource('a')]), stop('a-b, 1a'));
  assertGives(run({ V: ['a'] }, [resource('${V}')]), stop('this is a list'));
});

test('settings that would give a third value are refused', () => {
  assertGives(run({}, [resource('a')], { unresolved: 'keep' }), stop('cannot be keep'));
  assertGives(run({}, [resource('a')], { encoding: 'base64' }), stop('cannot be base64'));
});

test.run();
