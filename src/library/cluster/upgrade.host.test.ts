import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { startApiServer } from '../../dev/testing/api-server.js';
import { crd, failure, liveObject, map, namespace, press, said, workload } from '../../dev/testing/cluster-objects.js';
import { succeeded } from '../../dev/testing/command.js';
import { Manifest } from '../index.js';
import { kubectl } from './index.js';

const server = await startApiServer();
const cluster = kubectl({ kubeconfig: server.kubeconfig, onWarning: () => {} });
test.after(() => server.stop());

const live = (kind, name, inside) => liveObject(server, kind, name, inside);
const of = (...objects) => Manifest.of(objects);
const changes = (outcomes) => outcomes.map(({ action, change = action, name }) => `${change} ${name}`);
const role = (name, inside) => ({
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'ClusterRole',
  metadata: { name, namespace: inside },
});
const scaler = (version) => ({
  apiVersion: `autoscaling/${version}`,
  kind: 'HorizontalPodAutoscaler',
  metadata: { name: 'scaler', namespace: 'shop' },
  spec: { maxReplicas: 3, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
});
const direct = async (args, manifest) =>
  succeeded(await server.kubectl([...args, '--filename=-'], manifest.toString()));
const setStatus = async (kind, name, status) =>
  succeeded(
    await server.kubectl([
      'patch',
      kind,
      name,
      '--subresource=status',
      '--type=merge',
      `--patch=${JSON.stringify({ status })}`,
    ]),
  );

test('an upgrade and its rollback, each as its dry run foresaw', async () => {
  const first = of(
    namespace('shop'),
    crd('shop.example'),
    { ...press('shop.example', 'shop'), note: 'first' },
    workload('Deployment', 'shop', 'web', { env: [{ name: 'OLD', value: '1' }] }),
    map('shop', 'old'),
    map('shop', 'same'),
    role('reader', 'stray'),
    scaler('v1'),
    map(undefined, 'placed'),
  );
  const second = of(
    namespace('shop'),
    crd('shop.example', ['v2', 'v1']),
    press('shop.example', 'shop', 2, 'v2'),
    workload('Deployment', 'shop', 'web', { image: 'app:2' }),
    map('shop', 'new'),
    map('shop', 'same'),
    role('reader'),
    scaler('v2'),
    map('default', 'placed'),
  );
  const state = async () => {
    const [web, cider] = [await live('deployment', 'web', 'shop'), await live('presses.shop.example', 'cider', 'shop')];
    const { stdout } = await server.kubectl(['get', 'configmaps,hpa', '--namespace=shop', '--output=name']);
    const kept = [await live('clusterrole', 'reader'), await live('configmap', 'placed')];
    return [web.spec, cider.speed, cider.note, stdout, kept.map(({ metadata }) => metadata.uid)];
  };
  assert.ok((await cluster.apply(first, { prune: undefined })).every(({ change }) => change === 'created'));
  const before = await state();

  const foreseen = await cluster.dryRun(second, { prune: first, wait: true });
  assert.equal(said(foreseen).slice(1), [
    'change Press note speed',
    'change Deployment spec.template.spec.containers.0.env spec.template.spec.containers.0.image',
    'create ConfigMap',
    'delete ConfigMap',
  ]);
  assert.equal(await state(), before);
  assert.equal(changes(await cluster.apply(second, { prune: first })), [
    'unchanged shop',
    'changed presses.shop.example',
    'changed cider',
    'changed web',
    'created new',
    'unchanged same',
    'unchanged reader',
    'unchanged scaler',
    'unchanged placed',
    'deleted old',
  ]);
  assert.equal((await state()).slice(1, 3), [2, undefined]);
  assert.equal(await cluster.dryRun(second, { prune: first }), []);

  const expected = ['changed presses.shop.example', 'changed cider', 'changed web', 'created old'];
  assert.equal(changes(await cluster.dryRun(first, { prune: second })), [...expected, 'delete new']);
  const rolledBack = await cluster.apply(first, { prune: second });
  assert.equal(changes(rolledBack.filter(({ change }) => change !== 'unchanged')), [
    'changed cider',
    ...expected.toSpliced(1, 1),
    'deleted new',
  ]);
  assert.equal(await state(), before);
});

test('pruning keeps a Namespace or CRD that is still used, and an empty release prunes all', async () => {
  const holders = [namespace('mill'), crd('mill.example')];
  const [first, second] = [of(...holders, press('mill.example', 'mill')), of(press('mill.example', 'mill'))];
  await cluster.apply(first);
  assert.equal(changes(await cluster.apply(second, { prune: first })), [
    'unchanged cider',
    'kept presses.mill.example',
    'kept mill',
  ]);
  const outcomes = await cluster.apply(of(), { prune: first });
  assert.equal(changes(outcomes), ['deleted cider', 'deleted presses.mill.example', 'deleted mill']);
  assert.is(outcomes.at(-1).terminating, true);
  assert.match((await failure(cluster.apply(first))).message, /Namespace mill: it is being deleted.*Nothing was/s);
});

test("a key that a release drops from a Secret's stringData goes", async () => {
  const secret = (stringData) =>
    of({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'keys' }, data: { a: 'MQ==' }, stringData });
  await cluster.apply(secret({ a: 'é', b: '2' }));
  assert.equal((await live('secret', 'keys')).data, { a: 'w6k=', b: 'Mg==' });
  assert.equal(said(await cluster.dryRun(secret({ a: 'é' }))), ['change Secret data.b']);
  await cluster.apply(secret({ a: 'é' }));
  assert.equal((await live('secret', 'keys')).data, { a: 'w6k=' });
});

