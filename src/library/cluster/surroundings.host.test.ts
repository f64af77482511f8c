// The client under the kubeconfigs, preferences, permissions and wrappers that it meets.
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { startApiServer } from '../../dev/testing/api-server.js';
import { failure, liveObject, map, namespace, press, workload } from '../../dev/testing/cluster-objects.js';
import { folderWith, program, succeeded } from '../../dev/testing/command.js';
import { Manifest } from '../index.js';
import { kubectl } from './index.js';

const server = await startApiServer();
const { kubeconfig } = server;
test.after(() => server.stop());

const live = (kind, name, inside) => liveObject(server, kind, name, inside);
const of = (...objects) => Manifest.of(objects);
const settings = () => JSON.parse(readFileSync(kubeconfig, 'utf8'));
const places = (outcomes) => outcomes.map(({ action, namespace: inside, name }) => `${action} ${inside}/${name}`);

function wrapper(script) {
  const command = join(folderWith({ wrapper: `#!/bin/sh\n${script}\nexec kubectl "$@"\n` }), 'wrapper');
  chmodSync(command, 0o755);
  return kubectl({ kubeconfig, command });
}

/** For Node: applies, foresees and deletes one ConfigMap with whatever connection kubectl finds. */
const ROUND_TRIP = [
  '--input-type=module',
  '--eval',
  `import { Manifest } from 'krm-replace'; import { kubectl } from 'krm-replace/cluster';
  const manifest = Manifest.of([${JSON.stringify(map(undefined, 'trip'))}]);
  for (const method of ['apply', 'dryRun', 'delete']) {
    for (const { action, namespace } of await kubectl()[method](manifest)) console.log(action, namespace);
  }`,
];

test('a kuberc changes nothing', async () => {
  const option = (command, name, value) => ({ command, options: [{ name, default: value }] });
  const defaults = [option('delete', 'interactive', 'true'), option('apply', 'dry-run', 'server')];
  const home = folderWith({
    '.kube/kuberc': { apiVersion: 'kubectl.config.k8s.io/v1beta1', kind: 'Preference', defaults },
  });
  const { stdout } = succeeded(
    program(process.execPath, ROUND_TRIP, { cwd: process.cwd(), env: { HOME: home, KUBECONFIG: kubeconfig } }),
  );
  assert.is(stdout, 'applied default\ndeleted default\n');
  assert.is(await live('configmap', 'trip'), undefined);
});

test("in a pod, the default namespace is the pod's", async () => {
  await kubectl({ kubeconfig }).apply(of(namespace('runner')));
  const { clusters, users } = settings();
  const { server: url, 'certificate-authority': authority } = clusters[0].cluster;
  const account = folderWith({ token: users[0].user.token, namespace: 'runner', 'ca.crt': readFileSync(authority) });
  // kubectl looks for the pod's files at a fixed path, which a private mount namespace provides.
  const enter = `mount -t tmpfs none /var/run/ && mkdir -p /var/run/secrets/kubernetes.io &&
    cp -r "$0" /var/run/secrets/kubernetes.io/serviceaccount && unset KUBECONFIG && exec "$@"`;
  // KUBERNETES_MASTER is where kubectl turns if it does not take itself to be in a pod.
  const env = {
    KUBERNETES_SERVICE_HOST: '127.0.0.1',
    KUBERNETES_SERVICE_PORT: new URL(url).port,
    KUBERNETES_MASTER: url.replace('https', 'http'),
  };
  const { stdout } = succeeded(
    program('unshare', ['-rm', 'sh', '-c', enter, account, process.execPath, ...ROUND_TRIP], {
      cwd: process.cwd(),
      env,
    }),
  );
  assert.is(stdout, 'applied runner\ndeleted runner\n');
  assert.is(await live('configmap', 'trip', 'runner'), undefined);
});

test("the option namespace goes before the context's, and a resource's own before both", async () => {
  await kubectl({ kubeconfig }).apply(of(namespace('chosen'), namespace('context')));
  const config = settings();
  config.contexts[0].context.namespace = 'context';
  const file = join(folderWith({ config }), 'config');
  const manifest = of(map(undefined, 'a'), map('default', 'b'));
  assert.equal(places(await kubectl({ kubeconfig: file }).apply(manifest)), ['applied context/a', 'applied default/b']);
  const chosen = kubectl({ kubeconfig: file, namespace: 'chosen' });
  assert.equal(places(await chosen.dryRun(manifest)), ['create chosen/a']);
  await chosen.apply(manifest);
  assert.equal(places(await chosen.delete(manifest)), ['deleted default/b', 'deleted chosen/a']);
  assert.ok(await live('configmap', 'a', 'context'));
  assert.match((await failure(kubectl({ kubeconfig, namespace: '' }).apply(manifest))).message, 'must not be empty');
});

