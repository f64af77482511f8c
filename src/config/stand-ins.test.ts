import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  filesIn,
  filter,
  folderWith,
  krmReplace,
  objectsIn,
  succeeded,
  toStream,
  toYaml,
} from '../dev/testing/command.js';

const object = (apiVersion, kind, rest = {}, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name: 'a', ...metadata },
  ...rest,
});
const configMap = (data, name = 'config') => object('v1', 'ConfigMap', { data }, { name });
const LOCAL = { annotations: { 'config.kubernetes.io/local-config': 'true' } };
const list = (functionConfig, items) =>
  `apiVersion: config.kubernetes.io/v1\nkind: ResourceList\n${functionConfig ? toYaml({ functionConfig }) : ''}items:\n${items}`;
const asFunction = (name, input) => krmReplace(['--as', name], { input });
const run = (name, config, objects) => objectsIn(succeeded(filter(config, toStream(objects), '--as', name)).stdout);

const MARKED = `- apiVersion: v1
  kind: Secret
  metadata: {name: a, annotations: {internal.config.kubernetes.io/path: app.yaml}}
  stringData:
    password: old # kpt-set: \${password}
  list:
  - same: x # kpt-set: \${same}
`;

test('apply-setters: a result for each field, changed or not, with no secret in it', () => {
  const { stdout, stderr } = succeeded(
    asFunction('apply-setters', list(configMap({ password: 'swordfish', same: 'x' }), MARKED)),
  );
  const [{ results, items }] = objectsIn(stdout);
  assert.equal(
    results.map(({ message, file, field }) => [message, file.path, field.path]),
    [
      ['set field value to "(hidden)"', 'app.yaml', 'stringData.password'],
      ['set field value to "x"', 'app.yaml', 'list[0].same'],
    ],
  );
  assert.equal([items[0].stringData.password, stderr], ['swordfish', '']);
});

test('apply-setters: unused setters are fine, and so are none', () => {
  for (const config of [object('any/v1', 'Thing', { data: { unused: [{ a: 'b' }] } }), configMap({}), undefined]) {
    const [{ results }] = objectsIn(succeeded(asFunction('apply-setters', list(config, MARKED))).stdout);
    assert.equal(results, [{ severity: 'info', message: 'no matches for input setter(s)' }]);
  }
});

test('apply-setters: in place it changes only the values, follows no reference, and takes --set', () => {
  const app = `# top
apiVersion: v1
kind: ServiceAccount
metadata:
  name: old # kpt-set: \${a.name}
  labels:
    id: old # kpt-set: \${id}
    blank: old # kpt-set: \${blank}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {serviceAccountName: old}}
`;
  const cwd = folderWith({
    'setters.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: s}\ndata: {a.name: file, id: 0123, blank: }\n',
    'app.yaml': app,
    'kustomization.yaml': 'namePrefix: old # kpt-set: ${a.name}-\n',
  });
  succeeded(krmReplace(['--as', 'apply-setters', 'setters.yaml', '.', '--write', '--set', 'a.name=new'], { cwd }));
  const expected = app
    .replace('name: old', 'name: new')
    .replace('id: old', 'id: "0123"')
    .replace('blank: old', 'blank: ""');
  assert.is(filesIn(cwd)['app.yaml'], expected);
  assert.is(filesIn(cwd)['kustomization.yaml'], 'namePrefix: new- # kpt-set: ${a.name}-\n');
});

test('apply-setters: two resources may get one name, with a warning', () => {
  const input = ['a', 'b'].map((name) => `kind: Pod\nmetadata:\n  name: ${name} # kpt-set: \${name}\n`).join('---\n');
  const { stdout, stderr } = succeeded(filter(configMap({ name: 'c' }), input, '--as', 'apply-setters'));
  assert.is(stdout, input.replace(/name: [ab]/g, 'name: c'));
  assert.match(stderr, /^warning: .*would both become Pod c/);
});

test('without the flag, such a config is told of it', () => {
  const input = toStream([configMap({})]);
  assert.match(filter(configMap({ replicas: '3' }), input).stderr, '--as apply-setters');
  assert.match(filter(object('fn.kpt.dev/v1alpha1', 'SetLabels', { labels: {} }), input).stderr, '--as set-labels');
  assert.match(filter({ namePrefix: 'a-' }, input, '--as', 'apply-setters').stderr, 'leave out --as');
  assert.is(filter(configMap({}), input, '--as', 'apply-setter').exitCode, 2);
});

