// kustomize prints and parses YAML with the library that Flux uses, so pasting into its output gives Flux's value.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn } from '../../../dev/testing/command.js';
import { runText } from '../../../dev/testing/in-process.js';
import { builtIn } from '../../../dev/testing/kustomize.js';
import { forSeeds } from '../../../dev/testing/random.js';

const VALUES = {
  WORD: 'word',
  NUMBER: '12',
  EMPTY: '',
  SPACED: ' a b ',
  QUOTE: '"',
  TICK: "it's",
  LIST: '[a, 1]',
  HASH: 'a #b',
  SLASH: 'a\\nb',
};
const SCRAPS = [
  ...Object.keys(VALUES).map((name) => `\${${name}}`),
  ...Array(3).fill(' ${EMPTY} '),
  ...Array(6).fill('some words '),
  '$$',
  'x'.repeat(31),
  '  ',
  ...' \n\t:#-"\'\\é\u{1f600}[1',
];

function drawResource(random, index) {
  const text = [
    ...random.some(0, random.pick([1, 4, 16]), () => random.pick(SCRAPS)),
    random.pick(SCRAPS.slice(0, 12)),
  ];
  const keys = random.some(0, 4, () => random.pick([0, 'k', 'a-longer-key']));
  const spec = keys.reduce(
    (inner, key) => (key === 0 ? [inner] : { [key]: inner }),
    text.join('') + random.pick(['', ' end']),
  );
  return { apiVersion: 'example.com/v1', kind: 'Thing', metadata: { name: `r${index}` }, spec };
}

const byName = (text) => Object.fromEntries(objectsIn(text).map(({ metadata, spec }) => [metadata.name, spec]));
const printed = (text) => {
  const { exitCode, stdout, stderr } = builtIn({}, text);
  assert.is(exitCode, 0, stderr);
  return stdout;
};

test('random strings get the value that printing, pasting and parsing gives, or the run stops', () => {
  forSeeds(2, (random) => {
    const results = random
      .some(400, 400, (index) => JSON.stringify(drawResource(random, index)))
      .map((input) => ({ input, ours: runText({ values: VALUES, substitute: { dialect: 'flux' } }, input).text }))
      .filter(({ ours }) => ours !== undefined);
    assert.ok(results.length > 200);
    const pasted = printed(results.map(({ input }) => input).join('\n---\n')).replace(/\$\$|\$\{(\w+)\}/g, (_, name) =>
      name ? VALUES[name] : '$',
    );
    const theirs = byName(printed(pasted));
    for (const { input, ours } of results) {
      const [[name, spec]] = Object.entries(byName(ours));
      assert.equal(spec, theirs[name], input);
    }
  });
});

test.run();
