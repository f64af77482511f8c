// In place, each run must give the values that a fresh run on the original gives, whatever quotes the last one wrote.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn } from '../../dev/testing/command.js';
import { inPlace, runText } from '../../dev/testing/in-process.js';
import { forSeeds } from '../../dev/testing/random.js';

const HEAD = 'apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\nspec:\n';
const PLACEHOLDERS = `${HEAD}  plain: \${V}\n  double: "\${V}"\n  single: '\${V}'\n  tagged: !!str \${V}\n  list:\n  - \${V}\n  - "\${V}"\n`;
const MARKS = `${HEAD}  plain: old # kpt-set: \${V}\n  double: "old" # kpt-set: \${V}\n  number: 1 # kpt-set: \${V}\n`;
const TEXTS = ['word', '3', '0.5', 'true', '', '[a]'];

for (const [input, config, values] of [
  [PLACEHOLDERS, { substitute: {} }, [...TEXTS, '1.10', 'a: b', 'a\nb', ['a'], { a: 'b' }]],
  [PLACEHOLDERS, { substitute: { dialect: 'flux' } }, [...TEXTS, '"3"']],
  [PLACEHOLDERS.replace(/ {2}tagged.*\n/, ''), { substitute: { dialect: 'clusterctl' } }, TEXTS],
  [MARKS, { setters: {}, namePrefix: 'p-' }, [...TEXTS, '1.10', 'a\nb']],
]) {
  test(JSON.stringify(config), () => {
    forSeeds(10, (random) => {
      let text = input;
      for (const V of random.some(4, 4, () => random.pick(values))) {
        const each = { metadata: { name: 'env' }, values: { V }, ...config };
        text = inPlace(text, each);
        assert.equal(objectsIn(text)[0].spec, objectsIn(runText(each, input).text)[0].spec, text);
      }
    });
  });
}

test('setters alone leave no history, even where they change a name or a type', () => {
  const input = MARKS.replace('{name: a}', '\n  name: a # kpt-set: a${V}');
  const expected = input.replace('name: a', 'name: a5').replaceAll('old', '5').replace('number: 1', 'number: 5');
  assert.is(inPlace(input, { values: { V: '5' }, setters: {} }), expected);
});

test.run();
