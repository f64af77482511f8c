// What a config changes at the end of a build must be printed as if kustomize's own replacements had changed it.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { succeeded, toStream } from '../../../dev/testing/command.js';
import { kustomizeBuild } from '../../../dev/testing/kustomize.js';
import { buildTop, config, layer, named, pod, writing } from '../../../dev/testing/layers.js';
import { COMPONENT } from '../../../dev/testing/random-kustomizations.js';
import { forSeeds } from '../../../dev/testing/random.js';

const LOCAL = 'config.kubernetes.io/local-config';
const TEXTS = [
  'plain',
  'a/b:1.0',
  'yes',
  '1.10',
  '007',
  '1e3',
  '2020-01-01',
  '12:30',
  'a: b',
  '',
  'word '.repeat(30),
  'two\nlines\n',
  'é😀',
];

function assertSame(objects, replacements, fields = {}) {
  const expected = succeeded(kustomizeBuild(layer('top', { objects, replacements, ...fields }), 'top'));
  const outcome = succeeded(
    buildTop({ ...layer('top', { objects, ...fields }), 'last.yaml': { replacements } }, ['last.yaml']),
  );
  assert.fixture(outcome.stdout, expected.stdout);
}

test('texts, new keys and new names', () => {
  forSeeds(12, (random) => {
    const objects = ['a', 'm', 'z'].map((name) => pod(name, { host: random.pick(TEXTS), item2: 'x' }));
    const to = (name, fieldPath, create = false) => ({
      select: { name },
      fieldPaths: [fieldPath],
      options: { create },
    });
    const kinds = [
      () => writing({ sourceValue: random.pick(TEXTS.filter(Boolean)) }, to(random.pick(['a', 'm']), 'spec.host')),
      () =>
        writing(
          { sourceValue: 'new' },
          to('m', random.pick(['spec.item10', 'spec.Z', 'metadata.labels.a', 'metadata.namespace']), true),
        ),
    ];
    const renaming = random.some(0, 1, () => writing({ sourceValue: 'b' }, to('z', 'metadata.name')));
    const replacements = [...random.some(1, 3, () => random.pick(kinds)()), ...renaming].flatMap(
      (each) => each.replacements,
    );
    const fields = random.pick([
      {},
      { sortOptions: { order: 'fifo' } },
      { sortOptions: { order: 'legacy', legacySortOptions: { orderFirst: ['Pod'], orderLast: [] } } },
      { buildMetadata: ['originAnnotations'] },
    ]);
    assertSame([...objects, named('Service', 'api')], replacements, fields);
  });
});

test('a resource that is marked as local config, or no longer is', () => {
  const marking = (sourceValue) =>
    writing(
      { sourceValue },
      { select: { name: 'a' }, fieldPaths: [`metadata.annotations.[${LOCAL}]`], options: { create: true } },
    ).replacements;
  assertSame([pod('a'), pod('b')], marking('true'));
  assertSame([pod('A'), pod('a'), pod('b')], marking('true'));
  assertSame([{ ...pod('a'), metadata: { name: 'a', annotations: { [LOCAL]: 'true' } } }, pod('b')], marking('false'));
});

test("the root's openapi counts as it does in a plain build", () => {
  const deployment = (...containers) => ({
    ...named('Deployment', 'web'),
    apiVersion: 'apps/v1',
    spec: { template: { spec: { containers } } },
  });
  for (const head of [{}, COMPONENT]) {
    const patches = [{ patch: toStream([deployment({ name: 'a', image: 'new' })]) }];
    const fields = {
      ...head,
      objects: [deployment({ name: 'a' }, { name: 'b' })],
      openapi: { path: 'schema.json' },
      patches,
    };
    const files = { ...layer('top', fields), 'top/schema.json': '{"definitions": {}}', 'last.yaml': config({}) };
    assert.fixture(succeeded(buildTop(files, ['last.yaml'])).stdout, succeeded(kustomizeBuild(files, 'top')).stdout);
  }
});

test.run();
