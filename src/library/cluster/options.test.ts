import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Manifest } from '../index.js';
import { kubectl } from './index.js';

const manifest = Manifest.of([{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } }]);
const cluster = kubectl({ command: 'no-such-kubectl', context: undefined });

test('a mistaken option is refused before kubectl runs', async () => {
  const misuses = [
    [() => kubectl({ kubeConfig: 'a' }), 'no option "kubeConfig"; did you mean "kubeconfig"?'],
    [() => kubectl({ forceConflicts: 'false' }), 'must be of type boolean'],
    [() => kubectl({ context: null }), 'must be of type string'],
    [() => kubectl('prod'), 'takes an object'],
    [() => cluster.apply(manifest, { dryRun: true }), 'the options are prune, wait'],
    [() => cluster.apply(manifest, manifest), 'takes an object'],
    [() => cluster.apply(manifest, { prune: true }), 'must be of type object'],
    [() => cluster.dryRun(manifest, { prune: [] }), 'expected a Manifest'],
    [() => cluster.apply(manifest, { wait: { timeout: 5 } }), 'the options are timeoutSeconds'],
    [() => cluster.apply(manifest, { wait: { timeoutSeconds: Number.NaN } }), 'greater than 0'],
    [() => cluster.delete(manifest, { dryRun: true }), 'takes no options'],
  ];
  for (const [misuse, message] of misuses) {
    const error = await Promise.resolve()
      .then(misuse)
      .catch((thrown) => thrown);
    assert.instance(error, TypeError, String(misuse));
    assert.match(error.message, message);
  }
});

test.run();
