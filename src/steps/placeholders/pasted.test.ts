import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn } from '../../dev/testing/command.js';
import { runText } from '../../dev/testing/in-process.js';

const run = (yaml, v, substitute = {}) =>
  runText(
    { values: { v }, substitute },
    JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: { 'values.yaml': yaml } }),
  );

test('in a YAML text, a value is pasted if it stays what it is, or is written as YAML', () => {
  for (const [yaml, v] of [
    ['k: ${v}\n', 'https://a:b@c/d?e=f#g'],
    ['k: ${v}\n', '-5'],
    ['k: ${v}\n', 'a b\n'],
    ['k: "${v}"\n', "a #b: it's"],
    ['k: |\n  ${v}\n', '*a "b"\n'],
    ['k: |-\n  ${v}\n', 'a: #b'],
    ['k: |\n  ${v}\nl: m\n', 'a\n  b'],
    ['k: ${v}\n', '[a, b]'],
    ['k: ${v}\n', '"a #b"'],
    ['k:\n  ${v}\n', 'a: b'],
    ['k: [${v}]\n', 'a, b'],
    ['k: [x, ${v}]\n', 'a, b'],
    ['k: l\n${v}\n', 'a: b\nc: d'],
    ['${v}\n', 'a: b'],
    ['{{ if .A }}\nk: ${v}\n{{ end }}\n', 'a #b'],
  ]) {
    const { text, messages } = run(yaml, v);
    assert.equal(messages, [], yaml + v);
    assert.is(objectsIn(text)[0].data['values.yaml'], yaml.replace('${v}', v));
  }
});

test('one that would be cut or break the text is refused, unless a path goes into the text', () => {
  for (const [yaml, v] of [
    ...['a #b', '#fff', '*a', '@a', '!a b', '&a b', 'a: b', 'a\nadmin: true'].map((each) => ['k: ${v}\n', each]),
    ...['a"b', 'a\\nb', '"a"'].map((each) => ['k: "${v}"\n', each]),
    ["k: '${v}'\n", "it's"],
    ['k: |\n  ${v}\n', 'a\nb'],
  ]) {
    assert.match(run(yaml, v).messages[0], 'would not stay as it is in this .yaml text', yaml + v);
    const { text } = run(yaml, v, { fieldPaths: ['data.[values.yaml].k'] });
    assert.is(objectsIn(objectsIn(text)[0].data['values.yaml'])[0].k.trimEnd(), v);
  }
});

test.run();
