import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn } from '../../../dev/testing/command.js';
import { runText } from '../../../dev/testing/in-process.js';

const HEAD = 'apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\n';
const run = (text, env, values = {}, settings = {}) =>
  runText({ values, substitute: { dialect: 'clusterctl', ...settings } }, text, undefined, { env });

/** The field as it is written, the environment, and the value. A regex is what the run must say as it stops. */
const ROWS = [
  // The author's quoting decides.
  ['${V}', { V: '3' }, 3],
  ['"${V}"', { V: '3' }, '3'],
  ["'${V}'", { V: '0123' }, '0123'],
  ['!!str ${V}', { V: '3' }, '3'],
  ['|\n  ${V}', { V: `a: "b" #'` }, `a: "b" #'\n`],
  ['!!str ${V}', { V: '[a]' }, /has a tag/],
  ['a\n\n  ${V}', { V: 'b' }, /has several lines/],
  ['>-\n  a\n  ${V}', { V: 'b' }, 'a b'],
  ['>-\n  a\n  ${V}', { V: '' }, /folded over several lines/],
  ['${V:=["192.168.0.0/16"]}', {}, ['192.168.0.0/16']],
  ['\'${V:=["a"]}\'', {}, '["a"]'],
  ['${V}', { V: '1.10' }, /would be read as a number/],
  ['{"${V}": "${V}"}', { V: '1.10' }, { '1.10': '1.10' }],
  // Values are pasted unescaped.
  ['"${V}"', { V: 'a"b' }, /double-quoted/],
  ["'${V}'", { V: "a'b" }, /single-quoted/],
  ['"${V}"', { V: "a'b" }, "a'b"],
  ['${V}', { V: 'a\n' }, 'a'],
  ['${V}', { V: 'a\nb' }, /line break/],
  ['"${V}"', { V: 'a\n' }, /line break/],
  ['|\n  ${V}', { V: 'a\nb' }, /line break/],
  // The forms and dollars are Flux's, with padding, and need no variables.
  ['${ V }-${V }-${ V}', { V: 'v' }, 'v-v-v'],
  ['$$HOME ${V:=d}', {}, '$HOME d'],
  ['${V//./-}', { V: 'a.b' }, 'a-b'],
  ['${V-d}', {}, /is not a form/],
  // Variables.
  ['${lower}', { LOWER: 'a' }, 'a'],
  ['${lower}', { lower: 'a' }, /has no value/],
  ['<${V}>', { V: '' }, '<>'],
  ['${V:=}', {}, /has no value/],
  ['<${V:=}>', { V: '' }, '<>'],
  ['${V:=""}', {}, ''],
  ['${V:=${U}}', { V: 'v' }, 'v'],
  // clusterctl would make these empty.
  ...['${V/a/b}', '${V:1}', '${V#p}', '${U:=${V}}', '${V:=d}${V}'].map((field) => [field, {}, /\$\{V\} has no value/]),
  // The template must be YAML before it is filled.
  ...['[${V}]', '{a: ${V}}', '${V:={"a": 1}}', 'a\n${V}\nother: b'].map((field) => [field, {}, /is parsed before/]),
  // Comments.
  ['a # ${U}', {}, /\$\{U\}, in a comment, has no value/],
  ['a\n# ${U}', {}, /in a comment/],
  ['a # ${U:=x} $${W} ${V}', { V: 'v' }, 'a'],
  ['a # ${a.b}', {}, /is not a form/],
  ['|\n  # $${U}', {}, '# ${U}\n'],
];

for (const [field, env, expected] of ROWS) {
  test(`${JSON.stringify(field)} with ${JSON.stringify(env)}`, () => {
    const { text, messages } = run(`${HEAD}field: ${field}\n`, env);
    if (expected instanceof RegExp) {
      assert.is(text, undefined);
      return assert.match(messages.join('\n'), expected);
    }
    assert.equal(messages, []);
    assert.equal(objectsIn(text)[0].field, expected);
  });
}

test('the environment wins over the values, whose names match in any case and need no check', () => {
  const field = (env, settings) =>
    objectsIn(run(`${HEAD}field: \${A}-\${b}\n`, env, { a: 'file', B: 'file', 'c-d': 'x' }, settings).text)[0].field;
  assert.is(field({ A: 'env' }), 'env-file');
  assert.is(field({ A: 'env' }, { env: false }), 'file-file');
  assert.match(run(`${HEAD}field: \${A}\n`, {}, { a: '1', A: '2' }).messages[0], 'a and A are one variable');
});

test("Flux's mark disables nothing", () => {
  const marked = HEAD.replace('a}', 'a, labels: {kustomize.toolkit.fluxcd.io/substitute: disabled}}');
  assert.is(objectsIn(run(`${marked}field: \${V}\n`, { V: 'v' }).text)[0].field, 'v');
});

test('all unset variables fail together, those above the first document too', () => {
  const { messages } = run(`# \${A}\n---\n${HEAD}field: \${B}\n---\n${HEAD.replace('a}', 'b}')}field: \${C}\n`, {});
  assert.equal(
    messages.map((message) => /\$\{(\w)\}/.exec(message)[1]),
    ['A', 'B', 'C'],
  );
});

test('a document that is not a resource is never left unfilled', () => {
  for (const document of ['${V}', 'kind: Config\nserver: ${V}']) {
    const { text, messages } = run(`${HEAD}---\n${document}\n`, { V: 'v' });
    assert.is(text, undefined);
    assert.match(messages[0], /input:5: .*needs a kind and a name/);
  }
  const list = 'kind: List\nitems:\n- {kind: Thing, metadata: {name: "${V}"}}\n---\nkind: Config\n---\n';
  assert.is(run(list, { V: 'v' }).text, list.replace('${V}', 'v'));
});

test.run();
