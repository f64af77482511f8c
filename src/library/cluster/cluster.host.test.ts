import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { freePorts, kubeconfigFor, startApiServer } from '../../dev/testing/api-server.js';
import { crd, failure, liveObject, map, namespace, press, said } from '../../dev/testing/cluster-objects.js';
import { folderWith, program, succeeded } from '../../dev/testing/command.js';
import { byKind, Manifest } from '../index.js';
import { kubectl } from './index.js';

const server = await startApiServer();
const cluster = kubectl({ kubeconfig: server.kubeconfig });
test.after(() => server.stop());

const live = (kind, name, inside) => liveObject(server, kind, name, inside);

test('dry run, apply and delete, with a new namespace and a new CRD given last', async () => {
  const local = map('one', 'local', {}, { annotations: { 'config.kubernetes.io/local-config': 'true' } });
  const objects = (speed) => [
    press('one.example', 'one', speed),
    map('one', 'knobs', undefined, { annotations: { 'config.kubernetes.io/path': 'a.yaml' } }),
    local,
    crd('one.example'),
    namespace('one'),
  ];
  const manifest = Manifest.of(objects(1)).run({ nameSuffix: '-s' });
  const before = manifest.toString({ keepHistory: true });
  assert.equal(said(await cluster.dryRun(manifest)), [
    'create CustomResourceDefinition',
    'create Namespace',
    'create Press',
    'create ConfigMap',
  ]);
  assert.is(await live('namespace', 'one'), undefined);
  assert.equal(said(await cluster.apply(manifest)), [
    'applied CustomResourceDefinition',
    'applied Namespace',
    'applied Press',
    'applied ConfigMap',
  ]);
  assert.equal(
    [(await live('configmap', 'knobs-s', 'one')).metadata.annotations, await live('configmap', 'local-s', 'one')],
    [undefined, undefined],
  );
  assert.equal(await cluster.dryRun(manifest), []);
  assert.equal(said(await cluster.dryRun(Manifest.of(objects(2)).run({ nameSuffix: '-s' }))), ['change Press speed']);
  assert.equal(said(await cluster.delete(manifest)), [
    'deleted ConfigMap',
    'deleted Press',
    'deleted Namespace',
    'deleted CustomResourceDefinition',
  ]);
  assert.is(manifest.toString({ keepHistory: true }), before);
});

test('a namespace that we created is deleted by another process, after later applies', async () => {
  const manifest = Manifest.of([namespace('two'), map('two', 'never-applied'), press('absent.example', 'two')]);
  for (const _ of [1, 2]) await cluster.apply(manifest.filter(byKind('Namespace')));
  assert.equal((await live('namespace', 'two')).metadata.annotations, { 'krm-replace/created': 'true' });
  const script = `import { Manifest } from 'krm-replace'; import { kubectl } from 'krm-replace/cluster'; await kubectl({ kubeconfig: process.argv[1] }).delete(Manifest.parse(process.argv[2]));`;
  succeeded(
    program(process.execPath, ['--input-type=module', '--eval', script, server.kubeconfig, manifest.toString()], {
      cwd: process.cwd(),
    }),
  );
  assert.is((await live('namespace', 'two')).status.phase, 'Terminating');
});

test('a namespace or CRD that was there before is kept, whatever the manifest claims', async () => {
  succeeded(
    await server.kubectl(
      ['create', '--filename=-'],
      Manifest.of([namespace('three'), crd('three.example')]).toString(),
    ),
  );
  const manifest = Manifest.of([
    namespace('three', { annotations: { 'krm-replace/created': 'true' } }),
    crd('three.example'),
    map('three', 'knobs'),
  ]);
  await cluster.apply(manifest);
  assert.equal(said(await cluster.delete(manifest)), [
    'deleted ConfigMap',
    'kept CustomResourceDefinition',
    'kept Namespace',
  ]);
  assert.is((await live('namespace', 'three')).status.phase, 'Active');
});

test("a resource with no namespace goes to the context's", async () => {
  const manifest = Manifest.of([map(undefined, 'homeless')]);
  await cluster.apply(manifest);
  assert.equal(await cluster.dryRun(manifest), []);
  assert.equal(await cluster.delete(manifest), [
    { action: 'deleted', apiVersion: 'v1', kind: 'ConfigMap', name: 'homeless', namespace: 'default' },
  ]);
});

test('a refused object gives an error that says what was applied, and no secret', async () => {
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'key', namespace: 'four' },
    stringData: { pin: 987654 },
  };
  const manifest = Manifest.of([namespace('four'), map('absent', 'same'), map('four', 'same'), secret]);
  const { message, done } = await failure(cluster.apply(manifest));
  assert.equal(
    done.map(({ name, namespace: inside }) => [inside, name]),
    [
      [undefined, 'four'],
      ['four', 'same'],
    ],
  );
  assert.match(message, /"absent" not found.*Already applied: Namespace four, ConfigMap four\/same\./s);
  assert.not.match(message, '987654');
  assert.match((await failure(cluster.dryRun(manifest))).message, '"absent" not found');
});

test('so do a missing kubectl and an unreachable server', async () => {
  const manifest = Manifest.of([map('default', 'a')]);
  const kubeconfig = join(folderWith({ config: kubeconfigFor((await freePorts(1))[0], 'none') }), 'config');
  assert.match(
    (await failure(kubectl({ kubeconfig, command: 'no-such-kubectl' }).apply(manifest))).message,
    /was not found.*Nothing was applied/s,
  );
  for (const method of ['apply', 'dryRun', 'delete']) {
    assert.match((await failure(kubectl({ kubeconfig })[method](manifest))).message, /unreachable.*Nothing was/s);
  }
});

test('many objects take few processes', async () => {
  const folder = folderWith({ counting: '#!/bin/sh\necho "$2" >> "$0.log"\nexec kubectl "$@"\n' });
  succeeded(program('chmod', ['+x', join(folder, 'counting')]));
  await kubectl({ kubeconfig: server.kubeconfig, command: join(folder, 'counting') }).apply(
    Manifest.of([namespace('five'), ...Array.from({ length: 30 }, (_, index) => map('five', `m${index}`))]),
  );
  assert.equal(
    program('cat', [join(folder, 'counting.log')])
      .stdout.trim()
      .split('\n')
      .toSorted(),
    ['apply', 'get'],
  );
});

test("a refreshed copy is accepted as an update, thanks to the old copy's resourceVersion", async () => {
  const config = { propagate: { parents: { leaf: 'root' }, kinds: ['Press'] } };
  await cluster.apply(
    Manifest.of([crd('six.example'), namespace('root'), namespace('leaf'), press('six.example', 'root')]).run(config),
  );
  const [source, old] = [
    await live('presses.six.example', 'cider', 'root'),
    await live('presses.six.example', 'cider', 'leaf'),
  ];
  const copy = Manifest.of([{ ...source, speed: 2 }, old]).run(config).resources[1];
  const replace = (object) =>
    server.kubectl(
      ['replace', '--raw', '/apis/six.example/v1/namespaces/leaf/presses/cider', '--filename=-'],
      JSON.stringify(object),
    );
  assert.match(
    (await replace({ ...copy, metadata: { ...copy.metadata, resourceVersion: undefined } })).stderr,
    'must be specified for an update',
  );
  assert.is(JSON.parse(succeeded(await replace(copy)).stdout).speed, 2);
});

test.run();