const [OLD, BOTH, UPDATED] = [{ app: 'old' }, { app: 'new', env: 'yes' }, { app: 'new' }];
const selecting = (matchLabels) => ({ matchLabels });
const pod = (labels, spread) => ({
  metadata: { labels },
  spec: {
    topologySpreadConstraints: [{ labelSelector: selecting(spread) }, { labelSelector: selecting({ other: 'x' }) }],
    affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector: selecting(OLD) }] } },
  },
});
const job = (labels, selector) => ({ selector: selecting(selector), template: pod(labels, selector) });
const peers = (own) => [{ podSelector: selecting(own) }, { podSelector: selecting({ app: 'foreign' }) }];
const policy = (own) => ({
  podSelector: selecting(own),
  ingress: [{ from: peers(own) }],
  egress: [{ to: peers(own) }],
});

/** The apiVersion and kind, and the spec before and after. */
const LABEL_ROWS = [
  ['v1', 'Service', { selector: OLD }, { selector: BOTH }],
  ['v1', 'Service', { type: 'ExternalName' }],
  ['serving.knative.dev/v1', 'Service', { template: pod(OLD, OLD) }],
  ['example.com/v1', 'Deployment', { template: pod(OLD, OLD) }],
  ['v1', 'ReplicationController', { template: pod(OLD, OLD) }, { selector: BOTH, template: pod(BOTH, UPDATED) }],
  ...['Deployment', 'ReplicaSet', 'DaemonSet', 'StatefulSet'].flatMap((kind) => [
    ['apps/v1', kind, { template: pod(OLD, OLD) }, { selector: selecting(BOTH), template: pod(BOTH, UPDATED) }],
    ['apps/v1', kind, {}, { selector: selecting(BOTH) }],
  ]),
  [
    'apps/v1',
    'StatefulSet',
    { volumeClaimTemplates: [{ spec: { selector: selecting(OLD) } }] },
    {
      selector: selecting(BOTH),
      volumeClaimTemplates: [{ metadata: { labels: BOTH }, spec: { selector: selecting(OLD) } }],
    },
  ],
  ['batch/v1', 'Job', job(OLD, OLD), job(BOTH, UPDATED)],
  ['batch/v1', 'Job', { template: {} }, { template: { metadata: { labels: BOTH } } }],
  ['policy/v1', 'PodDisruptionBudget', { selector: selecting(OLD) }, { selector: selecting(UPDATED) }],
  [
    'batch/v1',
    'CronJob',
    { jobTemplate: { spec: job(OLD, OLD) } },
    { jobTemplate: { metadata: { labels: BOTH }, spec: job(BOTH, UPDATED) } },
  ],
  ['batch/v1', 'CronJob', {}],
  ['networking.k8s.io/v1', 'NetworkPolicy', policy(OLD), policy(UPDATED)],
];

test('set-labels: each kind gets its labels where that function puts them', () => {
  const config = object('fn.kpt.dev/v1alpha1', 'SetLabels', { labels: BOTH, ignored: true });
  const objects = LABEL_ROWS.map(([apiVersion, kind, spec], index) =>
    object(apiVersion, kind, { spec }, { name: `a${index}` }),
  );
  run('set-labels', config, objects).forEach(({ metadata, spec }, index) => {
    const [, kind, before, after = before] = LABEL_ROWS[index];
    assert.equal([metadata.labels, spec], [BOTH, after], kind);
  });
});

test('set-labels: labels are sorted strings, local config is skipped, and the result counts', () => {
  const items = `- {apiVersion: v1, kind: Pod, metadata: {name: a, labels: null}} # kept\n- ${JSON.stringify(object('v1', 'Pod', {}, LOCAL))}\n`;
  const { stdout } = succeeded(asFunction('set-labels', list(configMap({ b: 1, a: 'x' }), items)));
  assert.match(stdout, items.replace('null', '{a: x, b: "1"}'));
  assert.is(objectsIn(stdout)[0].results[0].message, 'set 2 labels in total');
});

