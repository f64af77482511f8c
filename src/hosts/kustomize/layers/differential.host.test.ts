// kustomize's own replacements are the oracle: moved into configs under transformers, they must give the same bytes.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, program, toStream } from '../../../dev/testing/command.js';
import { config, jsonPatch, named } from '../../../dev/testing/layers.js';
import { COMPONENT } from '../../../dev/testing/random-kustomizations.js';
import { forSeeds } from '../../../dev/testing/random.js';

const TEXTS = ['north', 'v1.10', 'two words', 'a: b', 'long '.repeat(25).trim(), 'two\nlines\n', 'é😀', 'yes'];
const CONTAINER = 'spec.template.spec.containers';

function resourcesOf(random, name) {
  const local = random.chance(0.5) && { annotations: { 'config.kubernetes.io/local-config': 'true' } };
  const container = {
    name: 'main',
    image: 'shop/web:1',
    env: [{ name: 'ZONE', value: 'unset' }],
    envFrom: [{ configMapRef: { name: `${name}-env` } }],
  };
  return toStream([
    // No patch or replacement changes the data of a source.
    named('ConfigMap', name, {
      metadata: { name: `${name}-source`, ...local },
      data: { text: random.pick(TEXTS), word: random.pick(['red', 'green']), count: String(2 + random.below(5)) },
    }),
    { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name }, spec: { secretName: name, size: 0, note: '' } },
    named('Secret', name),
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name },
      spec: { replicas: 1, template: { spec: { containers: [container] } } },
    },
  ]);
}

/** `names` are those of the kustomizations whose resources it may use, and `unique` those of them that are used once. */
function replacementsFor(random, own, names, unique) {
  const from = (key, text) =>
    unique.length > 0 && random.chance(0.6)
      ? { source: { kind: 'ConfigMap', name: `${random.pick(unique)}-source`, fieldPath: `data.${key}` } }
      : { sourceValue: text };
  const to = (kind, fieldPath, options = {}, name = random.pick([...names, undefined])) => ({
    targets: [
      {
        select: { kind, name },
        reject: random.some(0, kind === 'Widget' ? 0 : 1, () => ({ name: random.pick(names) })),
        fieldPaths: [fieldPath],
        options,
      },
    ],
  });
  const create = { create: true };
  const kinds = [
    () => ({ ...from('text', random.pick(TEXTS)), ...to('Deployment', `${CONTAINER}.0.env.0.value`) }),
    () => ({ ...from('count', '7'), ...to('Deployment', 'spec.replicas') }),
    () => ({
      ...from('word', 'blue'),
      ...to('Deployment', `${CONTAINER}.[name=main].image`, { delimiter: ':', index: 1 }),
    }),
    () => ({ ...from('word', 'blue'), ...to('Deployment', 'metadata.labels.colour', create) }),
    () => ({ ...from('word', 'blue'), ...to('Widget', `metadata.annotations.${random.pick(['a', 'z'])}`, create) }),
    () => ({ ...from('word', 'blue'), ...to('Widget', 'spec.made.by', create) }),
    () => ({ ...from('word', 'blue'), ...to('ConfigMap', 'data.level', {}, `${random.pick(names)}-env`) }),
  ];
  // Unlike kustomize, we still know a name that a replacement took away: to select in its config, and to reject anywhere.
  const renaming = random.some(0, 1, () => ({
    sourceValue: own,
    ...to('Widget', 'metadata.name', { delimiter: '-', index: 9 }, '.*'),
  }));
  return [...random.some(1, 4, () => random.pick(kinds)()), ...renaming];
}

