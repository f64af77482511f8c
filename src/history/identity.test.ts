import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, objectsIn, succeeded, writeInto } from '../dev/testing/command.js';
import { configMap, contentOf, filling, keep, named, write } from '../dev/testing/histories.js';
import { inPlace } from '../dev/testing/in-process.js';

const ROBOT = 'apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: robot\n';

/** Runs each config from its file in turn, and gives the last outcome with the name that it leaves. */
function written(...configs: [string, string][]) {
  const cwd = folderWith({ 'app.yaml': ROBOT });
  const outcomes = configs.map(([file, text]) =>
    krmReplace([file, 'app.yaml', '--write', '--strict'], { cwd: writeInto(cwd, { [file]: text }) }),
  );
  outcomes.slice(0, -1).forEach(succeeded);
  return { ...outcomes.at(-1), name: objectsIn(filesIn(cwd)['app.yaml'])[0].metadata.name };
}

test("a config with no name is known by its file's", () => {
  assert.is(written(['c.yaml', 'namePrefix: dev-'], ['c.yaml', 'namePrefix: prod-']).name, 'prod-robot');
  const second = 'namePrefix: prod-\nafter: [c.yaml]';
  assert.is(written(['c.yaml', 'namePrefix: dev-'], ['d.yaml', second]).name, 'prod-dev-robot');
});

test('naming a config takes its renames over', () => {
  const env = (prefix) => `{metadata: {name: env}, namePrefix: ${prefix}}`;
  assert.is(written(['c.yaml', 'namePrefix: dev-'], ['c.yaml', env('dev-')]).name, 'dev-robot');
  assert.is(
    written(['c.yaml', 'namePrefix: dev-'], ['c.yaml', env('dev-')], ['moved.yaml', env('prod-')]).name,
    'prod-robot',
  );
});

test('text that only resembles an earlier write is not taken for one', () => {
  const registry = [
    { sourceValue: 'a/b', targets: [{ select: {}, fieldPaths: ['image'], options: { delimiter: '/', index: 0 } }] },
  ];
  assert.match(inPlace(`${ROBOT}image: a/bc/web\n`, registry), 'image: a/b/bc/web');
});

test('a config with a history stops at entries that it has no order with, and offers after and replaces', () => {
  const first = ['c.yaml', '{metadata: {name: old}, namePrefix: a-}'];
  const next = (more) => written(first, ['c.yaml', `{metadata: {name: new}, namePrefix: b-, ${more}}`]);
  assert.match(next('').stderr, /"after: \["old"\]".*"replaces: \["old"\]"/);
  assert.equal(
    ['', 'after: [old]', 'replaces: [old]'].map((more) => next(more).name),
    ['a-robot', 'b-a-robot', 'b-robot'],
  );
  const filled = inPlace(configMap({ a: '${v}' }), filling({ v: 'one' }));
  assert.match(
    keep(named('new', { values: { v: 'two' }, substitute: {} }), filled).messages[0],
    /^error: .*nothing says/,
  );
});

test('a config that changes none of the fields of its file name is taken for another job', () => {
  const other = (more) => written(['a/c.yaml', 'namePrefix: a-'], ['b/c.yaml', `{commonAnnotations: {a: b}, ${more}}`]);
  assert.match(other('').stderr, 'probably another job');
  assert.equal(
    ['', 'metadata: {name: b}, after: [c.yaml]', 'replaces: [c.yaml]'].map((more) => other(more).name),
    ['a-robot', 'a-robot', 'robot'],
  );
  assert.is(written(['c.yaml', 'namePrefix: a-'], ['c.yaml', '{}']).name, 'robot');
});

test("an earlier config runs on the originals, and the later one's text stands until it runs again", () => {
  const base = (v) => filling({ v }, { namePrefix: `${v}-` });
  const top = named('top', {
    after: ['env'],
    namePrefix: 'x-',
    replacements: [write('B', 'data.a', { pattern: 'b' })],
  });
  const input = configMap({ a: '${v}\nb\n' });
  const { text, messages } = keep(base('two'), inPlace(input, base('one'), top));
  assert.equal([objectsIn(text)[0].metadata.name, contentOf(text)], ['x-one-site', { a: 'two\nB\n' }]);
  assert.match(messages.join(), /^warning: .*the config "top" must run again/);
  assert.fixture(inPlace(text, top), inPlace(input, base('two'), top));
});

test('a config does not see what a later one made', () => {
  const [first, second] = [
    named('a', { commonAnnotations: { x: 'y' } }),
    named('b', { after: ['a'], namespace: 'n', createNamespace: true }),
  ];
  assert.fixture(inPlace(ROBOT, first, second, first, second), inPlace(ROBOT, first, second));
});

test('two configs may change places', () => {
  const config = (name, ...after) => named(name, { namePrefix: `${name}-`, after });
  const before = inPlace(ROBOT, config('a'), config('b', 'a'));
  assert.fixture(
    inPlace(before, config('a', 'b'), config('b'), config('a', 'b')),
    inPlace(ROBOT, config('b'), config('a', 'b')),
  );
});

test('every id that a resource had stays selectable, those between the steps of one config too', () => {
  const text = inPlace(ROBOT, named('env', { namespace: 'barn', namePrefix: 'a-', nameSuffix: '-z' }));
  for (const select of [{ name: 'robot' }, { name: 'robot', namespace: 'barn' }, { name: 'a-robot' }]) {
    assert.match(inPlace(text, { steps: [{ namePrefix: 'x-', select }] }), 'name: x-a-robot-z');
  }
});

test.run();
