import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { COMMAND, folderWith, objectsIn, program, succeeded, toStream } from '../dev/testing/command.js';
import { HEAD, kustomizeBuild } from '../dev/testing/kustomize.js';

const inBarn = (apiVersion, kind, name, body) => ({ apiVersion, kind, metadata: { name, namespace: 'barn' }, ...body });
const APP = toStream([
  inBarn('v1', 'Service', 'web'),
  inBarn('external-secrets.io/v1', 'ExternalSecret', 'key'),
  inBarn('v1', 'Pod', 'picker', { spec: { subdomain: 'web', imagePullSecrets: [{ name: 'key' }] } }),
  inBarn('orchard.example/v1', 'Press', 'press', {
    spec: { to: { kind: 'Service', name: 'web' }, serviceName: 'web', host: 'web.barn.svc', targetNamespace: 'barn' },
  }),
]);

function specsUnderKustomize(theirs, ours) {
  const metadata = { name: 'plugin', annotations: { 'config.kubernetes.io/function': 'exec: {path: krm-replace}' } };
  const files = {
    'input.yaml': APP,
    'config.yaml': { ...HEAD, metadata, ...ours },
    'kustomization.yaml': { resources: ['input.yaml'], transformers: ['config.yaml'], ...theirs },
  };
  const objects = objectsIn(succeeded(kustomizeBuild(files, '--enable-alpha-plugins', '--enable-exec')).stdout);
  return ['Pod', 'Press'].map((kind) => objects.find((object) => object.kind === kind).spec);
}

test('as a plugin, the general rules follow our renames', () => {
  assert.equal(specsUnderKustomize({}, { namePrefix: 'p-', namespace: 'shop' }), [
    { subdomain: 'p-web', imagePullSecrets: [{ name: 'p-key' }] },
    { to: { kind: 'Service', name: 'p-web' }, serviceName: 'p-web', host: 'p-web.shop.svc', targetNamespace: 'shop' },
  ]);
});

test("as a plugin, only known fields follow kustomize's renames", () => {
  assert.equal(specsUnderKustomize({ namePrefix: 'k-', namespace: 'shop' }, {}), [
    { subdomain: 'k-web', imagePullSecrets: [{ name: 'key' }] },
    { to: { kind: 'Service', name: 'web' }, serviceName: 'web', host: 'web.barn.svc', targetNamespace: 'barn' },
  ]);
});

test('under helm -n, a subject in the release namespace is ambiguous until the config gives that namespace', () => {
  const home = folderWith();
  const env = { HELM_DATA_HOME: home, HELM_CACHE_HOME: home, HELM_CONFIG_HOME: home };
  succeeded(program('helm', ['plugin', 'install', dirname(COMMAND)], { env }));
  const template = (config) =>
    program(
      'helm',
      [
        'template',
        'app',
        'chart',
        '-n',
        'shop',
        '--post-renderer',
        'krm-replace',
        '--post-renderer-args',
        'config.yaml',
      ],
      {
        env,
        cwd: folderWith({
          'config.yaml': { strict: true, namePrefix: 'p-', ...config },
          'chart/Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0' },
          'chart/templates/account.yaml': 'apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: app}\n',
          'chart/templates/binding.yaml':
            'apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nmetadata: {name: all}\nsubjects: [{kind: ServiceAccount, name: app, namespace: {{ .Release.Namespace }} }]\n',
        }),
      },
    );
  assert.is(template({}).exitCode, 1);
  assert.equal(objectsIn(succeeded(template({ namespace: 'shop' })).stdout)[1].subjects, [
    { kind: 'ServiceAccount', name: 'p-app', namespace: 'shop' },
  ]);
});

test('under kpt, depends-on follows each new prefix and namespace', () => {
  const dependent = inBarn('v1', 'ConfigMap', 'b');
  dependent.metadata.annotations = { 'config.kubernetes.io/depends-on': '/namespaces/barn/ConfigMap/a' };
  let text = toStream([inBarn('v1', 'ConfigMap', 'a'), dependent]);
  for (const [namePrefix, namespace] of [
    ['p-', 'prod'],
    ['q-', 'test'],
  ]) {
    const cwd = folderWith({
      'app.yaml': text,
      'env.yaml': { ...HEAD, metadata: { name: 'env' }, namePrefix, namespace },
      Kptfile: {
        apiVersion: 'kpt.dev/v1',
        kind: 'Kptfile',
        metadata: { name: 'shop' },
        pipeline: { mutators: [{ exec: 'krm-replace', configPath: 'env.yaml' }] },
      },
    });
    succeeded(program('kpt', ['fn', 'render', '--allow-exec'], { cwd }));
    text = readFileSync(`${cwd}/app.yaml`, 'utf8');
    assert.is(
      objectsIn(text)[1].metadata.annotations['config.kubernetes.io/depends-on'],
      `/namespaces/${namespace}/ConfigMap/${namePrefix}a`,
    );
  }
});

test.run();