function overlayFields(random, name) {
  const env = [{ name: `BY_${name}`, value: name }];
  const shifting = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'any' },
    spec: { template: { spec: { containers: [{ name: 'main', env }] } } },
  };
  const patches = [
    { target: { kind: 'Deployment' }, patch: JSON.stringify(shifting) },
    jsonPatch({ kind: 'Deployment' }, 'replace', '/spec/replicas', 1),
    jsonPatch({ kind: 'Deployment', labelSelector: 'colour=blue' }, 'add', '/spec/paused', true),
    jsonPatch({ kind: 'Widget' }, 'add', '/metadata/annotations', { only: name }),
    jsonPatch({ kind: 'Widget', name: '.*-k1' }, 'replace', '/spec/size', 5),
  ];
  const fields = {
    namePrefix: `${name}-`,
    nameSuffix: '-s',
    namespace: random.pick(['shop', 'other']),
    labels: [{ pairs: { team: name } }],
    images: [{ name: 'shop/web', newTag: name }],
    patches: random.some(1, 2, () => random.pick(patches)),
  };
  return Object.fromEntries(Object.entries(fields).filter(([key]) => random.chance(key === 'patches' ? 0.6 : 0.25)));
}

/** The files of both builds, whose root is k0. */
function randomTree(random) {
  const [theirs, ours] = [{}, {}];
  let count = 0;
  const write = (name, fields, replacements = []) => {
    theirs[`${name}/kustomization.yaml`] = { ...fields, replacements };
    ours[`${name}/kustomization.yaml`] = { ...fields, transformers: replacements.length > 0 ? ['config.yaml'] : [] };
    ours[`${name}/config.yaml`] = config({ replacements });
  };
  const addComponent = (names, unique) => {
    const name = `k${count++}`;
    const own = random.pick([{}, { resources: ['app.yaml'] }, { configMapGenerator: [{ name, literals: ['a=1'] }] }]);
    theirs[`${name}/app.yaml`] = ours[`${name}/app.yaml`] = named('ServiceAccount', name);
    const components = random.chance(0.2) ? [addComponent(names, unique)] : [];
    write(
      name,
      { ...COMPONENT, ...own, components, ...(random.chance(0.4) && overlayFields(random, name)) },
      replacementsFor(random, name, names, unique),
    );
    return `../${name}`;
  };
  const add = (depth) => {
    const name = `k${count++}`;
    const [names, unique, resources] = [[name], [name], ['app.yaml']];
    for (const base of random.some(depth === 0 ? 1 : 0, depth < 2 ? 2 : 0, () => add(depth + 1))) {
      names.push(...base.names);
      const uses = random.chance(0.25) ? ['a', 'b'] : [];
      const components = uses.length > 0 ? [addComponent(base.names, base.unique)] : [];
      for (const use of uses) {
        write(base.name + use, { resources: [`../${base.name}`], components, nameSuffix: `-${use}` });
      }
      if (uses.length === 0) unique.push(...base.unique);
      resources.splice(random.below(2), 0, ...(uses.length > 0 ? uses : ['']).map((use) => `../${base.name}${use}`));
    }
    theirs[`${name}/app.yaml`] = ours[`${name}/app.yaml`] = resourcesOf(random, name);
    const fields = {
      resources,
      components: random.some(0, 3, () => addComponent(names, unique)),
      configMapGenerator: [{ name: `${name}-env`, literals: ['level=info'] }],
      ...overlayFields(random, name),
      ...(depth === 0 && random.chance(0.4) && { sortOptions: { order: 'fifo' } }),
    };
    write(name, fields, random.chance(0.7) ? replacementsFor(random, name, names, unique) : []);
    return { name, names, unique };
  };
  add(0);
  return { theirs, ours };
}

test("random trees come out as they do with kustomize's own replacements", () => {
  let [built, all] = [0, 0];
  forSeeds(12, (random, seed) => {
    const { theirs, ours } = randomTree(random);
    const expected = program('kustomize', ['build', 'k0'], { cwd: folderWith(theirs) });
    const outcome = krmReplace(['-k', 'k0', '--kustomize', seed % 3 === 2 ? 'kubectl' : 'kustomize'], {
      cwd: folderWith(ours),
    });
    all++;
    if (expected.exitCode !== 0) return;
    built++;
    assert.is(outcome.exitCode, 0, outcome.stderr);
    assert.fixture(outcome.stdout, expected.stdout);
  });
  assert.ok(built > all * 0.8, `only ${built} of ${all} trees build`);
});

test.run();
