// What we parse ourselves, fed with scraps of its own syntax: each run ends in a result or a message, never a crash.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn, toStream } from '../dev/testing/command.js';
import { runText } from '../dev/testing/in-process.js';
import { forSeeds } from '../dev/testing/random.js';
import { StyledYaml } from '../dev/testing/styled-yaml.js';
import { formatPath } from '../resource/paths/field-path.js';

const press = (rest = {}, annotations = {}) =>
  toStream([
    {
      apiVersion: 'orchard.example/v1',
      kind: 'Press',
      ...rest,
      metadata: { name: 'p-a', labels: { a: 'b', n: '5' }, annotations },
    },
  ]);
const INPUT = press({
  a: {
    b: [{ name: 'x', a: 'y' }, 'x', null, []],
    c: '{"a": [1, {"b": "x"}]}',
    d: 'a: 1\n---\nb: x\n',
    e: '',
    f: 'eyJhIjogIngifQ==',
    g: {},
  },
  b: 1,
});
const scraps = (random, tokens, separator = '') => random.some(1, 6, () => random.pick(tokens)).join(separator);

/** Whether the run succeeded. */
function survives(config, input = INPUT, mode = 'strip') {
  const { text, messages } = runText(config, input, mode);
  const context = `${JSON.stringify(config)}\n${messages}`;
  assert.is(
    text === undefined,
    messages.some((message) => message.startsWith('error')),
    context,
  );
  assert.not.match(messages.join(), /undefined|\[object|NaN/, context);
  if (text !== undefined) assert.is(objectsIn(text).length, 1, context);
  return text !== undefined;
}

function fuzz(name, rounds, round) {
  test(name, () => {
    const outcomes = new Set();
    forSeeds(rounds, (random) => outcomes.add(round(random)));
    assert.is(outcomes.size, 2, 'some runs should succeed, and some fail');
  });
}

fuzz('field paths and options', 6000, (random) => {
  const segments = [
    'a',
    'a',
    'b',
    'c',
    'd',
    'e',
    'f',
    'g',
    '0',
    '1',
    '-',
    '*',
    '**',
    '[name=x]',
    '[=x]',
    '[a=.]',
    '[name=^z$]',
    'b[0]',
  ];
  const path = () =>
    random.chance(0.2)
      ? scraps(random, [...segments, '.', '.', '[', ']', '=', '\\', '"', '(', 'metadata', 'kind', '😀'])
      : `a.${scraps(random, segments, '.')
          .split('.')
          .slice(0, 1 + random.below(4))
          .join('.')}`;
  const choices = [
    { create: true },
    { optional: true },
    { delimiter: 'x', index: random.below(4) - 1 },
    { pattern: 'x|(y)' },
    { encoding: 'base64' },
    { mode: random.pick(['merge', 'append']) },
    { type: random.pick(['json', 'yaml', 'integer', 'string']) },
  ];
  const from = random.chance(0.7)
    ? { sourceValue: random.pick(['v', 1, null, { a: 'v' }, ['v'], '']) }
    : { source: { fieldPath: path() } };
  return survives(
    [
      {
        ...from,
        targets: [
          {
            select: {},
            fieldPaths: [path()],
            options: Object.assign({}, ...random.some(0, 2, () => random.pick(choices))),
          },
        ],
      },
    ],
    INPUT,
    random.pick(['strip', 'keep']),
  );
});

fuzz('selectors', 3000, (random) => {
  const key = random.pick(['labelSelector', 'annotationSelector', 'name', 'nameGlob', 'namespace']);
  const text = scraps(random, [
    'a',
    'n',
    'b',
    'p-',
    '5',
    '=',
    '!',
    ' in ',
    ' notin',
    '(',
    ')',
    ',',
    ' ',
    '>',
    '<',
    '"',
    '*',
    '|',
    '\\',
    '[',
    ']',
    '{',
    '}',
    '^',
    '$',
    '.',
    '?',
  ]);
  return survives([{ sourceValue: 2, targets: [{ select: { [key]: text }, fieldPaths: ['b'] }] }]);
});

fuzz('templates', 1000, (random) =>
  survives([
    {
      sources: { a: { fieldPath: 'b' } },
      template: scraps(random, ['$', '{', '}', 'a', '${a}', '$$', '\n', '${', 'constructor']),
      targets: [{ select: {}, fieldPaths: ['a.e'] }],
    },
  ]),
);

fuzz('history', 2000, (random) => {
  const whole = '{"version":1,"original":{"name":"a"},"renames":[{"by":"env","up":0,"prefix":"p-"}]}';
  const tokens = whole.match(/"[^"]*"|./g);
  const history = tokens
    .with(
      random.below(tokens.length),
      random.pick(['', 'null', '[]', '{}', '2', '-1', '""', '"name"', '"kind"', '"x"', 'true']),
    )
    .join('');
  return survives(
    { metadata: { name: 'env' }, namePrefix: 'q-' },
    press({}, { 'krm-replace/history': history }),
    'keep',
  );
});

test('damaged YAML is refused, or passes through as it is', () => {
  forSeeds(3000, (random) => {
    const whole = new StyledYaml(random).document();
    const cut = random.below(whole.length);
    const input =
      whole.slice(0, cut) +
      random.pick(['', ':', '[', '"', '\t', '&', '*', '- ', '\n', '? ', '\0', '---\n']) +
      whole.slice(cut + random.below(4));
    const { text, messages } = runText({ namePrefix: 'p-' }, input);
    assert.ok(text === input || /^error: input:\d+: not valid YAML/.test(messages[0]), input);
  });
});

test('a path as messages print it reaches that field', () => {
  for (const key of ['a.b', 'a[0]', '*', 'x y', 'a/b.c', '0']) {
    const { text } = runText(
      [{ sourceValue: 'new', targets: [{ select: {}, fieldPaths: [formatPath(['spec', key])] }] }],
      press({ spec: { [key]: 'old', other: 'old' } }),
    );
    assert.equal(objectsIn(text)[0].spec, { [key]: 'new', other: 'old' });
  }
});

test.run();
