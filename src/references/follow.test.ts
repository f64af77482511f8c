import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn, toStream } from '../dev/testing/command.js';
import { runText } from '../dev/testing/in-process.js';
import { referenceSamples } from '../dev/testing/reference-rows.js';
import { getIn } from '../yaml/value.js';

const samples = referenceSamples();
const input = toStream(samples.flatMap(({ referent, referrer }) => [referent, referrer]));

function followedUnder(mode) {
  const objects = objectsIn(runText({ namePrefix: 'p-' }, input, mode).text);
  return samples
    .filter(({ path }, index) => getIn(objects[index * 2 + 1], path) === objects[index * 2].metadata.name)
    .map(({ title }) => title);
}

test('every row follows a rename', () => {
  assert.ok(samples.length > 1000);
  assert.equal(
    followedUnder('strip'),
    samples.map(({ title }) => title),
  );
});

test('under kustomize, only the rows that it does not know', () => {
  assert.equal(
    followedUnder('kustomize'),
    samples.filter(({ row }) => !row.knownToKustomize).map(({ title }) => title),
  );
});

test('a parameter has the kind that its policy says', () => {
  const policy = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingAdmissionPolicy',
    metadata: { name: 'rule' },
    spec: { paramKind: { apiVersion: 'orchard.example/v1', kind: 'Limit' } },
  };
  const binding = {
    ...policy,
    kind: 'ValidatingAdmissionPolicyBinding',
    spec: { policyName: 'rule', paramRef: { name: 'a' } },
  };
  const named = (apiVersion, kind) =>
    objectsIn(
      runText({ namePrefix: 'p-' }, toStream([binding, policy, { apiVersion, kind, metadata: { name: 'a' } }])).text,
    )[0].spec.paramRef.name;
  assert.equal([named('orchard.example/v1', 'Limit'), named('v1', 'ConfigMap')], ['p-a', 'a']);
});

test.run();
