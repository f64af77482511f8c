import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, succeeded, writeInto } from '../../dev/testing/command.js';
import { assertSameResources, historiesIn } from '../../dev/testing/in-place.js';

const STORED = 'testdata/history';

/** The files as the release left them, with the configs that it ran. */
function opened(name) {
  const cwd = folderWith();
  for (const part of ['original', 'written']) cpSync(`${STORED}/${name}/${part}`, cwd, { recursive: true });
  return cwd;
}

function change(cwd, file, from, to) {
  const text = filesIn(cwd)[file];
  assert.ok(text.includes(from), `${file} lacks ${from}`);
  writeInto(cwd, { [file]: text.replaceAll(from, to) });
}

const write = (cwd, config, ...flags) => krmReplace([config, 'app.yaml', '--write', ...flags], { cwd });

function freshRun(name, cwd, configs) {
  const original = readFileSync(`${STORED}/${name}/original/app.yaml`, 'utf8');
  return configs.reduce((input, config) => succeeded(krmReplace([config], { cwd, input })).stdout, original);
}

function assertUpgraded(cwd, expected) {
  const text = filesIn(cwd)['app.yaml'];
  assertSameResources(text, expected, text);
  assert.ok(historiesIn(text).length > 0);
  for (const history of historiesIn(text)) assert.match(history, /^version: 3\n/);
}

for (const [name, ...configs] of [
  ['version-1/several-configs', 'base.yaml', 'site.yaml'],
  ['version-2/several-configs', 'base.yaml', 'site.yaml'],
  ['version-2/writes', 'env.yaml'],
  ['version-2/secrets', 'env.yaml'],
]) {
  for (const values of [['south'], ['north', 'south']]) {
    test(`${name} takes the values ${values.join(' and then ')}, and comes out as version 3`, () => {
      const cwd = opened(name);
      for (const value of values) {
        for (const config of configs) {
          writeInto(cwd, { [config]: filesIn(cwd)[config].replaceAll('north', value) });
          succeeded(write(cwd, config));
        }
        assertUpgraded(cwd, freshRun(name, cwd, configs));
      }
    });
  }
}

test('the stored files use every key of the format', () => {
  const files = readdirSync(STORED, { recursive: true }).filter((file) => /written.*\.yaml$/.test(file));
  const stored = files.map((file) => readFileSync(`${STORED}/${file}`, 'utf8')).join('');
  const keys = readFileSync('src/history/earlier-versions/README.md', 'utf8').match(/(?<=^\| (?:`\w+`, )*`)\w+(?=`)/gm);
  const inner = ['by', 'up', 'prefix', 'suffix', 'name', 'namespace', 'kind', 'open', 'standIn'];
  const forms = ['text', 'set', 'insert', 'remove', 'key', 'gone', 'base64', 'document'].map((word) => `:"${word}"`);
  const wanted = [...[...keys, ...inner].map((key) => `"${key}":`), ...forms, ' at ', '"!', ' > ', '/":', '"file:'];
  assert.ok(keys.length > 20);
  assert.equal(
    wanted.filter((text) => !stored.includes(text)),
    [],
  );
});

test('the empty config of the same name gives back the original', () => {
  const cwd = writeInto(opened('version-2/writes'), { 'env.yaml': 'metadata: {name: env}\n' });
  succeeded(write(cwd, 'env.yaml'));
  const original = readFileSync(`${STORED}/version-2/writes/original/app.yaml`, 'utf8');
  // Version 2 did not store where a removed key stood.
  const expected = `${original.replace('  hostNetwork: true\n', '')}  hostNetwork: true\n`;
  assertSameResources(filesIn(cwd)['app.yaml'], expected, '');
  assert.match(filesIn(cwd)['app.yaml'], 'annotations: {}');
});

test('a later config may be the first to run', () => {
  const [name, configs] = ['version-2/several-configs', ['base.yaml', 'site.yaml']];
  const cwd = opened(name);
  change(cwd, 'site.yaml', 'north', 'south');
  succeeded(write(cwd, 'site.yaml'));
  assertUpgraded(cwd, freshRun(name, cwd, configs));
  change(cwd, 'base.yaml', 'north', 'east');
  for (const config of configs) succeeded(write(cwd, config));
  assertUpgraded(cwd, freshRun(name, cwd, configs));
});

