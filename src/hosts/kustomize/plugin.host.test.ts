import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, program, succeeded, toStream } from '../../dev/testing/command.js';
import { HEAD, kustomizeBuild, sortedObjects } from '../../dev/testing/kustomize.js';
import { randomConfig, randomResources } from '../../dev/testing/random-manifests.js';
import { forSeeds } from '../../dev/testing/random.js';

const env = { KUSTOMIZE_PLUGIN_HOME: folderWith() };
succeeded(krmReplace(['--install-plugin'], { env }));

const FUNCTION = { name: 'plugin', annotations: { 'config.kubernetes.io/function': 'exec: {path: krm-replace}' } };
const FORMS = {
  'KRM function': [FUNCTION, 'kustomize', ['build', '--enable-alpha-plugins', '--enable-exec']],
  'legacy plugin': [{ name: 'plugin' }, 'kustomize', ['build', '--enable-alpha-plugins']],
  'legacy plugin in kubectl': [{ name: 'plugin' }, 'kubectl', ['kustomize', '--enable-alpha-plugins']],
};

const RBAC = 'rbac.authorization.k8s.io';
const APP = toStream([
  { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'loader' } },
  {
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRoleBinding',
    metadata: { name: 'readers' },
    subjects: [{ kind: 'ServiceAccount', name: 'loader', namespace: 'default' }],
  },
  { apiVersion: 'node.k8s.io/v1', kind: 'RuntimeClass', metadata: { name: 'boxed' } },
  {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'picker' },
    spec: {
      serviceAccountName: 'loader',
      containers: [{ name: 'main', image: 'unset', envFrom: [{ configMapRef: { name: 'knobs' } }] }],
    },
  },
]);
const GENERATOR = { configMapGenerator: [{ name: 'knobs', literals: ['image=orchard:1'] }] };
const OVERLAY = {
  resources: ['base'],
  namePrefix: 'top-',
  namespace: 'final',
  patches: [{ patch: '{apiVersion: v1, kind: Pod, metadata: {name: picker, labels: {patched: "yes"}}}' }],
};
const toPod = (from, path) => ({
  ...from,
  targets: [{ select: { kind: 'Pod', name: 'picker' }, fieldPaths: [path], options: { create: true } }],
});
const layout = (input, base, overlay) => ({
  'base/input.yaml': input,
  'base/kustomization.yaml': { resources: ['input.yaml'], ...GENERATOR, ...base },
  'kustomization.yaml': overlay,
});

