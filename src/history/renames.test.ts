import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn, toStream } from '../dev/testing/command.js';
import { inPlace, runText } from '../dev/testing/in-process.js';
import { randomConfig, randomResources } from '../dev/testing/random-manifests.js';
import { forSeeds } from '../dev/testing/random.js';

const named = (name, config) => ({ metadata: { name }, ...config });
const account = (name) => `apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: ${name}\n`;
const pod = (name, uses) =>
  `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\nspec:\n  serviceAccountName: ${uses}\n`;
const APP = `${account('app')}---\n${pod('web', 'app')}`;
const namesIn = (text) =>
  objectsIn(text)
    .flatMap(({ metadata, spec }) => [
      [metadata.namespace, metadata.name].filter(Boolean).join('/'),
      ...(spec ? [spec.serviceAccountName] : []),
    ])
    .join(' ');
const stripped = (text) => objectsIn(runText([], text).text);

test('twice equals once, for one config and for two in a row', () => {
  let settled = 0;
  forSeeds(400, (random) => {
    const input = toStream(randomResources(random));
    const first = random.chance(0.7) ? named('first', randomConfig(random)) : randomConfig(random);
    const scoped = {
      steps: [
        {
          [random.pick(['namePrefix', 'nameSuffix', 'namespace'])]: 'z',
          reject: [{ name: random.pick(['web', 'db']) }],
        },
      ],
    };
    const second =
      first.metadata && random.chance(0.5)
        ? [random.pick([named('second', { ...scoped, after: ['first'] }), scoped])]
        : [];
    const once = [first, ...second].reduce((text, config) => text && runText(config, text, 'keep').text, input);
    if (once === undefined) return;
    assert.fixture(inPlace(once, first, ...second), once);
    if (first.metadata) assert.fixture(inPlace(once, first), once);
    settled++;
  });
  assert.ok(settled > 250, `only ${settled} runs succeeded`);
});

test('changing the renames gives what the new ones would have from the start', () => {
  forSeeds(300, (random) => {
    const input = toStream(randomResources(random));
    const [before, after] = [1, 2].map(() => named('env', { ...randomConfig(random), replacements: [] }));
    assert.equal(stripped(inPlace(input, before, after)), objectsIn(runText(after, input).text));
  });
});

test('a config without its renames gives back the original bytes, and says so', () => {
  const binding =
    'apiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\nmetadata:\n  name: b\nsubjects:\n- kind: ServiceAccount\n  name: app\n';
  const input = `${APP}---\n${binding}`;
  const { text, messages } = runText(
    named('env', {}),
    inPlace(input, named('env', { namespace: 'barn', namePrefix: 'dev-' })),
    'keep',
  );
  assert.fixture(text, input);
  assert.equal(messages, ['info: put back 9 fields that this config no longer changes']);
});

test("names that are each other's prefixes stay apart", () => {
  const input = [account('a'), account('x-a'), pod('one', 'a'), pod('two', 'x-a')].join('---\n');
  const config = named('env', { namePrefix: 'x-' });
  assert.is(namesIn(inPlace(input, config, config, config)), 'x-a x-x-a x-one x-a x-two x-x-a');
});

test('nameless configs repeat harmlessly and stack, and the last namespace wins', () => {
  const [a, b] = [{ namePrefix: 'a-' }, { namePrefix: 'b-' }];
  assert.is(namesIn(inPlace(account('app'), a, a, b, a, b)), 'b-a-app');
  assert.is(namesIn(inPlace(account('app'), { namespace: 'x' }, { namespace: 'y' }, { namespace: 'x' })), 'x/app');
  assert.is(
    namesIn(
      inPlace(APP, { steps: [{ ...a, select: { kind: 'Pod' } }] }, { steps: [{ ...a, select: { name: 'app' } }] }),
    ),
    'a-app a-web a-app',
  );
});

test('a rename by a replacement is undone like any other', () => {
  const renaming = (sourceValue) => ({ replacements: [{ sourceValue, targets: [{ select: { name: 'app' } }] }] });
  const prefix = { namePrefix: 'p-' };
  assert.is(
    namesIn(inPlace(APP, named('env', renaming('one')), prefix, named('env', renaming('two')), prefix)),
    'p-two p-web p-two',
  );
});

test('a resource added later is renamed once, whichever name it refers by', () => {
  const config = named('env', { namespace: 'barn', namePrefix: 'p-' });
  const later = `${inPlace(account('app'), config)}---\n${pod('one', 'app')}---\n${pod('two', 'p-app')}`;
  assert.is(namesIn(inPlace(later, config, config)), 'barn/p-app barn/p-one p-app barn/p-two p-app');
});

test('a name that was written into part of a text follows a changed prefix', () => {
  const input = `${account('api')}a: "api:80"\nb: "HOST:80"\nc: svc\nd: "to URL"\n`;
  const write = (path, options, from = { source: {} }) => ({
    ...from,
    targets: [{ select: {}, fieldPaths: [path], options }],
  });
  const replacements = [
    write('a', { pattern: 'api' }),
    write('b', { pattern: 'HOST' }),
    write('c', { delimiter: '.', index: -1 }),
    write('d', { pattern: 'URL' }, { sources: { h: {} }, template: 'http://${h}/' }),
  ];
  for (const namePrefix of ['prod-', '']) {
    const [before, after] = ['dev-', namePrefix].map((prefix) =>
      named('env', { steps: [{ namePrefix: prefix, replacements }, { nameSuffix: '-s' }] }),
    );
    assert.equal(stripped(inPlace(input, before, after, after)), objectsIn(runText(after, input).text));
  }
});

test('an item that a write replaces or appends is not missed, or added again', () => {
  const input = `${account('app')}imagePullSecrets: []\nargs: [OLD]\n---\napiVersion: v1\nkind: Secret\nmetadata: {name: key}\n`;
  const write = (from, path, options) => ({
    ...from,
    targets: [{ select: { name: 'app' }, fieldPaths: [path], options }],
  });
  const config = named('env', {
    namePrefix: 'p-',
    replacements: [
      write({ sourceValue: 'new' }, 'args.[=OLD]'),
      write({ sourceValue: 'more' }, 'args.[=ABSENT]', { create: true }),
      write({ sourceValue: { name: 'p-key' } }, 'imagePullSecrets', { mode: 'append' }),
    ],
  });
  const [{ args, imagePullSecrets }] = objectsIn(inPlace(input, config, config));
  assert.equal([args, imagePullSecrets], [['new', 'more'], [{ name: 'p-key' }]]);
});

test.run();
