// Plants secrets, and searches all that a run prints or records for them.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import YAML from 'yaml';
import { filesIn, folderWith, krmReplace, objectsIn, succeeded, toStream, toYaml } from '../dev/testing/command.js';
import { forSeeds } from '../dev/testing/random.js';
import { Manifest } from '../library/index.js';

const base64 = (text) => Buffer.from(text).toString('base64');
const resource = (kind, name, rest) => ({ apiVersion: 'v1', kind, metadata: { name }, ...rest });

/** Every secret is made of these and of punctuation. No escaping changes one, and nothing else looks like one. */
const MARKER = /zq\d|\dqz/i;

/** Also in what base64 holds, twice over. */
function leakIn(text, depth = 2) {
  const decoded = (text.match(/[A-Za-z\d+/]{12,}/g) ?? []).flatMap((run) =>
    [0, 1, 2, 3].map((skipped) => Buffer.from(run.slice(skipped), 'base64').toString('latin1')),
  );
  const bare = text.replace(/[A-Za-z\d+/]{24,}/g, (run) => (/zq\d{5}qz/.test(run) ? run : ''));
  if (MARKER.test(bare)) return bare.split('\n').find((line) => MARKER.test(line));
  return decoded.find((each) => /zq\d{5}qz/.test(each) || (depth > 1 && /^[ -~]+$/.test(each) && leakIn(each, 1)));
}

function randomSecret(random) {
  const word = () => `zq${10_000 + random.below(90_000)}qz`;
  const joints = random.pick([
    [''],
    [' '],
    ['\n'],
    ['"', '\\', "'", ': ', ' #', '\t', 'é', '%41', '+', '/', '\\n', '🔑', '\r\n'],
  ]);
  return random.some(1, random.pick([2, 40]), (index) => (index > 0 ? random.pick(joints) : '') + word()).join('');
}

const secretWith = (random, value) =>
  resource('Secret', 'inner', random.pick([{ stringData: { a: value } }, { data: { a: base64(value) } }]));

const HOMES = [
  (random, value) => secretWith(random, value),
  (random, value) => secretWith(random, JSON.stringify({ db: { password: value } })),
  (random, value) => secretWith(random, toYaml({ passwords: [value] })),
  (random, value) => resource('Template', 'home', { objects: [secretWith(random, value)] }),
  (random, value) => resource('ConfigMap', 'home', { data: { a: toYaml(secretWith(random, value)) } }),
  (random, value) => {
    const annotations = {
      'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(secretWith(random, value)),
    };
    return { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'home', annotations } };
  },
];

const SPELLINGS = [
  (value) => value,
  (value) => `${'-'.repeat(100)} ${value}.`,
  (value) => JSON.stringify({ a: value }),
  (value) => toYaml({ a: JSON.stringify(value) }),
  (value) => `https://me:${encodeURIComponent(value)}@example.com`,
  (value) => base64(value),
  (value) => `Basic ${base64(`me:${value}`)}`,
];

function randomRun(random) {
  const [held, copied, variable, file] = random.some(4, 4, () => randomSecret(random));
  const copies = Object.fromEntries([...'abc'].map((key) => [key, random.pick(SPELLINGS)(held)]));
  const input = [
    random.pick(HOMES)(random, held),
    resource('Secret', 'source', {
      stringData: { a: copied, b: `${randomSecret(random)}|OLD`, c: randomSecret(random) },
    }),
    resource('ConfigMap', 'app', {
      data: { mode: 'slow', ...copies, url: 'db://me:PASSWORD@db', list: 'a,b', port: 1 },
    }),
  ];
  const to = (name, path, options) => ({ targets: [{ select: { name }, fieldPaths: [path], options }] });
  const source = () => ({ source: random.pick([{ name: 'source', fieldPath: 'stringData.a' }, { env: 'WORD' }]) });
  const aimed = (path, options, name = 'source') => ({
    source: { file: 'word.txt' },
    targets: [{ select: { kind: 'Secret', name }, fieldPaths: [path], options }],
  });
  const writes = [
    { sourceValue: 'fast', ...to('app', 'data.mode') },
    { sourceValue: 'other', ...to('app', `data.${random.pick([...'abc'])}`) },
    { sourceValue: 'first', ...to('app', 'data.b', { delimiter: '|', index: -1 }) },
    { ...source(), ...to('app', 'data.url', { pattern: 'PASSWORD' }) },
    { ...source(), ...to('app', 'data.list', { delimiter: ',', index: 9 }) },
    { ...source(), ...to('app', 'data.new', { create: true, encoding: 'base64' }) },
    aimed('stringData.b', { pattern: 'OLD' }),
    aimed('stringData.c', { pattern: '^zq\\d+' }),
    aimed('stringData.a', undefined, 'mistyped'),
  ].filter(() => random.chance(0.6));
  const failures = [
    { sourceValue: 'x', ...to('app', 'data.c', { pattern: 'absent' }) },
    { sourceValue: 'x', ...to('source', 'stringData.a.deeper.still') },
    { source: { name: 'app', fieldPath: 'data.a', options: { delimiter: '|', index: 7 } }, ...to('app', 'data.mode') },
    { ...source(), ...to('app', 'data.mode', { mode: 'merge' }) },
  ];
  const style = {
    lineWidth: random.pick([0, 40]),
    defaultStringType: random.pick(['PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE']),
  };
  return {
    config: {
      replacements: [
        ...writes,
        { sourceValue: 'last', ...to('app', 'data.mode') },
        ...(random.chance(0.3) ? [random.pick(failures)] : []),
      ],
    },
    input,
    text: input.map((each) => YAML.stringify(each, style)).join('---\n'),
    env: { WORD: variable },
    file,
  };
}