test('a failed apply prunes nothing', async () => {
  await cluster.apply(of(map('default', 'survivor')));
  await failure(cluster.apply(of(map('default', 'Not_A_Name')), { prune: of(map('default', 'survivor')) }));
  assert.ok(await live('configmap', 'survivor'));
});

test('a Namespace that 0.1.0 marked is still ours', async () => {
  const sent = Manifest.parse(
    '{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"early","annotations":{"krm-replace/created":"true"}}}',
  );
  await direct(['apply', '--server-side', '--field-manager=krm-replace'], sent);
  assert.equal(changes(await cluster.apply(of(namespace('early')))), ['unchanged early']);
  assert.equal(changes(await cluster.delete(of(namespace('early')))), ['deleted early']);
});

test('delete finds objects whose apiVersion is no longer served', async () => {
  const old = workload('Deployment', 'default', 'aged');
  await cluster.apply(of(crd('aged.example'), press('aged.example', 'default'), old));
  await cluster.apply(of(crd('aged.example', ['v1', 'v2'], ['v1'])));
  const gone = { apiVersion: 'policy/v1beta1', kind: 'PodSecurityPolicy', metadata: { name: 'gone' } };
  const manifest = of(press('aged.example', 'default'), gone, { ...old, apiVersion: 'extensions/v1beta1' });
  assert.equal(changes(await cluster.delete(manifest)), ['deleted aged', 'deleted cider']);
  assert.equal([await live('deployment', 'aged'), await live('presses.aged.example', 'cider')], [undefined, undefined]);
});

test('what cannot be applied is refused before anything is', async () => {
  const unappliable = [
    [map('default', undefined, {}, { generateName: 'job-' }), 'only the generateName job-'],
    [{ ...map('default', 'a'), apiVersion: undefined }, 'no apiVersion'],
    [press('nowhere.example', 'default'), 'no such kind'],
    [press('refused.example', 'default', 1, 'v9'), 'does not serve v9'],
    [scaler('v2beta1'), 'not serve this kind in autoscaling/v2beta1, but in autoscaling/v2'],
    [map('default', 'b', {}, { managedFields: [{ manager: 'x' }] }), 'managedFields'],
    [map('default', 'c', {}, { uid: 'from-another-cluster' }), 'metadata.uid'],
    [namespace('default', { resourceVersion: '999999' }), 'metadata.resourceVersion'],
  ];
  const manifest = of(namespace('refused'), crd('refused.example'), ...unappliable.map(([object]) => object));
  for (const method of ['apply', 'dryRun']) {
    const { message } = await failure(cluster[method](manifest));
    for (const [, reason] of unappliable) assert.match(message, reason);
  }
  assert.is(await live('namespace', 'refused'), undefined);
});

test('of two that are one object, the later is applied', async () => {
  const manifest = of(map(undefined, 'twice', { a: '1' }), map('default', 'twice', { b: '2' }));
  assert.equal(changes(await cluster.apply(manifest)), ['created twice']);
  assert.equal((await live('configmap', 'twice')).data, { b: '2' });
  assert.equal(await cluster.dryRun(manifest), []);
});

test('dryRun shows what goes when apply takes over from a client-side apply, and no default', async () => {
  const env = ['A', 'B', 'C'].map((name) => ({ name, value: '1' }));
  const release = (data, container, spec) =>
    of(map('default', 'taken', data), workload('Deployment', 'default', 'taken', container, spec));
  await direct(['apply'], release({ a: '1', b: '2' }, { env, args: ['x'] }, { revisionHistoryLimit: 2 }));
  succeeded(await server.kubectl(['label', 'configmap', 'taken', 'other=theirs']));
  const next = release({ a: '1' }, { env: env.slice(0, 1) });
  const container = 'spec.template.spec.containers.0';
  assert.equal(said(await cluster.dryRun(next)), [
    'change ConfigMap data.b metadata.annotations',
    `change Deployment metadata.annotations spec.revisionHistoryLimit ${container}.args ${container}.env.1 ${container}.env.2`,
  ]);
  assert.equal(changes(await cluster.apply(next)), ['changed taken', 'changed taken']);
  const [{ data, metadata }, { spec }] = [await live('configmap', 'taken'), await live('deployment', 'taken')];
  assert.equal([data, metadata.labels, metadata.annotations], [{ a: '1' }, { other: 'theirs' }, undefined]);
  assert.equal([spec.revisionHistoryLimit, spec.template.spec.containers[0].env], [10, env.slice(0, 1)]);
});

