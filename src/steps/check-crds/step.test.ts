import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import YAML from 'yaml';
import { folderWith, toStream } from '../../dev/testing/command.js';
import { runText } from '../../dev/testing/in-process.js';

const version = (name, x = {}, rest = {}) => ({
  name,
  served: true,
  schema: { openAPIV3Schema: { type: 'object', properties: { x } } },
  ...rest,
});
const crd = (versions, spec = {}, name = 'presses.orchard.example') => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name },
  spec: { scope: 'Namespaced', versions, ...spec },
});

function assertFinds(before, after, step, expected) {
  const input = toStream([after]);
  const { text, messages } = runText({ checkCrds: { baseline: 'released/*.yaml', ...step } }, input, 'strip', {
    folder: folderWith({ 'released/crd.yaml': before }),
  });
  const found = messages
    .filter((message) => !message.includes(' in total: '))
    .map((message) => message.replace(': CustomResourceDefinition presses.orchard.example (line 1):', ''));
  assert.equal(
    found.map((message, index) => message.slice(0, expected[index]?.length)),
    expected,
  );
  assert.is(text, expected.some((each) => each.startsWith('error')) ? undefined : input);
}

for (const { before, after, step, found } of YAML.parse(readFileSync('testdata/crd-changes.yaml', 'utf8'))) {
  test(JSON.stringify([before, after, step]), () =>
    assertFinds(crd([version('v1', before)]), crd([version('v1', after)]), step, found),
  );
}

test('scope, and versions that go', () => {
  const before = {
    ...crd([
      version('v1'),
      version('v2'),
      version('v3', {}, { served: false }),
      version('v4', {}, { served: false }),
      version('v5'),
    ]),
    status: { storedVersions: ['v3'] },
  };
  assertFinds(before, crd([version('v1'), version('v5', {}, { served: false })], { scope: 'Cluster' }), {}, [
    'error spec.scope: scope: changed from "Namespaced" to "Cluster"',
    'error spec.versions: storedVersionRemoval in v3: changed from stored to removed',
    'error spec.versions: storedVersionRemoval in v2: changed from served to removed',
    'error spec.versions: storedVersionRemoval in v5: changed from served to not served',
  ]);
});

test('served versions are compared with each other, lower against higher, for what is new', () => {
  const [lower, higher] = [version('v2alpha1', { type: 'string' }), version('v1', { type: 'integer' })];
  const webhook = { conversion: { strategy: 'Webhook' } };
  const finding = ['error ^.x: type in v2alpha1 -> v1: changed from "string" to "integer"'];
  assertFinds(crd([higher]), crd([higher, lower], webhook), {}, finding);
  assertFinds(crd([higher]), crd([higher, lower]), { conversion: 'Ignore' }, finding);
  assertFinds(crd([higher]), crd([higher, lower], webhook), { conversion: 'Ignore' }, []);
  assertFinds(crd([higher, lower]), crd([higher, lower]), {}, []);
});

test('the baseline must be there, and what is missing from the input warns', () => {
  const one = crd([version('v1')]);
  assertFinds(crd([], {}, 'other.orchard.example'), one, {}, [
    'warning: config:1: CustomResourceDefinition other.orchard.example',
  ]);
  assertFinds(one, one, { baseline: 'absent/*.yaml' }, [
    'error: config:1: checkCrds.baseline: "absent/*.yaml" matches no file',
  ]);
  assertFinds({ kind: 'Pod' }, one, {}, [
    'error: config:1: checkCrds.baseline: "released/*.yaml" holds no CustomResourceDefinition',
  ]);
});

test('an input with no CRD is an error', () => {
  const input = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } };
  assertFinds(crd([version('v1')]), input, {}, ['error: config:1: the input holds no CustomResourceDefinition']);
});

test('a release from before apiextensions.k8s.io/v1 is read too', () => {
  const before = crd(undefined, {
    scope: undefined,
    version: 'v1',
    validation: version('v1', { type: 'string' }).schema,
  });
  assertFinds(before, crd([version('v1', { type: 'integer' })]), {}, ['error ^.x: type in v1']);
});

