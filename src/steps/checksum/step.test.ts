import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn, toStream } from '../../dev/testing/command.js';
import { inPlace, runText } from '../../dev/testing/in-process.js';

const map = (name, data, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
  data,
});
const secret = (rest) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'keys' }, ...rest });
const ALL = [{ configMapRef: { name: 'one' } }, { configMapRef: { name: 'two' } }, { secretRef: { name: 'keys' } }];
const web = (envFrom = ALL) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web' },
  spec: { template: { spec: { containers: [{ name: 'web', envFrom }] } } },
});
const [ONE, TWO, KEYS] = [
  map('one', { a: '1', b: '2' }),
  map('two', { a: '3' }),
  secret({ stringData: { p: 'swordfish' } }),
];

function checksumOf(data, config = {}, history = 'strip') {
  const { text } = runText({ checksum: {}, ...config }, toStream([web(), ...data]), history);
  return objectsIn(text)[0].spec.template.metadata?.annotations['krm-replace/checksum'];
}

const BASE = checksumOf([ONE, TWO, KEYS]);

test('it changes with the data that the pod reads, also when a later step writes it', () => {
  const write = {
    steps: [
      { checksum: {} },
      { replacements: [{ sourceValue: 'x', targets: [{ select: { name: 'two' }, fieldPaths: ['data.a'] }] }] },
    ],
    checksum: undefined,
  };
  const others = [
    checksumOf([ONE, map('two', { a: '4' }), KEYS]),
    checksumOf([map('one', TWO.data), map('two', ONE.data), KEYS]),
    checksumOf([ONE, TWO, secret({ stringData: { p: 'other' } })]),
    checksumOf([ONE, TWO, KEYS], write),
  ];
  assert.match(BASE, /^[\da-f]{64}$/);
  assert.is(new Set([BASE, ...others]).size, 5);
});

test('and with nothing else', () => {
  const same = [
    checksumOf([KEYS, TWO, map('one', { b: '2', a: '1' }, { labels: { a: 'b' } })]),
    checksumOf([
      ONE,
      TWO,
      secret({ data: { p: 'c3dvcmRmaXNo' } }),
      map('unused', { a: '1' }),
      map('one', { a: '9' }, { namespace: 'elsewhere' }),
    ]),
    checksumOf([ONE, TWO, KEYS], { namePrefix: 'p-', namespace: 'barn' }),
    checksumOf([ONE, TWO, KEYS], { namePrefix: 'p-' }, 'kustomize'),
  ];
  assert.equal(same, [BASE, BASE, BASE, BASE]);
});

test('in place it has an entry, and goes when the pod reads no data', () => {
  const once = inPlace(toStream([web(), ONE]), { checksum: {} }, { checksum: {} });
  assert.match(once, 'krm-replace/history');
  assert.equal(
    objectsIn(inPlace(once.replace('name: one', 'name: outside'), { checksum: {} }))[0],
    web([{ configMapRef: { name: 'outside' } }, ...ALL.slice(1)]),
  );
});

test.run();