test('wait ends when the workloads are ready, and only then is anything pruned', async () => {
  const previous = of(map('default', 'retired'));
  await cluster.apply(previous);
  const next = of(...['Deployment', 'StatefulSet', 'DaemonSet'].map((kind) => workload(kind, 'default', 'slow')));
  const briefly = { prune: previous, wait: { timeoutSeconds: 0.2 } };
  const { message, done } = await failure(cluster.apply(next, briefly));
  assert.match(message, /not ready after 0.2 s\nDeployment default\/slow: its controller has not seen/);
  assert.is(done.length, 3);

  // There are no controllers here, so the test plays their part.
  const rolled = { observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
  await setStatus('deployment', 'slow', { ...rolled, replicas: 2 });
  await setStatus('statefulset', 'slow', { ...rolled, readyReplicas: 0, availableReplicas: 0 });
  await setStatus('daemonset', 'slow', {
    observedGeneration: 1,
    desiredNumberScheduled: 2,
    updatedNumberScheduled: 2,
    numberAvailable: 1,
  });
  assert.match(
    (await failure(cluster.apply(next, briefly))).message,
    /old pods.*0 of 1 pods are ready.*1 of 2 pods are available/s,
  );
  assert.ok(await live('configmap', 'retired'));
  const waiting = cluster.apply(next, { prune: previous, wait: true });
  for (const kind of ['deployment', 'statefulset']) await setStatus(kind, 'slow', rolled);
  await setStatus('daemonset', 'slow', { numberAvailable: 2 });
  assert.is(changes(await waiting).at(-1), 'deleted retired');

  const updated = of(workload('Deployment', 'default', 'slow', { image: 'app:2' }));
  assert.match((await failure(cluster.apply(updated, { wait: briefly.wait }))).message, 'has not seen this version');
  await setStatus('deployment', 'slow', {
    observedGeneration: 2,
    conditions: [{ type: 'Progressing', status: 'False', reason: 'ProgressDeadlineExceeded' }],
  });
  assert.match((await failure(cluster.apply(updated, { wait: true }))).message, 'has failed: ProgressDeadlineExceeded');
});

test('a Job is ready when it has completed, and fails the wait when it has failed', async () => {
  const template = { spec: { restartPolicy: 'Never', containers: [{ name: 'main', image: 'app:1' }] } };
  const job = (name) => of({ apiVersion: 'batch/v1', kind: 'Job', metadata: { name }, spec: { template } });
  const time = '2020-01-01T00:00:00Z';
  const ended = (...types) => ({ startTime: time, conditions: types.map((type) => ({ type, status: 'True' })) });
  const both = job('good').append(job('bad'));
  assert.match((await failure(cluster.apply(both, { wait: { timeoutSeconds: 0.1 } }))).message, 'has not completed');
  await setStatus('job', 'good', { ...ended('SuccessCriteriaMet', 'Complete'), completionTime: time });
  await setStatus('job', 'bad', ended('FailureTarget', 'Failed'));
  assert.equal(changes(await cluster.apply(job('good'), { wait: true })), ['unchanged good']);
  assert.match((await failure(cluster.apply(both, { wait: true }))).message, /^Job default\/bad: it has failed\n/);
});

for (const kind of ['StatefulSet', 'ReplicaSet']) {
  test(`a ${kind} that scales down is ready when its surplus pods have gone`, async () => {
    const scaled = (replicas) => of(workload(kind, 'default', 'shrinking', {}, { replicas }));
    const running = (pods) => ({
      observedGeneration: 2,
      replicas: pods,
      readyReplicas: pods,
      availableReplicas: pods,
      ...(kind === 'StatefulSet' && { updatedReplicas: pods }),
    });
    for (const replicas of [3, 1]) await cluster.apply(scaled(replicas));
    await setStatus(kind, 'shrinking', running(3));
    const { message } = await failure(cluster.apply(scaled(1), { wait: { timeoutSeconds: 0.1 } }));
    assert.match(message, 'surplus pods are still running: 2');
    await setStatus(kind, 'shrinking', running(1));
    assert.equal(changes(await cluster.apply(scaled(1), { wait: true })), ['unchanged shrinking']);
  });
}

test('a Pod in a crash loop fails the wait at once', async () => {
  const main = { name: 'main', image: 'app:1' };
  const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default' } };
  const pod = of(account, { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'loop' }, spec: { containers: [main] } });
  await cluster.apply(pod);
  const state = { waiting: { reason: 'CrashLoopBackOff' } };
  await setStatus('pod', 'loop', {
    containerStatuses: [{ ...main, imageID: '', ready: false, restartCount: 3, state }],
  });
  const { message } = await failure(cluster.apply(pod, { wait: true }));
  assert.match(message, /^Pod default\/loop: it has failed: CrashLoopBackOff/);
});

test.run();
