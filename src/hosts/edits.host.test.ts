import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, objectsIn, program, succeeded, toStream } from '../dev/testing/command.js';
import { runText } from '../dev/testing/in-process.js';
import { forSeeds } from '../dev/testing/random.js';

const NAMES = ['web', 'shop/web', 'host:5000/shop/web', 'web-2', 'reg.example.com/db'];

function workload(kind, name, spec) {
  const template = { metadata: { labels: { app: name } }, spec };
  const body = { Pod: spec, Deployment: { template }, CronJob: { jobTemplate: { spec: { template } } } }[kind];
  return {
    apiVersion: { Pod: 'v1', Deployment: 'apps/v1', CronJob: 'batch/v1' }[kind],
    kind,
    metadata: { name },
    spec: body,
  };
}

function byKustomize(resources, keys) {
  const cwd = folderWith({
    'app.yaml': toStream(resources),
    'kustomization.yaml': { resources: ['app.yaml'], sortOptions: { order: 'fifo' }, ...keys },
  });
  return objectsIn(succeeded(program('kustomize', ['build'], { cwd })).stdout);
}

function byUs(resources, config) {
  const { text, messages } = runText(config, toStream(resources));
  assert.ok(text, messages.join('\n'));
  return objectsIn(text);
}

test("images gives what kustomize's does", () => {
  forSeeds(25, (random) => {
    const containers = () =>
      random.some(1, 3, (index) => ({
        name: `c${index}`,
        image: random.pick(NAMES) + random.pick(['', ':1.0', ':dev', '@sha256:0a', ':dev@sha256:0b']),
      }));
    const resources = random.some(1, 4, (index) =>
      workload(random.pick(['Pod', 'Deployment', 'CronJob']), `app${index}`, {
        containers: containers(),
        initContainers: containers(),
      }),
    );
    const images = random.some(1, 3, () => ({
      name: random.pick([...NAMES, 'web:dev', 'shop/.*']),
      ...random.pick([
        { newName: random.pick(NAMES) },
        { newTag: '2.0' },
        { digest: 'sha256:0c' },
        { newName: 'other', newTag: 'v3', digest: 'sha256:0d' },
      ]),
    }));
    assert.equal(byUs(resources, { images }), byKustomize(resources, { images }), JSON.stringify(images));
  });
});

test("vars gives what kustomize's do, in the fields that kustomize fills", () => {
  forSeeds(25, (random) => {
    const text = () =>
      random.some(1, 4, () => random.pick(['$(API)', '$(NS)', '$$(API)', '$(OTHER)', 'a', ':', '-x'])).join('');
    const container = {
      name: 'c',
      command: [text()],
      args: random.some(1, 3, text),
      env: [{ name: 'A', value: text() }],
    };
    const resources = [
      { apiVersion: 'v1', kind: 'Service', metadata: { name: 'api', namespace: 'barn' } },
      workload(random.pick(['Pod', 'Deployment', 'CronJob']), 'app', { containers: [container] }),
    ];
    const objref = { apiVersion: 'v1', kind: 'Service', name: 'api' };
    const keys = {
      ...random.pick([{}, { namePrefix: 'p-' }, { namespace: 'shed', nameSuffix: '-s' }]),
      vars: [
        { name: 'API', objref },
        { name: 'NS', objref, fieldref: { fieldpath: 'metadata.namespace' } },
      ],
    };
    assert.equal(byUs(resources, keys), byKustomize(resources, keys), JSON.stringify(container));
  });
});

/** kustomize moves the items that a patch names to the front. */
function unordered(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (!Array.isArray(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unordered(item)]));
  }
  const keyOf = (item) => String(item.mountPath ?? item.containerPort ?? item.name ?? '');
  return value.map(unordered).toSorted((a, b) => keyOf(a).localeCompare(keyOf(b)));
}

test("mode: patch gives what kustomize's strategic merge does, but for the order of merged lists", () => {
  forSeeds(40, (random) => {
    const few = (choices, make) => [choices[0], ...choices.slice(1).filter(() => random.chance(0.5))].map(make);
    const container = (name) => ({
      name,
      image: random.pick(NAMES),
      args: few(['a', 'b', 'c'], String),
      env: few(['A', 'B', 'C'], (key) => ({ name: key, value: random.pick(['x', 'y']) })),
      ports: few([80, 443], (containerPort) => ({
        containerPort,
        protocol: 'TCP',
        name: random.pick(['http', 'web']),
      })),
      volumeMounts: few(['/a', '/b'], (mountPath) => ({ mountPath, name: random.pick(['v', 'w']) })),
      resources: { limits: Object.fromEntries(few(['cpu', 'memory'], (key) => [key, random.pick([1, 2])])) },
    });
    const spec = () => ({
      containers: few(['web', 'side'], container),
      tolerations: few(['a', 'b'], (key) => ({ key })),
    });
    const [resource, patch] = [workload('Deployment', 'app', spec()), spec()];
    const [first] = patch.containers;
    random.pick([
      () => (first.env[0] = { name: 'A', $patch: 'delete' }),
      () => (first.resources = null),
      () => (first.resources = { $patch: 'replace', requests: { cpu: 3 } }),
      () => first.env.push({ $patch: 'replace' }),
      () => (patch.containers[0] = { name: 'web', $patch: 'delete' }),
      () => delete first.image,
    ])();
    const ours = byUs(
      [resource],
      [{ sourceValue: patch, targets: [{ select: {}, fieldPaths: ['$pod.spec'], options: { mode: 'patch' } }] }],
    );
    const theirs = byKustomize([resource], {
      patches: [{ patch: JSON.stringify({ ...resource, spec: { template: { spec: patch } } }) }],
    });
    assert.equal(unordered(ours), unordered(theirs), JSON.stringify(patch));
  });
});

test.run();