test('what version 2 hid stays hidden, whichever config runs', () => {
  for (const config of ['env.yaml', 'other.yaml']) {
    const cwd = writeInto(opened('version-2/secrets'), {
      'other.yaml': '{metadata: {name: other}, after: [env], namePrefix: a-}',
    });
    change(cwd, 'env.yaml', 'north', 'south');
    const { stdout, stderr } = succeeded(krmReplace([config, 'app.yaml', '--diff', '--explain'], { cwd }));
    assert.not.match(stdout + stderr, 'Zq8x');
    succeeded(write(cwd, config));
    assert.not.match(historiesIn(filesIn(cwd)['app.yaml']).join(), 'Zq8x');
  }
});

test('a run that needs a value that version 2 did not store stops', () => {
  for (const [from, to] of [
    ['{key: north-Zq8x-key}', '{}'],
    ['[stringData.mail]', '[stringData.dsn]'],
    ['[stringData.spare]', '[stringData.dsn]'],
  ]) {
    const cwd = opened('version-2/secrets');
    change(cwd, 'env.yaml', from, to);
    assert.is(write(cwd, 'env.yaml').exitCode, 1, from);
  }
});

test('an edit beside a written piece is kept', () => {
  const cwd = opened('version-2/writes');
  change(cwd, 'app.yaml', 'north/web:1', 'north/web:2');
  change(cwd, 'app.yaml', '    backup=north\n', '    more=1\n');
  change(cwd, 'env.yaml', 'north', 'south');
  succeeded(write(cwd, 'env.yaml'));
  assertUpgraded(
    cwd,
    freshRun('version-2/writes', cwd, ['env.yaml']).replace('web:1', 'web:2').replace('backup=north', 'more=1'),
  );
});

test('an edit of written text stops the run, and --edits=keep makes it the original', () => {
  for (const [name, config, from, to, field] of [
    ['version-2/writes', 'env.yaml', 'first=north', 'second=north', 'data.[app.properties]'],
    ['version-2/writes', 'env.yaml', 'stage=north', 'stage=mine', 'spec.containers.[name=web].args.*'],
    ['version-1/several-configs', 'base.yaml', 'name: north-inside', 'name: mine', 'metadata.name'],
  ]) {
    const cwd = opened(name);
    change(cwd, 'app.yaml', from, to);
    const { exitCode, stderr } = write(cwd, config);
    assert.is(exitCode, 1);
    assert.match(stderr, `${field}: what an earlier release wrote here has been edited`);
    succeeded(write(cwd, config, '--edits=keep'));
    assert.match(filesIn(cwd)['app.yaml'], to.replace('name: ', 'name: north-'));
  }
});

test('a copy that has another name behind the prefix gets the prefix once', () => {
  const cwd = opened('version-2/several-configs');
  change(cwd, 'app.yaml', 'name: north-inside', 'name: north-outside');
  change(cwd, 'base.yaml', 'north', 'south');
  succeeded(write(cwd, 'base.yaml'));
  assert.match(filesIn(cwd)['app.yaml'], 'name: south-outside\n');
});

test('a run that lacks a renamed resource stops, until one run has seen all the files', () => {
  const cwd = opened('version-2/several-configs');
  const splitOffPod = () => writeInto(cwd, { 'pod.yaml': filesIn(cwd)['app.yaml'].split('---\n').at(-1) });
  const onPod = () => krmReplace(['site.yaml', 'pod.yaml', '--write'], { cwd: splitOffPod() });
  assert.match(onPod().stderr, 'Run once on all the files');
  succeeded(write(cwd, 'base.yaml'));
  succeeded(onPod());
  assert.match(filesIn(cwd)['pod.yaml'], 'configMap: {name: north-knobs-north}');
});

test('a damaged annotation is refused', () => {
  const rename = '"original":{"name":"a"},"renames"';
  for (const [annotation, complaint] of [
    ['{"version":', 'it is not JSON'],
    ['{}', 'it has no valid version'],
    ['{"version":1}', 'it needs both'],
    [`{"version":1,${rename}:[],"writes":[]}`, '"writes" is not valid'],
    [`{"version":2,${rename}:[{"by":"c","prefix":"a","suffix":"b"}]}`, '"renames" is not valid'],
    ['{"version":2,"writes":[{"target":"a","op":"text","at":["data"]}]}', '"writes" is not valid'],
    ['{"version":2,"references":{"a":1}}', '"references" is not valid'],
    ['{"version":4}', 'Upgrade krm-replace'],
  ]) {
    const resource = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'a', annotations: { 'krm-replace/history': annotation } },
    };
    const { exitCode, stderr } = write(
      folderWith({ 'app.yaml': resource, 'env.yaml': { namePrefix: 'a-' } }),
      'env.yaml',
    );
    assert.is(exitCode, 1);
    assert.match(stderr, complaint);
  }
});

test.run();