const historyIn = (text) => objectsIn(text).map(({ metadata }) => metadata.annotations?.['krm-replace/history'] ?? '');

function throughLibrary(text, config) {
  try {
    return JSON.stringify(Manifest.parse(text).run(config).results);
  } catch (error) {
    return error.stack + JSON.stringify(error.results);
  }
}

test('no planted secret is printed or recorded', () => {
  let recorded = 0;
  forSeeds(12, (random) => {
    const { config, input, text, env, file } = randomRun(random);
    const cwd = folderWith({ 'config.yaml': config, 'app.yaml': text, 'word.txt': file });
    const run = (...flags) => krmReplace(['config.yaml', 'app.yaml', ...flags], { cwd, env });
    const list = { apiVersion: 'config.kubernetes.io/v1', kind: 'ResourceList', items: input };
    const hosted = krmReplace(['config.yaml'], { cwd, env, input: toYaml(list) });
    const [diff, written] = [run('--diff', '--explain'), run('--write', '--explain=a')];
    const history = historyIn(filesIn(cwd)['app.yaml']).join('\n');
    const again = run('--diff', '--explain');
    const fromResources = config.replacements.filter(({ source }) => !source?.env && !source?.file);
    const outputs = {
      diff: diff.stdout + diff.stderr,
      written: written.stderr,
      again: again.stdout + again.stderr,
      history,
      results: JSON.stringify(objectsIn(hosted.stdout)[0].results) + hosted.stderr,
      library: throughLibrary(text, { replacements: fromResources }),
    };
    assert.ok(leakIn(text), 'the search finds nothing in the input');
    assert.match(outputs.diff, diff.exitCode === 0 ? /^\+.*last/m : /^error: /m);
    for (const [name, output] of Object.entries(outputs)) assert.is(leakIn(output), undefined, `${name}: ${output}`);
    if (history.trim() !== '') recorded++;
  });
  assert.ok(recorded > 0);
});

test("the command's words and file names stay, whatever is secret", () => {
  const config = [{ source: { env: 'STAGE' }, targets: [{ select: {}, fieldPaths: ['data.stage'] }] }];
  const files = {
    'config.yaml': config,
    'production/app.yaml': toStream([resource('ConfigMap', 'c', { data: { stage: 'x' } })]),
  };
  for (const STAGE of ['production', 'a', 'change', 'source']) {
    const run = (...flags) =>
      krmReplace(['config.yaml', 'production', ...flags], { cwd: folderWith(files), env: { STAGE } });
    assert.is(run('--check').stdout, 'would change production/app.yaml\n');
    const { stdout, stderr } = succeeded(run('--diff', '--explain'));
    assert.match(stdout, '--- a/production/app.yaml\n+++ b/production/app.yaml\n');
    assert.match(stdout, '+  stage: (hidden)\n');
    assert.match(stderr, 'source: the environment variable STAGE = (hidden)');
    assert.match(stderr, 'ConfigMap c (production/app.yaml:1)');
  }
});

test.run();
