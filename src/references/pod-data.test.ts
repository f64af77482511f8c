import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toStream } from '../dev/testing/command.js';
import { podPaths } from '../kubernetes/pods.js';
import { ReferenceTable } from '../kubernetes/reference-table.js';
import { readDocument } from '../io/parse.js';
import { describeId } from '../resource/id.js';
import { Catalog } from '../select/catalog.js';
import { dataUsedByPod } from './pod-data.js';

test('each pod uses the ConfigMaps and Secrets of its namespace that it reads, and not its pull secrets', () => {
  const data = (kind, name, namespace = 'barn') => ({ apiVersion: 'v1', kind, metadata: { name, namespace } });
  const first = { containers: [{ envFrom: [{ secretRef: { name: 'a' } }] }], imagePullSecrets: [{ name: 'b' }] };
  const second = { containers: [{}], volumes: [{ configMap: { name: 'a' } }, { configMap: { name: 'outside' } }] };
  const press = {
    ...data('Press', 'p'),
    apiVersion: 'orchard.example/v1',
    spec: { roles: [{ spec: first }, { spec: second }] },
  };
  const { resources } = readDocument({
    text: toStream([
      press,
      data('ConfigMap', 'a'),
      data('Secret', 'a'),
      data('Secret', 'a', 'shed'),
      data('Secret', 'b'),
    ]),
  });
  const context = { references: new ReferenceTable([]) };
  assert.equal(
    podPaths(resources[0]).map((path) =>
      dataUsedByPod(new Catalog(resources), resources[0], path, context).map(({ id }) => describeId(id)),
    ),
    [['Secret barn/a'], ['ConfigMap barn/a']],
  );
});

test.run();