test('set-labels: a wrong config fails, and a named one with no labels warns', () => {
  const setLabels = (labels) => object('fn.kpt.dev/v1alpha1', 'SetLabels', { labels });
  for (const config of [object('v1', 'Secret'), setLabels(['a']), undefined, configMap({}, 'function-input')]) {
    assert.is(asFunction('set-labels', list(config, '  []\n')).exitCode, 1);
  }
  assert.match(succeeded(asFunction('set-labels', list(setLabels({}), '  []\n'))).stderr, 'warning');
  assert.is(succeeded(asFunction('set-labels', list(setLabels(OLD), '  []\n'))).stderr, '');
});

const inOld = { namespace: 'old' };
const subjects = (namespace) => ({
  subjects: [
    { kind: 'ServiceAccount', name: 'a', namespace },
    { kind: 'ServiceAccount', name: 'a', namespace: 'kube-system' },
  ],
});
const crd = (spec) => object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', { spec });
const WIDGETS = { group: 'example.com', names: { kind: 'Widget', plural: 'widgets' }, scope: 'Namespaced' };
const webhook = (namespace) => ({ ...WIDGETS, conversion: { webhook: { clientConfig: { service: { namespace } } } } });
const dependsOn = (namespace) => ({
  namespace,
  annotations: {
    'config.kubernetes.io/depends-on': `/namespaces/${namespace}/ServiceAccount/a,apps/namespaces/${namespace}/Deployment/a`,
  },
});

/** Each resource, and what it becomes if it changes. */
const NAMESPACE_ROWS = [
  [object('v1', 'ServiceAccount', {}, inOld), object('v1', 'ServiceAccount', {}, { namespace: 'new' })],
  [object('apps/v1', 'Deployment', {}, inOld), object('apps/v1', 'Deployment', {}, { namespace: 'new' })],
  [
    object('autoscaling/v2', 'HorizontalPodAutoscaler'),
    object('autoscaling/v2', 'HorizontalPodAutoscaler', {}, { namespace: 'new' }),
  ],
  [object('rbac.authorization.k8s.io/v1', 'ClusterRole', {}, inOld)],
  [object('templates.gatekeeper.sh/v1', 'ConstraintTemplate')],
  [
    object('example.com/v1', 'Gadget', {}, { namespace: '' }),
    object('example.com/v1', 'Gadget', {}, { namespace: 'new' }),
  ],
  [object('example.com/v1', 'Widget'), object('example.com/v1', 'Widget', {}, { namespace: 'new' })],
  [crd(webhook('old')), crd(webhook('new'))],
  [object('v1', 'ConfigMap', {}, LOCAL)],
  [object('v1', 'Namespace', {}, { name: 'old' }), object('v1', 'Namespace', {}, { name: 'new' })],
  ...[['rbac.authorization.k8s.io/v1', 'ClusterRoleBinding']].map((type) => [
    object(...type, subjects('old')),
    object(...type, subjects('new')),
  ]),
  [object('apiregistration.k8s.io/v1', 'APIService', { spec: {} })],
  [object('v1', 'Pod', {}, dependsOn('old')), object('v1', 'Pod', {}, dependsOn('new'))],
];

test('set-namespace: each of its configs moves what that function moves', () => {
  const input = NAMESPACE_ROWS.map(([before]) => before);
  const expected = NAMESPACE_ROWS.map(([before, after = before]) => after);
  const own = [
    object('fn.kpt.dev/v1alpha1', 'SetNamespace', { namespace: 'new' }),
    configMap({ name: 'new' }, 'kptfile.kpt.dev'),
  ];
  for (const config of own) assert.equal(objectsIn(succeeded(filter(config, toStream(input))).stdout), expected);
  for (const config of [...own, configMap({ namespace: 'new', other: 'x' })]) {
    assert.equal(run('set-namespace', config, input), expected);
  }
});

test('set-namespace: no name, another kind and two Namespaces fail', () => {
  const namespaces = toStream(['a', 'b'].map((name) => object('v1', 'Namespace', {}, { name })));
  for (const config of [configMap({ name: 'new' }), object('v1', 'Secret'), configMap({ namespace: 'new' })]) {
    assert.is(filter(config, namespaces, '--as', 'set-namespace').exitCode, 1);
  }
});

test.run();
