import { test } from 'uvu';
import * as assert from 'uvu/assert';
import YAML from 'yaml';
import { objectsIn, toStream } from '../dev/testing/command.js';
import { runText } from '../dev/testing/in-process.js';

const RBAC = 'rbac.authorization.k8s.io/v1';
const named = (kind, name, namespace, rest = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, namespace },
  ...rest,
});
const MOVE = { namespace: 'new', namePrefix: 'p-' };

/** What `read` gives of the result with the one warning, and with its entry in each list. */
function outcomes(resources, read, config: object = MOVE) {
  const run = (more) => runText({ ...config, ...more }, toStream(resources));
  const warned = run({});
  assert.is(warned.messages.length, 1, warned.messages.join('\n'));
  const [warning] = warned.messages;
  const entry = YAML.parse(warning.slice(warning.indexOf('{select')));
  const [ignored, followed] = [run({ ignoreReferences: [entry] }), run({ followReferences: [entry] })];
  assert.equal([ignored.messages, followed.messages], [[], []]);
  assert.is(ignored.text, warned.text);
  return { warning, kept: read(objectsIn(warned.text)), followed: read(objectsIn(followed.text)) };
}

test('a subject warns if its ServiceAccount had no namespace, whether or not a step gives it one', () => {
  const subjects = [{ kind: 'ServiceAccount', name: 'bot', namespace: 'shop' }];
  const resources = [
    named('ClusterRoleBinding', 'b', undefined, { apiVersion: RBAC, subjects }),
    named('ServiceAccount', 'bot', undefined),
  ];
  for (const [config, name, namespace] of [
    [MOVE, 'p-bot', 'new'],
    [{ namespace: 'new' }, 'bot', 'new'],
    [{ namePrefix: 'p-' }, 'p-bot', 'shop'],
  ] as const) {
    const { kept, followed } = outcomes(resources, ([binding]) => binding.subjects, config);
    assert.equal([kept, followed], [subjects, [{ kind: 'ServiceAccount', name, namespace }]]);
  }
  assert.equal(runText({ namespace: 'shop' }, toStream(resources)).messages, []);
});

test('a short host warns if only one side has a namespace, and the rest of its text is not touched', () => {
  const data = { conf: 'type: db\nurl: http://db\nother: http://api\n' };
  const resources = [
    named('ConfigMap', 'c', 'shop', { data }),
    named('Service', 'db', undefined),
    named('Service', 'api', 'shop'),
  ];
  const { kept, followed } = outcomes(resources, ([map]) => map.data.conf, { namePrefix: 'p-' });
  assert.is(kept, 'type: db\nurl: http://db\nother: http://p-api\n');
  assert.is(followed, 'type: db\nurl: http://p-db\nother: http://p-api\n');
});

test('a host with a namespace that the input does not know warns if its use shows it to be one', () => {
  const app = [
    named('Service', 'db', undefined, { spec: { ports: [{ port: 5432 }] } }),
    named('StatefulSet', 'pg', undefined, { apiVersion: 'apps/v1' }),
  ];
  const withText = (text) => [named('ConfigMap', 'c', undefined, { data: { text } }), ...app];
  const { followed } = outcomes(withText('pg://u:p@db.shop:5432/db'), ([map]) => map.data.text, { namePrefix: 'p-' });
  assert.is(followed, 'pg://u:p@p-db.shop:5432/db');
  assert.is(runText({ namePrefix: 'p-' }, toStream(withText('pg-0.db.shop'))).messages.length, 2);
  const others = withText('db.ini db.shop:80 db.com:5432 https://db.dev/schema db.dev/v1');
  const { text, messages } = runText({ namePrefix: 'p-', namespace: 'dev' }, toStream(others));
  assert.equal([objectsIn(text)[0].data, messages], [others[0].data, []]);
});

test('a namespace in which the input is only a guest is not gone', () => {
  const from = [{ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'mesh' } } }];
  const policy = (namespace) =>
    named('NetworkPolicy', 'n', namespace, { apiVersion: 'networking.k8s.io/v1', spec: { ingress: [{ from }] } });
  const read = ([{ spec }]) => Object.values(spec.ingress[0].from[0].namespaceSelector.matchLabels)[0];
  const guest = named('Service', 'gateway', 'mesh');
  const { kept, followed, warning } = outcomes([policy('shop'), guest], read);
  assert.equal([kept, followed], ['mesh', 'new']);
  assert.match(warning, 'may hold more');
  for (const resources of [
    [policy('mesh'), guest],
    [policy('shop'), guest, named('Namespace', 'mesh', undefined)],
    [policy('shop'), guest, named('Pod', 'gateway', 'mesh')],
  ]) {
    const { text, messages } = runText(MOVE, toStream(resources));
    assert.equal([read(objectsIn(text)), messages], ['new', []]);
  }
});

