// The everyday edits give one result, wherever the config runs.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  filesIn,
  filter,
  folderWith,
  krmReplace,
  program,
  succeeded,
  toStream,
  writeInto,
} from '../dev/testing/command.js';
import { HEAD, sortedObjects } from '../dev/testing/kustomize.js';
import { Manifest } from '../library/index.js';

const WEB = { app: 'web' };
const pod = {
  initContainers: [{ name: 'migrate', image: 'shop/web' }],
  containers: [{ name: 'web', image: 'redis:7' }],
};
const APP = toStream([
  {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'files' },
    data: { 'app.properties': 'db.host=x\n', first: '- name: vpn\n' },
  },
  { apiVersion: 'v1', kind: 'Service', metadata: { name: 'public' }, spec: { type: 'LoadBalancer', selector: WEB } },
  { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: 'reader' } },
  {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'web' },
    spec: { selector: { matchLabels: WEB }, template: { metadata: { labels: WEB }, spec: pod } },
  },
]);

const STEPS = [
  {
    namespace: 'pr-${n}',
    createNamespace: true,
    labels: [{ pairs: { preview: '${n}' }, includeSelectors: true }],
    commonAnnotations: { note: 'yes' },
    images: [{ registry: 'docker.io', newRegistry: 'mirror.example' }],
    replacements: [
      { sourceValue: 'a\\b', targets: [{ select: { name: 'files' }, fieldPaths: ['data.[app.properties].db.host'] }] },
      {
        source: { name: 'files', fieldPath: 'data.first', options: { format: 'yaml' } },
        targets: [{ select: {}, fieldPaths: ['$pod.spec.initContainers'], options: { mode: 'prepend' } }],
      },
    ],
  },
  { nameSuffix: '-${n}', select: { scope: 'Cluster' } },
];
const UNDOABLE = { ...HEAD, metadata: { name: 'preview' }, values: { n: 7 }, steps: STEPS };
const DROP = { drop: [{ select: { fieldSelector: 'spec.type=LoadBalancer' } }] };
const CONFIG = { ...UNDOABLE, steps: [...STEPS, DROP] };

const expected = sortedObjects(succeeded(filter(CONFIG, APP)).stdout);
const FUNCTION = { name: 'preview', annotations: { 'config.kubernetes.io/function': 'exec: {path: krm-replace}' } };

test('a plain run has made every change', () => {
  assert.equal(
    expected.map(({ kind, metadata }) => `${kind} ${metadata.name} ${metadata.labels.preview}`),
    ['ClusterRole reader-7 7', 'ConfigMap files 7', 'Deployment web 7', 'Namespace pr-7 7'],
  );
  assert.is(expected[1].data['app.properties'], 'db.host=a\\\\b\n');
  assert.equal(expected[2].spec.template.spec.initContainers, [
    { name: 'vpn' },
    { name: 'migrate', image: 'mirror.example/shop/web' },
  ]);
});

for (const list of ['resources', 'transformers']) {
  test(`-k, with the config under ${list}`, () => {
    const kustomization =
      list === 'resources'
        ? { resources: ['app.yaml', 'c.yaml'] }
        : { resources: ['app.yaml'], transformers: ['c.yaml'] };
    const cwd = folderWith({ 'app.yaml': APP, 'c.yaml': CONFIG, 'kustomization.yaml': kustomization });
    const { stdout } = succeeded(krmReplace(['-k', '.', '--strict'], { cwd }));
    assert.equal(sortedObjects(stdout), expected);
    assert.match(stdout, /^apiVersion: v1\nkind: Namespace/);
  });
}

test('a kustomize plugin', () => {
  const cwd = folderWith({
    'app.yaml': APP,
    'c.yaml': { ...CONFIG, metadata: FUNCTION },
    'kustomization.yaml': { resources: ['app.yaml'], transformers: ['c.yaml'] },
  });
  const { stdout } = succeeded(program('kustomize', ['build', '--enable-alpha-plugins', '--enable-exec'], { cwd }));
  assert.equal(sortedObjects(stdout), expected);
});

test('the library', () => {
  assert.equal(sortedObjects(Manifest.parse(APP).run(CONFIG).toString()), expected);
});

const kptfile = {
  apiVersion: 'kpt.dev/v1',
  kind: 'Kptfile',
  metadata: { name: 'app' },
  pipeline: { mutators: [{ exec: 'krm-replace', configPath: 'c.yaml' }] },
};
const IN_PLACE = {
  '--write': (cwd) => krmReplace(['c.yaml', '.', '--write'], { cwd }),
  kpt: (cwd) => program('kpt', ['fn', 'render', '--allow-exec'], { cwd }),
};

for (const [name, run] of Object.entries(IN_PLACE)) {
  const folder = (config) =>
    folderWith({ 'app.yaml': APP, 'c.yaml': config, ...(name === 'kpt' && { Kptfile: kptfile }) });
  const resourcesIn = (cwd) =>
    sortedObjects(
      Object.entries(filesIn(cwd))
        .flatMap(([file, text]) => (/^(?:c\.yaml|Kptfile)$/.test(file) ? [] : text))
        .join('---\n'),
    );

  test(`${name}: a drop needs history: false`, () => {
    const refused = run(folder(CONFIG));
    assert.is(refused.exitCode, 1);
    assert.match(refused.stderr, 'history: false');
    const cwd = folder({ ...CONFIG, history: false });
    succeeded(run(cwd));
    assert.equal(resourcesIn(cwd), expected);
  });

  test(`${name}: a second run changes nothing, another value moves the Namespace, and the empty config undoes it all`, () => {
    const cwd = folder(UNDOABLE);
    succeeded(run(cwd));
    const once = filesIn(cwd);
    succeeded(run(cwd));
    assert.equal(filesIn(cwd), once);
    writeInto(cwd, { 'c.yaml': { ...UNDOABLE, values: { n: 8 } } });
    succeeded(run(cwd));
    assert.equal(
      resourcesIn(cwd).flatMap(({ kind, metadata }) => (kind === 'Namespace' ? metadata.name : [])),
      ['pr-8'],
    );
    writeInto(cwd, { 'c.yaml': { ...UNDOABLE, steps: [] } });
    succeeded(run(cwd));
    assert.equal(resourcesIn(cwd), sortedObjects(APP));
  });
}

test.run();