test('ignore accepts what every key of an entry matches, and an entry that accepts nothing warns', () => {
  const schema = (type) => ({ properties: { 'a/b': { type } }, anyOf: [{ type }] });
  const [before, after] = [
    crd([version('v1', schema('string'))]),
    crd([version('v1', schema('integer'))], { scope: 'Cluster' }),
  ];
  const [scope, field, branch] = ['error spec.scope', 'error ^.x.a/b: type', 'error ^.x.anyOf[0]: type'];
  const unused = (entry) => `warning: config:1: the entry ${entry} of ignore matches no finding`;
  for (const [ignore, expected] of [
    [[{ crd: '*.orchard.example', version: '*' }], []],
    [[{ path: '^.x.*' }], [scope]],
    [[{ path: '^.x.anyOf[0]' }, { validation: 'sc*' }], [field]],
    [[{ version: 'v{1,2}', validation: 'type' }, { path: '^.x.a/b' }], [scope]],
    [[{ crd: 'other.*', validation: 'type' }], [scope, field, branch, unused('{crd: "other.*", validation: "type"}')]],
    [
      [{ path: 'x.a*' }, { validation: 'scope' }, { version: 'v9' }],
      [field, branch, `${unused('{path: "x.a*"}')}; a path in a schema starts with "^."`, unused('{version: "v9"}')],
    ],
    [[{}], ['error: config:1: checkCrds.ignore']],
  ]) {
    assertFinds(before, after, { ignore }, expected);
  }
  assertFinds(
    crd([], {}, 'other.orchard.example'),
    after,
    { ignore: [{ crd: 'other.*', validation: 'crdRemoval' }] },
    [],
  );
});

test('breaks within a version come first, like findings are counted, and a total ends it', () => {
  const fields = (schema) => ({ properties: Object.fromEntries([...'abcde'].map((name) => [name, schema])) });
  const [text, number] = [fields({ type: 'string' }), fields({ type: 'integer' })];
  const before = [
    crd([version('v1', fields({ description: 'old' }))], {}, 'worded'),
    crd([version('v1', text)], {}, 'grown'),
    crd([version('v1', { description: 'old', ...text })], {}, 'broken'),
  ];
  const after = [
    crd([version('v1', fields({ description: 'new' }))], {}, 'worded'),
    crd([version('v1', text), version('v2', number)], {}, 'grown'),
    crd([version('v1', { description: 'new', ...number, required: ['a'] })], {}, 'broken'),
  ];
  const said = (step) =>
    runText({ checkCrds: { baseline: 'old.yaml', ...step } }, toStream(after), 'strip', {
      folder: folderWith({ 'old.yaml': toStream(before) }),
    }).messages.map((message) => message.replace(/^(\w+).*?CustomResourceDefinition (\w+) \(.*?\):/, '$1 $2'));
  assert.equal(said({}), [
    'error broken ^.x.a: type in v1: changed from "string" to "integer" (1 of 5 like it; the others are at ^.x.b, ^.x.c, ^.x.d, ^.x.e)',
    'error broken ^.x: required in v1: now requires [a], from none to [a]',
    'warning broken ^.x: description in v1: changed from "old" to "new"',
    'error grown ^.x.a: type in v1 -> v2: changed from "string" to "integer" (1 of 5 like it)',
    'warning worded ^.x.a: description in v1: changed from "old" to "new" (1 of 5 like it)',
    'info: config:1: 17 findings in total: 11 errors (6 within a version, 5 between served versions) and 6 warnings in 3 CRDs; --explain lists each',
  ]);
  assert.match(
    said({ servedVersions: false, ignore: [{ crd: 'worded' }] }).at(-1),
    '7 findings in total: 6 errors and 1 warning in 1 CRD, and 5 ignored',
  );
});

test('a new kind under the same name is a break, and a new short name is not', () => {
  const named = (names) => crd([version('v1')], { names });
  const [before, after] = [named({ kind: 'Press' }), named({ kind: 'Mill' })];
  assertFinds(before, after, {}, ['error spec.names.kind: kind: changed from "Press" to "Mill"']);
  assertFinds(before, after, { validations: [{ name: 'kind', enforcement: 'None' }] }, []);
  assertFinds(before, named({ kind: 'Press', shortNames: ['pr'] }), {}, []);
});

test.run();
