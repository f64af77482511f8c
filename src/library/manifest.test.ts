import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filter, folderWith, objectsIn, toStream } from '../dev/testing/command.js';
import { randomConfig, randomResources } from '../dev/testing/random-manifests.js';
import { forSeeds } from '../dev/testing/random.js';
import {
  all,
  any,
  byAnnotation,
  byKind,
  byLabel,
  byName,
  crds,
  KrmReplaceError,
  Manifest,
  matching,
  not,
  within,
} from './index.js';

const TEXT = `# head
apiVersion: v1
kind: Secret
metadata: {name: key, labels: {tier: db}}
mode: 0644 # octal
big: 9007199254740993
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: app
  annotations: {note: x}
imagePullSecrets: [{name: key}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: presses.orchard.example}
`;
const manifest = Manifest.parse(TEXT);
const names = ({ resources }) => resources.map(({ metadata }) => metadata.name.split('.')[0]).join(' ');

test('predicates', () => {
  const expected = [
    [byKind('Secret'), 'key'],
    [byName('app'), 'app'],
    [byLabel('tier'), 'key'],
    [byLabel('tier', 'web'), ''],
    [byAnnotation('note', 'x'), 'app'],
    [crds, 'presses'],
    [all(), 'key app presses'],
    [any(), ''],
    [all(not(crds), any(byName('key'), crds)), 'key'],
    [within(manifest.filter(byName('app'))), 'app'],
    [matching({ group: '^$', name: 'k.*' }), 'key'],
  ];
  assert.equal(
    expected.map(([predicate]) => names(manifest.filter(predicate))),
    expected.map(([, kept]) => kept),
  );
});

test('history carries across runs, filters and transforms, and stays out of the output', () => {
  const result = manifest
    .run({ namePrefix: 'a-' })
    .transform((object) => (object.extra = 1))
    .filter(not(crds))
    .run({ steps: [{ nameSuffix: '-s', reject: [{ name: 'app' }] }] });
  assert.is(names(result), 'a-key-s a-app');
  assert.is(names(result.filter(not(matching({ name: 'key' })))), 'a-app');
  assert.equal(result.resources[1].imagePullSecrets, [{ name: 'a-key-s' }]);
  assert.not.match(result.toString() + JSON.stringify(result.resources[1]), 'history');
  assert.is(
    names(Manifest.parse(result.toString({ keepHistory: true })).filter(matching({ name: 'a-key' }))),
    'a-key-s',
  );
});

test('toString keeps untouched bytes, and drafts see values as Kubernetes does', () => {
  assert.is(manifest.toString(), TEXT);
  const changed = manifest.transform(undefined, (object) => {
    if (object.kind !== 'Secret') return;
    assert.equal([object.mode, object.big], [420, 9007199254740993n]);
    object.metadata.labels = { tier: 'on' };
  });
  assert.is(changed.toString(), TEXT.replace('tier: db', 'tier: "on"'));
  assert.is(
    manifest.filter(not(byName('app'))).toString(),
    TEXT.replace(/---\napiVersion: v1\nkind: ServiceAccount.*?(?=---)/s, ''),
  );
});

test('append keeps order and duplicates, also of one text', () => {
  const joined = manifest
    .filter(crds)
    .append(manifest.run({ namePrefix: 'a-' }).filter(not(crds)), manifest.filter(crds));
  assert.is(names(joined), 'presses a-key a-app presses');
  assert.is(names(Manifest.parse(joined.toString())), names(joined));
  assert.is(names(joined.filter(matching({ name: 'app' }))), 'a-app');
});

test('read takes files and folders, and run takes a folder and an environment', async () => {
  const directory = folderWith({ 'k8s/all.yaml': TEXT, 'note.txt': 'from a file' });
  const config =
    'replacements: [{sources: {a: {file: note.txt}, b: {env: B}}, template: "${a}${b}", targets: [{select: {pathGlob: all.yaml, name: app}, fieldPaths: [metadata.annotations.note]}]}]';
  assert.is(
    (await Manifest.read(`${directory}/k8s`)).run(config, { directory, env: { B: '!' } }).resources[1].metadata
      .annotations.note,
    'from a file!',
  );
});

