import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { krmReplace } from '../dev/testing/command.js';

test('a repeated key is an error in a functionConfig, though not in the items beside it', () => {
  const listWith = (config) => `apiVersion: config.kubernetes.io/v1
kind: ResourceList
items: [{kind: Pod, metadata: {name: web, labels: {app: a, app: b}}}]
functionConfig: {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {${config}}}
`;
  const taken = krmReplace([], { input: listWith('namePrefix: a-') });
  assert.equal([taken.exitCode, taken.stderr], [0, '']);
  assert.match(taken.stdout, 'name: a-web');
  const refused = krmReplace([], { input: listWith('namePrefix: a-, namePrefix: b-') });
  assert.is(refused.exitCode, 1);
  assert.match(refused.stderr, 'duplicate key "namePrefix"');
});

test.run();
