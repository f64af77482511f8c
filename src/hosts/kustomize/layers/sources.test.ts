// The rules by which a source is found again in the finished build, and a final name is checked.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toYaml } from '../../../dev/testing/command.js';
import { named, pod } from '../../../dev/testing/layers.js';
import { parseFieldPath } from '../../../resource/paths/field-path.js';
import { Built, pastOf, setPast } from '../output/built.js';
import { readPlain, readWrapped } from '../output/printout.js';
import { SERIAL } from '../output/wrapper.js';
import { checkNamesAreFree, checkOnlyNamesDiffer } from './final-names.js';
import { movedPath } from './moved-items.js';
import { Serials } from './serials.js';

test('a position follows its item', () => {
  const [a, b, changed] = [
    { name: 'a', v: 1 },
    { name: 'b', v: 2 },
    { name: 'a', v: 3 },
  ];
  for (const [path, before, after, expected] of [
    ['list.0.v', [a], [b, changed], 'list.1.v'],
    ['list.-.v', [a], [a, b], 'list.0.v'],
    ['**.0.v', [a], [b, a], 'deep.1.v'],
    ['list.0.v', [a, b], [b], 'gone'],
    ['list.0.name', [a], [{ ...a, name: 'p-a' }], 'list.0.name'],
    ['list.1', ['x', 'y'], ['y', 'x'], 'list.0'],
    ['list.0', ['x'], ['z'], 'list.0'],
    ['list.0', ['x', 'y'], ['y'], 'gone'],
    ['list.0', ['x'], ['y', 'z'], 'unclear'],
  ]) {
    const moved = movedPath({ path: parseFieldPath(path), options: {} }, { list: before }, { list: after });
    assert.is(moved.segments?.map(({ key, type }) => key ?? type).join('.') ?? moved, expected, path);
  }
});

const built = (...objects) => new Built(readPlain(objects.map(toYaml).join('---\n'))).resources;
const withPast = (resource, past) => (setPast(resource, { ...pastOf(resource), ...past }), resource);
const [SERVICE] = built(named('Service', 'p-api'));
const NAMES = [{ named: SERVICE, source: {}, texts: new Set(['p-api']) }];

test('a final name may change only the strings that hold it, and hashes', () => {
  const comparing = (before, after) => () =>
    checkOnlyNamesDiffer(NAMES, built(pod('web', before)), built(pod('web', after)));
  comparing({ host: 'api:80', api: 1, data: btoa('api') }, { host: 'p-api:80', 'p-api': 1, data: btoa('p-api') })();
  assert.throws(comparing({ host: 'api', size: 1 }, { host: 'p-api', size: 2 }), /spec.size of Pod web/);
  assert.throws(comparing({ list: ['api'] }, { list: ['api', 'p-api'] }), /spec.list of/);
  assert.throws(comparing({ api: 1 }, { 'p-api': 2 }), /spec.p-api of/);
  assert.throws(
    () => checkOnlyNamesDiffer(NAMES, built(pod('p-api')), built(pod('p-p-api'))),
    /is there a Pod p-p-api/,
  );
  assert.throws(() => checkOnlyNamesDiffer(NAMES, built(pod('a'), pod('b')), built(pod('a'))), /is no Pod b/);
  const hashed = (hash, host = `env-${hash}`) => [
    withPast(built(named('ConfigMap', `env-${hash}`))[0], { isHashed: true }),
    ...built(pod('web', { host })),
  ];
  checkOnlyNamesDiffer(NAMES, hashed('aaaaaaaaaa'), hashed('bbbbbbbbbb'));
  assert.throws(
    () => checkOnlyNamesDiffer(NAMES, hashed('aaaaaaaaaa'), hashed('bbbbbbbbbb', 'env-cccccccccc')),
    /spec.host/,
  );
});

test('it may not be an earlier name of another resource of its kind', () => {
  const former = (kind) => withPast(built(named(kind, 'p-p-api'))[0], { previousIds: [{ kind, name: 'p-api' }] });
  checkNamesAreFree(NAMES, [SERVICE, former('Pod')]);
  assert.throws(() => checkNamesAreFree(NAMES, [SERVICE, former('Service')]), /earlier name of Service p-p-api/);
});

test('a resource is known by its serial, and by its id where that was lost or copied', () => {
  const id = (name) => ({ kind: 'Pod', name, namespace: '' });
  const serials = new Serials();
  const [web, db] = ['web', 'db'].map((name) => serials.add(id(name)));
  web.company = db.company = [web, db];
  const recognise = (isWhole, ...seen) =>
    serials
      .recognise(
        seen.map(([name, serial]) => ({ resource: SERVICE, serial, ids: [id(name)] })),
        isWhole,
      )
      .map((each) => each?.serial);
  assert.equal(recognise(false, ['new', '1'], ['db']), ['1', '2']);
  assert.equal(recognise(false, ['db', '1'], ['web', '1']), ['2', '1']);
  // Another use of the same base.
  assert.equal(recognise(false, ['web'], ['db']), [undefined, undefined]);
  serials.add(id('web'));
  assert.throws(() => recognise(true, ['web']), /cannot tell which use/);
});

test('the serial is cut from the printed text', () => {
  const text = (annotations) => `apiVersion: v1\nkind: Pod\nmetadata:\n${annotations}  name: web\n`;
  const line = `    ${SERIAL}: "7"\n`;
  const [alone, among] = readWrapped(
    `${text(`  annotations:\n${line}`)}---\n${text(`  annotations:\n    a: b\n${line}`)}`,
  );
  assert.equal([alone.serial, alone.text, among.text], ['7', text(''), text('  annotations:\n    a: b\n')]);
});

test.run();