test('warnings are results, and failures throw them', () => {
  const missing = { replacements: [{ sourceValue: 'x', targets: [{ select: { kind: 'Pod' } }] }] };
  assert.equal(
    manifest.run(missing).results.map(({ severity }) => severity),
    ['warning'],
  );
  const cycle = { kind: 'Pod' };
  cycle.self = cycle;
  const failures = [
    () => manifest.run({ ...missing, strict: true }),
    () => manifest.run({ namePrefx: 'a' }),
    () => Manifest.parse('a: ['),
    () => Manifest.of([cycle]),
    () => Manifest.of([{ a: 1 }]),
    () => manifest.transform((object) => delete object.metadata),
    () => manifest.transform((object) => (object.count = Number.NaN)),
    () => matching({ nme: 'a' }),
  ];
  for (const failure of failures) {
    assert.throws(
      failure,
      (error) => error instanceof KrmReplaceError && error.results.at(-1).severity === 'error' && error.message !== '',
      String(failure),
    );
  }
});

test('arguments of the wrong type are refused', () => {
  for (const misuse of [
    () => Manifest.of({ kind: 'Pod' }),
    () => Manifest.parse(Buffer.from(TEXT)),
    () => manifest.filter(async () => false),
    () => manifest.transform(async () => {}),
    () => manifest.append(TEXT),
  ]) {
    assert.throws(misuse, (error) => error instanceof TypeError, String(misuse));
  }
});

test('run gives what the command gives', () => {
  forSeeds(10, (random) => {
    const [text, config] = [toStream(randomResources(random)), randomConfig(random)];
    const { exitCode, stdout } = filter(config, text);
    if (exitCode === 0) assert.is(Manifest.parse(text).run(config).toString(), stdout);
    else assert.throws(() => Manifest.parse(text).run(config));
  });
});

function vandalise(value) {
  if (typeof value !== 'object' || value === null) return;
  for (const key of Object.keys(value)) {
    vandalise(value[key]);
    value[key] = 'vandalised';
  }
}

test('nothing can change a Manifest', () => {
  forSeeds(60, (random) => {
    const objects = randomResources(random);
    const made = [Manifest.of(objects)];
    assert.equal(made[0].resources, objectsIn(toStream(objects)));
    const state = (each) => JSON.stringify([each.toString({ keepHistory: true }), each.resources, each.results]);
    const states = made.map(state);
    const held = [objects];
    const operations = [
      (each) => each.filter((object) => (vandalise(object), random.chance(0.9))),
      (each) => each.transform((draft) => held.push(draft, (draft.added = { list: [1] }))),
      (each) => each.append(random.pick(made)),
      (each) =>
        each.run(
          held[
            held.push({
              ...randomConfig(random),
              replacements: [
                {
                  sourceValue: { a: [1] },
                  targets: [{ select: { kind: 'Press|Absent' }, fieldPaths: ['spec.parts'] }],
                },
              ],
            }) - 1
          ],
        ),
    ];
    for (let step = 0; step < 5; step++) {
      try {
        made.push(random.pick(operations)(random.pick(made)));
        states.push(state(made.at(-1)));
      } catch (error) {
        assert.instance(error, KrmReplaceError);
      }
      for (const each of [...held.splice(0), ...made.flatMap(({ resources, results }) => [resources, results])]) {
        vandalise(each);
      }
    }
    assert.equal(made.map(state), states);
  });
});

test('a created Namespace comes before what is in it, in the objects as in the text', () => {
  const input = Manifest.parse(
    '{kind: ClusterRole, apiVersion: rbac.authorization.k8s.io/v1, metadata: {name: a}}\n---\n{kind: Pod, metadata: {name: a}}',
  );
  const moved = input.run({ namespace: 'shop', createNamespace: true });
  for (const each of [
    moved,
    Manifest.parse(moved.toString()),
    moved.transform((object) => void (object.metadata.labels = {})),
  ]) {
    assert.equal(
      each.resources.map(({ kind }) => kind),
      ['ClusterRole', 'Namespace', 'Pod'],
    );
  }
});

test.run();