for (const [form, [metadata, command, args]] of Object.entries(FORMS)) {
  const build = (config, { input = APP, base = {}, overlay = OVERLAY, files = {} } = {}) =>
    program(command, args, {
      env,
      cwd: folderWith({
        ...layout(input, { ...base, transformers: ['plugins/config.yaml'] }, overlay),
        'base/plugins/config.yaml': { ...HEAD, metadata, ...config },
        ...files,
      }),
    });
  const find = (outcome, kind) => sortedObjects(succeeded(outcome).stdout).find((object) => object.kind === kind);

  test(`${form}: in a base under an overlay, beside a generated ConfigMap, it gives what the built-ins give`, () => {
    const config = {
      namespace: 'mid',
      namePrefix: 'p-',
      nameSuffix: '-s',
      replacements: [
        toPod({ source: { kind: 'ConfigMap', name: 'knobs', fieldPath: 'data.image' } }, 'spec.containers.0.image'),
      ],
    };
    const { stdout } = succeeded(build(config));
    assert.is(stdout, succeeded(kustomizeBuild(layout(APP, config, OVERLAY))).stdout);
    assert.match(stdout, /name: top-p-knobs-s-\w{10}\n {4}image: orchard:1/);
  });

  test(`${form}: and so for random resources and configs`, () => {
    forSeeds(15, (random) => {
      const [input, config, overlay] = [
        toStream(randomResources(random)),
        randomConfig(random),
        { resources: ['base'], nameSuffix: '-top' },
      ];
      const [ours, theirs] = [build(config, { input, overlay }), kustomizeBuild(layout(input, config, overlay))];
      assert.equal(
        [ours.exitCode === 0, sortedObjects(ours.stdout)],
        [theirs.exitCode === 0, sortedObjects(theirs.stdout)],
        ours.stderr,
      );
    });
  });

  test(`${form}: the host's history counts for the rule, and files are relative to the kustomization`, () => {
    const targets = [
      {
        select: { kind: 'Pod|ServiceAccount' },
        reject: [{ name: 'b-loader' }],
        fieldPaths: ['metadata.labels.mark'],
        options: { create: true },
      },
    ];
    const outcome = build(
      { replacements: [{ path: 'more.yaml' }] },
      {
        base: { namePrefix: 'b-', nameSuffix: '-c' },
        files: { 'base/more.yaml': `sourceValue: 1.10\ntargets: ${JSON.stringify(targets)}` },
      },
    );
    assert.equal(
      [find(outcome, 'Pod').metadata.labels.mark, find(outcome, 'ServiceAccount').metadata.labels],
      ['1.10', undefined],
    );
  });

  test(`${form}: it fixes the references that kustomize does not know`, () => {
    const outcome = build(
      { namePrefix: 'p-', replacements: [toPod({ sourceValue: 'boxed' }, 'spec.runtimeClassName')] },
      { overlay: { resources: ['base'] } },
    );
    assert.is(find(outcome, 'Pod').spec.runtimeClassName, 'p-boxed');
  });

  test(`${form}: references follow a rename by a replacement, through the overlay too`, () => {
    const renaming = { replacements: [{ sourceValue: 'carrier', targets: [{ select: { name: 'loader' } }] }] };
    for (const [steps, name] of [
      [[renaming], 'top-carrier'],
      [[{ namespace: 'mid' }, renaming], 'top-carrier'],
      [[renaming, { namespace: 'mid', namePrefix: 'p-' }], 'top-p-carrier'],
    ]) {
      const outcome = build({ steps });
      assert.equal(
        [find(outcome, 'Pod').spec.serviceAccountName, find(outcome, 'ClusterRoleBinding').subjects],
        [name, [{ kind: 'ServiceAccount', name, namespace: 'final' }]],
      );
    }
  });

  test(`${form}: a name that one resource gives up and another takes`, () => {
    const input = `${APP}---\n${toStream([{ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'live' } }])}`;
    const replacements = [
      ['live', 'old'],
      ['loader', 'live'],
    ].map(([name, sourceValue]) => ({ sourceValue, targets: [{ select: { name } }] }));
    assert.is(
      find(build({ replacements }, { input, base: { namespace: 'shop' }, overlay: { resources: ['base'] } }), 'Pod')
        .spec.serviceAccountName,
      'live',
    );
  });

  test(`${form}: a name with a comma does not crash kustomize`, () => {
    const input = toStream([
      { apiVersion: `${RBAC}/v1`, kind: 'ClusterRole', metadata: { name: 'a,b' } },
      {
        apiVersion: `${RBAC}/v1`,
        kind: 'ClusterRoleBinding',
        metadata: { name: 'c' },
        roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'a,b' },
      },
    ]);
    assert.is(
      find(build({ namePrefix: 'p-' }, { input, overlay: { resources: ['base'] } }), 'ClusterRoleBinding').roleRef.name,
      'p-a,b',
    );
  });

  test(`${form}: a copy of a name that will get a hash warns, unless kustomize will fix it`, () => {
    const copying = (path) => build({ strict: true, replacements: [toPod({ source: { kind: 'ConfigMap' } }, path)] });
    assert.match(copying('spec.containers.0.args.0').stderr, /will get a hash suffix.*disableNameSuffixHash/);
    assert.match(
      find(copying('spec.volumes.0.configMap.name'), 'Pod').spec.volumes[0].configMap.name,
      /^top-knobs-\w{10}$/,
    );
  });

  test(`${form}: a failure stops the build and is shown`, () => {
    const { exitCode, stdout, stderr } = build({
      replacements: [toPod({ sourceValue: 1.5 }, 'spec.containers.0.image')],
    });
    assert.equal([exitCode, stdout], [1, '']);
    assert.match(stderr, /replacements\.0\.targets\.0: Pod picker: spec.containers.0.image: .*quote/);
  });

  test(`${form}: propagate makes copies, which get their hashes`, () => {
    const input = toStream([
      {
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { name: 'picker', namespace: 'leaf' },
        spec: { volumes: [{ configMap: { name: 'knobs' } }] },
      },
    ]);
    const base = { configMapGenerator: [{ ...GENERATOR.configMapGenerator[0], namespace: 'root' }] };
    const outcome = build(
      { namePrefix: 'p-', propagate: { parents: { leaf: 'root' }, kinds: ['ConfigMap'] } },
      { input, base, overlay: { resources: ['base'] } },
    );
    const { name, namespace } = find(outcome, 'ConfigMap').metadata;
    assert.match(`${namespace}/${name}`, /^leaf\/p-knobs-\w{10}$/);
    assert.is(find(outcome, 'Pod').spec.volumes[0].configMap.name, name);
  });
}

test.run();