test('rights in one namespace are enough, and a refused delete says which ones went', async () => {
  await kubectl({ kubeconfig }).apply(of(namespace('team')));
  for (const command of [
    'create role dev --verb=get,create,patch --resource=configmaps',
    'create role remover --verb=delete --resource=configmaps --resource-name=a',
    'create rolebinding dev --role=dev --user=dev',
    'create rolebinding remover --role=remover --user=dev',
  ]) {
    succeeded(await server.kubectl([...command.split(' '), '--namespace=team']));
  }
  const config = settings();
  config.users[0].user.as = 'dev';
  const cluster = kubectl({ kubeconfig: join(folderWith({ config }), 'config'), namespace: 'team' });
  const manifest = of(map(undefined, 'a'), map(undefined, 'b'));
  await cluster.apply(manifest);
  assert.equal(await cluster.dryRun(manifest), []);
  const { message, done } = await failure(cluster.apply(of(map(undefined, 'c')), { prune: manifest }));
  assert.equal(places(done), ['applied team/c', 'deleted team/a']);
  assert.match(message, /forbidden.*Already applied: ConfigMap team\/c\.\nAlready deleted: ConfigMap team\/a\./s);
});

test("kubectl's exit code is not taken for the server's answer", async () => {
  const manifest = of(map('default', 'stays'));
  const idle = wrapper('case $2 in apply|delete) exit 0;; esac');
  assert.match((await failure(idle.apply(manifest))).message, 'did not answer');
  await kubectl({ kubeconfig }).apply(manifest);
  assert.match((await failure(idle.delete(manifest))).message, /left ConfigMap default\/stays in place\nNothing was/);
  assert.match(
    (await failure(wrapper('echo Please log in; exit 0').delete(of(press('a.example', 'default'))))).message,
    'did not list',
  );
  const cutOff = wrapper('[ -e "$0.down" ] && exit 1; [ $2 = apply ] && touch "$0.down" && exit 1');
  assert.match((await failure(cutOff.apply(manifest))).message, 'no word of the result: ConfigMap default/stays');
});

test('a broken aggregated API stops only what is of its group', async () => {
  const service = { namespace: 'default', name: 'absent' };
  const spec = { group: 'broken.example', version: 'v1', groupPriorityMinimum: 1, versionPriority: 1, service };
  const api = of({
    apiVersion: 'apiregistration.k8s.io/v1',
    kind: 'APIService',
    metadata: { name: 'v1.broken.example' },
    spec,
  });
  const cluster = kubectl({ kubeconfig });
  await cluster.apply(api);
  succeeded(await server.kubectl(['wait', '--for=condition=Available=False', 'apiservice/v1.broken.example']));
  assert.match((await failure(cluster.delete(of(press('broken.example', 'default'))))).message, 'broken.example/v1');
  assert.is((await cluster.delete(api)).length, 1);
});

test('an object that a finalizer holds is said to be terminating', async () => {
  const warnings = [];
  const cluster = kubectl({ kubeconfig, onWarning: (message) => warnings.push(message) });
  const manifest = of(map('default', 'held', {}, { finalizers: ['example.com/hold'] }));
  await cluster.apply(manifest);
  assert.is((await cluster.delete(manifest))[0].terminating, true);
  assert.is((await cluster.apply(manifest))[0].terminating, true);
  assert.match(warnings.join(), 'being deleted');
});

test('warnings are passed on, without secrets', async () => {
  const warnings = [];
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' }, stringData: { a: 'SWORDFISH' } };
  const noisy = workload('Deployment', 'guarded', 'noisy', {
    securityContext: { capabilities: { add: ['SWORDFISH'] } },
  });
  const guarded = namespace('guarded', { labels: { 'pod-security.kubernetes.io/warn': 'baseline' } });
  await kubectl({ kubeconfig, onWarning: (message) => warnings.push(message) }).apply(of(guarded, secret, noisy));
  assert.is(warnings.length, 1);
  assert.match(warnings[0], /^would violate PodSecurity.*must not include "\(hidden\)"/);
});

test.run();
