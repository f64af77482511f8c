import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, objectsIn, succeeded, writeInto } from '../dev/testing/command.js';
import { inPlace, runText } from '../dev/testing/in-process.js';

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
  assert.is(written(['c.yaml', 'namePrefix: dev-'], ['d.yaml', 'namePrefix: prod-']).name, 'prod-dev-robot');
});

test('naming a config takes its renames over', () => {
  const named = (prefix) => `{metadata: {name: env}, namePrefix: ${prefix}}`;
  assert.is(written(['c.yaml', 'namePrefix: dev-'], ['c.yaml', named('dev-')]).name, 'dev-robot');
  assert.is(
    written(['c.yaml', 'namePrefix: dev-'], ['c.yaml', named('dev-')], ['moved.yaml', named('prod-')]).name,
    'prod-robot',
  );
});

test('any other config that would add the same text again fails, and says how to go on', () => {
  for (const key of ['namePrefix', 'nameSuffix']) {
    const { exitCode, stderr, name } = written(
      ['c.yaml', `{metadata: {name: old}, ${key}: x}`],
      ['c.yaml', `{metadata: {name: new}, ${key}: x}`],
    );
    assert.equal([exitCode, name.length], [1, 'robot'.length + 1]);
    assert.match(stderr, /has the (pre|suf)fix "x" already, from the config "old".*list both configs in a Kptfile/);
  }
  assert.is(
    written(
      ['c.yaml', 'steps: [{namePrefix: x}, {namePrefix: x}]'],
      ['c.yaml', 'steps: [{namePrefix: x}, {namePrefix: x}]'],
    ).name,
    'xxrobot',
  );
});

test('a config that has no file either is known by what its targets mean', () => {
  const prepend = (select, sourceValue = 'a') => [
    { sourceValue, targets: [{ select, options: { delimiter: '-', index: -1 } }] },
  ];
  const once = inPlace(ROBOT, prepend({ kind: 'ServiceAccount', name: 'robot' }));
  assert.fixture(inPlace(once, prepend({ name: 'robot', kind: 'ServiceAccount' })), once);
  assert.match(inPlace(once, prepend({ name: 'robot' }, 'b')), 'name: b-a-robot\n');
});

const stored = (name) => readFileSync(`testdata/history/${name}.yaml`, 'utf8');

test('what release 0.1.0 wrote for a named config is settled as it stands, and can be changed', () => {
  const cwd = folderWith({
    'c.yaml': stored('version-1/named'),
    'app.yaml': stored('version-1/written-by-named'),
    'original.yaml': stored('version-1/original'),
  });
  succeeded(krmReplace(['c.yaml', 'app.yaml', '--check', '--strict'], { cwd }));
  writeFileSync(join(cwd, 'c.yaml'), stored('version-1/named').replace('dev-', 'prod-'));
  succeeded(krmReplace(['c.yaml', 'app.yaml', '--write', '--strict'], { cwd }));
  assert.match(filesIn(cwd)['app.yaml'], '"version":2');
  assert.fixture(runText([], filesIn(cwd)['app.yaml']).text, krmReplace(['c.yaml', 'original.yaml'], { cwd }).stdout);
});

test('its writes, which have no records, are taken as written once, with a warning, and can then be changed', () => {
  const cwd = folderWith({
    'c.yaml': stored('version-1/unnamed'),
    'app.yaml': stored('version-1/written-by-unnamed'),
    'original.yaml': stored('version-1/original'),
  });
  const agrees = () =>
    assert.equal(
      objectsIn(runText([], filesIn(cwd)['app.yaml']).text),
      objectsIn(krmReplace(['c.yaml', 'original.yaml'], { cwd }).stdout),
    );
  assert.is(
    succeeded(krmReplace(['c.yaml', 'app.yaml', '--write'], { cwd })).stderr.match(/warning: .*taken as written/g)
      .length,
    4,
  );
  agrees();
  succeeded(krmReplace(['c.yaml', 'app.yaml', '--check', '--strict'], { cwd }));
  writeFileSync(join(cwd, 'c.yaml'), stored('version-1/unnamed').replace(/acme|edge|north|fast|worker|v2/g, '$&-new'));
  succeeded(krmReplace(['c.yaml', 'app.yaml', '--write', '--strict'], { cwd }));
  agrees();
});

test('what history version 2 holds is read whole: it is settled, and each value can be changed', () => {
  const cwd = folderWith({
    'c.yaml': stored('version-2/config'),
    'app.yaml': stored('version-2/written'),
    'original.yaml': stored('version-2/original'),
  });
  succeeded(krmReplace(['c.yaml', 'app.yaml', '--check', '--strict'], { cwd }));
  const changed = ['--set', 'stage=prod', '--set', 'password=other'];
  succeeded(krmReplace(['c.yaml', 'app.yaml', '--write', '--strict', ...changed], { cwd }));
  assert.equal(
    objectsIn(runText([], filesIn(cwd)['app.yaml']).text),
    objectsIn(krmReplace(['c.yaml', 'original.yaml', ...changed], { cwd }).stdout),
  );
});

test('text that only resembles an earlier write is not taken for one', () => {
  const registry = [
    { sourceValue: 'a/b', targets: [{ select: {}, fieldPaths: ['image'], options: { delimiter: '/', index: 0 } }] },
  ];
  assert.match(inPlace(`${ROBOT}image: a/bc/web\n`, registry), 'image: a/b/bc/web');
});

test.run();