test('a RoleBinding warns as it leaves a Role that is not in the input', () => {
  const binding = (namespace, kind = 'Role') =>
    named('RoleBinding', 'b', namespace, { apiVersion: RBAC, roleRef: { kind, name: 'reader' } });
  assert.match(outcomes([binding('kube-system')], () => undefined).warning, 'has left the namespace "kube-system"');
  const role = named('Role', 'reader', 'shop', { apiVersion: RBAC });
  for (const resources of [
    [binding(undefined)],
    [binding('new')],
    [binding('shop', 'ClusterRole')],
    [binding('shop'), role],
  ]) {
    assert.equal(runText(MOVE, toStream(resources)).messages, []);
  }
});

test('a name gets one warning, whose entry covers all its places and no other field', () => {
  const env = (value) => [
    { name: 'PEER', value },
    { name: 'URL', value: 'http://order-api' },
  ];
  const pod = (name, value) => named('Pod', name, 'shop', { spec: { containers: [{ name: 'c', env: env(value) }] } });
  const resources = [
    pod('a', 'order-api'),
    pod('b', 'order-api'),
    pod('c', 'see order-api'),
    named('Service', 'order-api', 'shop'),
  ];
  const read = (objects) =>
    objects.slice(0, 3).map(({ spec }) => spec.containers[0].env.map(({ value }) => value).join());
  const { kept, followed, warning } = outcomes(resources, read);
  assert.match(warning, /Pod new\/p-a .* and in Pod new\/p-b /);
  assert.equal(
    kept,
    ['order-api', 'order-api', 'see order-api'].map((value) => `${value},http://p-order-api`),
  );
  assert.equal(
    followed,
    ['p-order-api', 'p-order-api', 'see order-api'].map((value) => `${value},http://p-order-api`),
  );
});

test('followReferences makes every whole old name follow, and a label only if a path leads to it', () => {
  const map = named('ConfigMap', 'c', 'shop', { data: { note: 'db in shop, my-db, db.example.com, db-1a (db)' } });
  const resources = [{ ...map, metadata: { ...map.metadata, labels: { of: 'db' } } }, named('Pod', 'db', 'shop')];
  const run = (entry) => objectsIn(runText({ ...MOVE, followReferences: [entry] }, toStream(resources)).text)[0];
  const whole = run({ select: { kind: 'ConfigMap' } });
  assert.equal(
    [whole.data.note, whole.metadata.labels],
    ['p-db in new, my-db, db.example.com, db-1a (p-db)', { of: 'db' }],
  );
  assert.equal(run({ fieldPaths: ['metadata.labels.of'] }).metadata.labels, { of: 'p-db' });
});

test('a listed name that resources have left for different ones stays, with a warning', () => {
  const resources = [
    named('ConfigMap', 'c', 'shop', { data: { a: 'db' } }),
    named('Pod', 'db', 'shop'),
    named('Secret', 'db', 'shop'),
  ];
  const steps = ['Pod', 'Secret'].map((kind) => ({ namePrefix: `${kind.toLowerCase()}-`, select: { kind } }));
  const { text, messages } = runText({ steps, followReferences: [{ fieldPaths: ['data.a'] }] }, toStream(resources));
  assert.is(objectsIn(text)[0].data.a, 'db');
  assert.match(messages.join(), /may mean Pod shop\/pod-db .*, Secret shop\/secret-db/);
});

test('a source reads a listed field as it follows', () => {
  const resources = [named('ConfigMap', 'c', 'shop', { data: { a: 'to db', b: '' } }), named('Pod', 'db', 'shop')];
  const replacements = [
    {
      source: { kind: 'ConfigMap', fieldPath: 'data.a' },
      targets: [{ select: { kind: 'ConfigMap' }, fieldPaths: ['data.b'] }],
    },
  ];
  const config = { steps: [MOVE, { replacements }], followReferences: [{ fieldPaths: ['data.a'] }] };
  assert.equal(objectsIn(runText(config, toStream(resources)).text)[0].data, { a: 'to p-db', b: 'to p-db' });
});

test("a short host stays in a cluster-scoped resource, and any host in kubectl's copy of a manifest", () => {
  const annotations = { url: 'http://db', 'kubectl.kubernetes.io/last-applied-configuration': 'http://db.shop.svc' };
  const role = { apiVersion: RBAC, kind: 'ClusterRole', metadata: { name: 'r', annotations } };
  const { text } = runText(MOVE, toStream([role, named('Service', 'db', 'shop')]));
  assert.equal(objectsIn(text)[0].metadata.annotations, annotations);
});

test('the entry for a part of a Secret does not spell the name out', () => {
  const secret = named('Secret', 's', 'shop', { stringData: { conf: 'peer: order-api\nother: 1\n' } });
  const resources = [secret, named('Service', 'order-api', 'shop')];
  const { warning, followed } = outcomes(resources, ([{ stringData }]) => stringData.conf);
  assert.match(warning, 'doubtful: ["*"]');
  assert.is(followed, 'peer: p-order-api\nother: 1\n');
});

test.run();
