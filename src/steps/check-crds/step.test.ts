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
  const { text, messages } = runText(
    { checkCrds: { baseline: 'released/*.yaml', ...step } },
    input,
    'strip',
    folderWith({ 'released/crd.yaml': before }),
  );
  const found = messages.map((message) =>
    message.replace(': CustomResourceDefinition presses.orchard.example (line 1):', ''),
  );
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

test.run();
