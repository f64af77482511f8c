// What kubectl reads, we read alike; and what we write, it reads as we meant it.
import { isDeepStrictEqual } from 'node:util';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, program, succeeded } from '../dev/testing/command.js';
import { randomEdit } from '../dev/testing/random-edit.js';
import { forSeeds } from '../dev/testing/random.js';
import { StyledYaml } from '../dev/testing/styled-yaml.js';
import { readDocument } from '../io/parse.js';
import { Editor } from './editor.js';
import { parse } from './parse.js';
import { toPlain } from './plain.js';

const READ = ['patch', '--local', '--type=merge', '--patch={}', '--output=json'];
const objectsPrinted = (stdout) => JSON.parse(`[${stdout.replace(/^\}\n\{/gm, '},{')}]`);
const readByKubectl = (input) =>
  objectsPrinted(succeeded(program('kubectl', [...READ, '--filename=-'], { input })).stdout);

const readByUs = (text) =>
  readDocument({ text }).resources.map(({ object }) =>
    JSON.parse(JSON.stringify(toPlain(object), (_, value) => (typeof value === 'bigint' ? Number(value) : value))),
  );
const yaml = (name, body = '') => `apiVersion: v1\nkind: Thing\nmetadata: {name: ${name}}\n${body}\n`;
const json = (name, rest = '') => `{"apiVersion":"v1","kind":"Thing","metadata":{"name":"${name}"}${rest}}`;
const ANCHORS = 'p: &p {a: 1}\nq: &q {a: 2, b: 2}\nk: &k a\n';

const BODIES = [
  'd: {a: 1, a: 2, b: {x: 1}, "b": {z: 2}}',
  'metadata: {name: later}',
  ...['a: 3\n  <<: *p', '<<: *p\n  a: 3', '<<: *q\n  <<: *p', '<<: [*p, *q]', 'a: 3\n  *k: 4'].map(
    (entries) => `${ANCHORS}d:\n  ${entries}`,
  ),
  'd: [{"<<": {a: 1}}, {!!merge "<<": {a: 1}}, {!!str <<: {a: 1}}]',
  'd: !!binary aGVsbG8=\ne: !!binary |\n  w6lo\n  bG8=',
  'd: [!!int "5", !int "5", !own 12, !own true, ! 12, !<tag:yaml.org,2002:int> "5", !!bool yes, !!float 1]\ne: !own',
  'd: [0b-1, 0b+1, -0b1, -0b-1, 0o+7, -0o7, 0B-1, 0x-1, 0b_-1, 0_b1, _1, 1_, ._5, .5_0, +.5, 0x1p3, 08, 1., 0o8, 1e400]',
  'd: [0xffffffffffffffff, 0x1ffffffffffffffff, -0xffffffffffffffff, +0xffffffffffffffff, 0777777777777777777777777]',
  'd: [2001-12-14, 1:30, =, <<, ~, nULL, y, oN]',
  'd: "x"#c\ne: [x,#c\n z]#c\nf: |#c\n  x',
  'd: [-, a:, x]\ne: {a:,b: 1}',
  'd: [\n  a\nb\n]\ne: "a\nb"\nf: "\\\'"',
  'd: a\u2028 b\ne: "a\x85b"\nf: |\n  a\u2029  b\x85  c',
];

const STREAMS = [
  `${json('a')}${json('b')} ${json('c')}\n\n  ${json('d', ',"d":{"a":1,"a":"\\/\x85"}')}\n`,
  'apiVersion: apps/v1\nkind: DeploymentList\nitems:\n- metadata: {name: a}\n- {apiVersion: v1, kind: Pod, metadata: {name: b}}\n',
];

test('we read what kubectl reads', () => {
  for (const text of [BODIES.map((body, index) => yaml(`r${index}`, body)).join('---\n'), ...STREAMS]) {
    assert.equal(readByUs(text), readByKubectl(text));
  }
});

test('kubectl reads what was written to a key that is given more than once', () => {
  const bodies = [
    'a: 3\n  <<: *p',
    '<<: *p\n  a: 3',
    '<<: *q\n  <<: *p',
    'a: 3\n  a: 4',
    'a: !!binary eA==',
    'a: "x"#c',
  ];
  const input = bodies.map((body, index) => yaml(`r${index}`, `${ANCHORS}d:\n  ${body}`)).join('---\n');
  const cwd = folderWith({ 'config.yaml': '[{sourceValue: 7, targets: [{select: {}, fieldPaths: [d.a]}]}]' });
  const written = readByKubectl(succeeded(krmReplace(['config.yaml'], { cwd, input })).stdout);
  assert.equal(
    written.map(({ d }) => d.a),
    [7, 7, 7, 7, '7', '7'],
  );
});

test('kubectl reads every resource of JSON files that are printed with others', () => {
  const cwd = folderWith({
    'config.yaml': 'namePrefix: p-',
    'a.json': `${json('a')}\n${json('b')}${json('c', String.raw`,"d":"\/\\/\ud83d\ude00${'\x85'}"`)}`,
    'd.yaml': yaml('d'),
  });
  for (const [files, names] of [
    [['a.json', 'd.yaml'], 'abcd'],
    [['d.yaml', 'a.json'], 'dabc'],
  ]) {
    const read = readByKubectl(succeeded(krmReplace(['config.yaml', ...files], { cwd })).stdout);
    assert.equal(
      read.map(({ metadata }) => metadata.name),
      [...names].map((name) => `p-${name}`),
    );
    assert.is(read.find(({ d }) => d).d, '/\\/😀\x85');
  }
});

test('kubectl reads any styled manifest as we do, and after any edits as we meant', () => {
  const files = {};
  const meant = {};
  forSeeds(600, (random) => {
    const name = `r${Object.keys(files).length}`;
    const text = yaml(name, `spec:\n${new StyledYaml(random, true).nestedMap()}`);
    const tree = parse(text, 'kubectl');
    const before = tree.value(0);
    const spec = random.some(1, 4, () => 0).reduce((value) => randomEdit(random, value), before.spec);
    const editor = new Editor(tree);
    editor.update(0, before, { ...before, metadata: { name: `${name}-edited` }, spec });
    Object.assign(files, { [`${name}.yaml`]: text, [`${name}-edited.yaml`]: editor.toString() });
    Object.assign(meant, { [name]: toPlain(before.spec), [`${name}-edited`]: toPlain(spec) });
  });
  const { stdout } = program('kubectl', [...READ, '--filename=.'], { cwd: folderWith(files) });
  const read = Object.fromEntries(objectsPrinted(stdout).map(({ metadata, spec }) => [metadata.name, spec]));
  // kubectl refuses some of the styles, such as a tab in some places.
  const readable = Object.keys(read).filter((name) => !name.endsWith('-edited'));
  assert.ok(readable.length > 500, `kubectl read only ${readable.length}`);
  for (const name of readable.flatMap((each) => [each, `${each}-edited`])) {
    const texts = `${files[`${name.replace('-edited', '')}.yaml`]}=====\n${files[`${name}.yaml`]}`;
    assert.ok(
      isDeepStrictEqual(read[name], meant[name]),
      `${texts}\n${JSON.stringify(read[name])}\n${JSON.stringify(meant[name])}`,
    );
  }
});

test.run();
