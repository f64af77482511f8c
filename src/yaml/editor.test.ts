import { test } from 'uvu';
import * as assert from 'uvu/assert';
import YAML from 'yaml';
import { forSeeds } from '../dev/testing/random.js';
import { randomEdit } from '../dev/testing/random-edit.js';
import { StyledYaml } from '../dev/testing/styled-yaml.js';
import { Editor } from './editor.js';
import { parse } from './parse.js';
import { NONE } from './tape.js';
import { equal, setIn } from './value.js';

function edit(text, change) {
  const tree = parse(text);
  const before = tree.value(tree.roots[0]);
  const editor = new Editor(tree);
  editor.update(tree.roots[0], before, change(before));
  return editor.toString();
}

const readIndependently = (text) => YAML.parse(text.replace(/^\ufeff/, ''), { version: '1.1', maxAliasCount: -1 });

test('after any edits to any styled document, an independent parser reads the intended value', () => {
  let compared = 0;
  forSeeds(4000, (random) => {
    const text = new StyledYaml(random).document();
    let intended;
    let original;
    const output = edit(
      text,
      (before) =>
        (intended = random.some(1, 4, () => 0).reduce((value) => randomEdit(random, value), (original = before))),
    );
    const context = `${JSON.stringify(intended)}\n${text}\n=====\n${output}`;
    assert.not.throws(() => parse(output), context);
    assert.ok(equal(parse(output).value(0), intended), context);
    if (text.includes('\r\n')) assert.not.match(output, /[^\r]\n/, context);
    if (text.startsWith('{')) {
      assert.ok(equal(JSON.parse(output.replace(/\n(?:# tail|\.\.\.)\r?\n/, '')), intended), context);
    }
    // The other parser has gaps of its own; it judges the documents that it could read before.
    if (YAML.parseDocument(text).errors.length > 0 || !equal(readIndependently(text), original)) return;
    assert.not.throws(() => readIndependently(output), context);
    assert.ok(equal(readIndependently(output), intended), context);
    compared++;
  });
  assert.ok(compared > 3500, `only ${compared} documents were compared`);
});

const EXACT = [
  ['keeps quotes, spacing and comments', "a:   'x'  # why\nb: 1.10\n", ['a'], 'y', "a:   'y'  # why\nb: 1.10\n"],
  ['quotes what YAML 1.1 would misread', 'a: x\n', ['a'], '0O17', 'a: "0O17"\n'],
  ['leaves a version unquoted', 'a: x\n', ['a'], '1.2.3', 'a: 1.2.3\n'],
  ['fills a blank', 'a: # why\nb: 1\n', ['a'], 'x', 'a: x # why\nb: 1\n'],
  [
    'follows the indentation of the document',
    'a:\n    b:\n        - 1\n',
    ['a', 'c'],
    { d: [2] },
    'a:\n    b:\n        - 1\n    c:\n        d:\n            - 2\n',
  ],
  ['writes lines as a block', 'a: x # why\nb: 1\n', ['a'], 'one\ntwo\n', 'a: | # why\n  one\n  two\nb: 1\n'],
  ['keeps a comment out of a new block', 'a: x\n    # why\n', ['a'], 'one\ntwo\n', 'a: "one\\ntwo\\n"\n    # why\n'],
  [
    'keeps the folds of a folded block',
    'a: >-\n  one two\n  three four\n',
    ['a'],
    'one two three five',
    'a: >-\n  one two\n  three five\n',
  ],
  [
    'keeps the escapes of a quoted string',
    'a: "caf\\u00e9\\n\\\n  x: 1"\n',
    ['a'],
    'café\nx: 2',
    'a: "caf\\u00e9\\n\\\n  x: 2"\n',
  ],
  [
    'keeps the blank lines of a block',
    'a: |+\n  x: 1\n  \n  y: 1\n\n',
    ['a'],
    'x: 1\n\ny: 2\n\n',
    'a: |+\n  x: 1\n  \n  y: 2\n\n',
  ],
  ['changes an anchored value in one place', 'a: &v x\nb: *v\n', ['a'], 'z', 'a: &v z\nb: x\n'],
  ['changes an alias in one place', 'a: &v {k: 1}\nb: *v\n', ['b', 'k'], 2, 'a: &v {k: 1}\nb:\n  k: 2\n'],
  ['overrides a merged key', 'a: &v {k: 1}\nb:\n  <<: *v\n', ['b', 'k'], 2, 'a: &v {k: 1}\nb:\n  <<: *v\n  k: 2\n'],
  ['keeps a key that is an alias', 'a: &v x\n*v : 1\n', ['a'], 'z', 'a: &v z\nx : 1\n'],
  ['keeps a tag of the application', 'a: !Ref x\n', ['a'], 'z', 'a: !Ref z\n'],
  ['adds to indented JSON', '{\n\t"a": 1\n}\n', ['b'], { c: 'd' }, '{\n\t"a": 1,\n\t"b": {\n\t\t"c": "d"\n\t}\n}\n'],
  ['adds to compact JSON', '{"a":[1]}', ['a', 1], 'x', '{"a":[1,"x"]}'],
  ['leaves a last block without a line break last', 'a: |\n  x', ['b'], 1, 'b: 1\na: |\n  x'],
  ['removes the item that went, not the last', 'a:\n- x # one\n- z # two\n', ['a', 0], undefined, 'a:\n- z # two\n'],
];
for (const [name, text, path, value, expected] of EXACT) {
  test(name, () =>
    assert.is(
      edit(text, (before) => setIn(before, path, value)),
      expected,
    ),
  );
}

test('the last of a long run of empty items is found', () => {
  const dashes = '-\n'.repeat(30_000);
  assert.ok(edit(`${dashes}-\n`, (before) => before.with(-1, 'x')) === `${dashes}- x\n`);
});

test('documents come and go with their separators', () => {
  const without = (text, index, added) => {
    const tree = parse(text);
    const editor = new Editor(tree);
    editor.remove(tree.roots[index]);
    if (added) editor.add(NONE, [undefined, added]);
    return editor.toString();
  };
  assert.is(without('# licence\na: 1\n---\nb: 2\n', 0), '# licence\nb: 2\n');
  assert.is(without('a: 1\n---\n# about b\nb: 2\n---\nc: 3', 1, { d: 4 }), 'a: 1\n---\nc: 3\n---\nd: 4\n');
  assert.is(without('{"a":1}\n{"b":2}\n', 1, { c: 3 }), '{"a":1}\n{"c":3}\n');
  assert.is(without('{"a":1}{"b":2}\n', 0), '{"b":2}\n');
  assert.is(without('{"a":1}{"b":2}\n', 1), '{"a":1}\n');
});

test.run();
