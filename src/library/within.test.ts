import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Manifest, within } from './index.js';

const object = (apiVersion, kind, namespace) => ({ apiVersion, kind, metadata: { name: 'a', namespace } });
const has = (these, those) => Manifest.of(these).filter(within(Manifest.of(those))).resources.length > 0;
const crd = {
  ...object('apiextensions.k8s.io/v1', 'CustomResourceDefinition'),
  spec: { group: 'example.com', scope: 'Cluster', names: { kind: 'Kiln' } },
};

test('a stray namespace on a cluster-scoped kind does not count, whichever side has it or its CRD', () => {
  const role = (namespace) => object('rbac.authorization.k8s.io/v1', 'ClusterRole', namespace);
  const kiln = (namespace) => object('example.com/v1', 'Kiln', namespace);
  assert.ok(has([role('mill')], [role()]));
  assert.ok(has([role()], [role('mill')]));
  assert.ok(has([kiln('mill'), crd], [kiln('shop')]));
  assert.ok(has([kiln('mill')], [kiln(), crd]));
  assert.not(has([kiln('mill')], [kiln('shop')]));
  assert.not(has([object('v1', 'ConfigMap', 'mill')], [object('v1', 'ConfigMap')]));
});

test('a kind that moved to another group is the same kind', () => {
  assert.ok(has([object('extensions/v1beta1', 'Ingress')], [object('networking.k8s.io/v1', 'Ingress')]));
  assert.not(has([object('example.com/v1', 'Ingress')], [object('networking.k8s.io/v1', 'Ingress')]));
});

test.run();
