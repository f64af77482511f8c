import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn, toStream } from '../dev/testing/command.js';
import { runText } from '../dev/testing/in-process.js';

const metadata = (name) => ({ name, namespace: 'shop' });
const SERVICE = { apiVersion: 'v1', kind: 'Service', metadata: metadata('db'), spec: { ports: [{ port: 5432 }] } };

/** Each write is a value and its options. */
function afterWrites(text, ...writes) {
  const replacements = writes.map(([sourceValue, options]) => ({
    sourceValue,
    targets: [{ select: { kind: 'ConfigMap' }, fieldPaths: ['data.a'], options }],
  }));
  const map = { apiVersion: 'v1', kind: 'ConfigMap', metadata: metadata('c'), data: { a: text } };
  const result = runText({ namespace: 'new', namePrefix: 'p-', replacements }, toStream([map, SERVICE]));
  return [objectsIn(result.text)[0].data.a, result.messages.length];
}

const part = (delimiter, index) => ({ delimiter, index });

test('a host follows if steps wrote only other parts of its line', () => {
  assert.equal(afterWrites('db:1', ['5432', part(':', 1)]), ['p-db:5432', 0]);
  assert.equal(afterWrites('x,db.shop.svc', ['mydb.shop.svc', part(',', 0)]), ['mydb.shop.svc,p-db.new.svc', 0]);
  assert.equal(afterWrites('pg://USER@db/NAME', ['a-long-user', { pattern: 'USER' }], ['db', { pattern: 'NAME' }]), [
    'pg://a-long-user@p-db/db',
    0,
  ]);
});

test('a host stays if a step wrote its name or its namespace', () => {
  assert.equal(afterWrites('x:5432', ['db', part(':', 0)]), ['db:5432', 0]);
  assert.is(afterWrites('db.x.svc', ['shop', part('.', 1)])[0], 'db.shop.svc');
  assert.is(
    afterWrites('x,db:5432', ['db:5432', part(',', 0)], ['first', part(',', -1)])[0],
    'first,db:5432,p-db:5432',
  );
});

test('a written host stays in an item that has moved up its list', () => {
  const app = { apiVersion: 'example.com/v1', kind: 'App', metadata: metadata('a'), args: ['x', 'a-long-name,y'] };
  const target = { select: { kind: 'App' }, fieldPaths: ['args.0'] };
  const steps = [
    { namePrefix: 'p-' },
    { remove: [target] },
    { replacements: [{ sourceValue: 'db:5432', targets: [{ ...target, options: part(',', 1) }] }] },
  ];
  assert.equal(objectsIn(runText({ steps }, toStream([app, SERVICE])).text)[0].args, ['a-long-name,db:5432']);
});

test('a write of the whole text that repeats a host keeps it, with a warning', () => {
  assert.equal(afterWrites('http://db/a', ['http://db/b', {}]), ['http://db/b', 1]);
  assert.equal(afterWrites('http://db/a', ['http://db/b', {}], ['c', part('/', 3)]), ['http://db/c', 1]);
});

test('a placeholder that is filled with another namespace keeps its host from following', () => {
  const vars = [{ name: 'NS', objref: { kind: 'ConfigMap', name: 'c' }, fieldref: { fieldPath: 'data.ns' } }];
  const filled = (namespace, config, placeholder, ns = '') => {
    const resources = [
      {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: 'c', namespace },
        data: { a: `db.${placeholder}.svc`, ns },
      },
      { ...SERVICE, metadata: { name: 'db', namespace } },
    ];
    return objectsIn(runText({ namePrefix: 'p-', ...config }, toStream(resources)).text)[0].data.a;
  };
  for (const [namespace, value, host] of [
    ['shop', 'shop', 'p-db.shop.svc'],
    ['shop', 'shared', 'db.shared.svc'],
    [undefined, 'shop', 'p-db.shop.svc'],
  ]) {
    assert.is(filled(namespace, { values: { NS: value }, substitute: {} }, '${NS}'), host);
    assert.is(filled(namespace, { values: { NS: value }, substitute: { dialect: 'flux' } }, '${NS}'), host);
    assert.is(filled(namespace, { vars }, '$(NS)', value), host);
  }
  const config = { values: { OWN: 'shop', NS: 'shared' }, substitute: {} };
  assert.is(filled('${OWN}', config, '${OWN}'), 'p-db.shop.svc');
  assert.is(filled('${OWN}', config, '${NS}'), 'db.shared.svc');
  assert.is(filled('shop', { ...config, namespace: 'shared' }, '${NS}'), 'p-db.shared.svc');
});

test.run();
