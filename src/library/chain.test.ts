import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Manifest } from './index.js';

const start = Manifest.parse('apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: site\ndata:\n  a: x/$(API)\n');
const write = (sourceValue, options, name?) => ({
  metadata: { name },
  replacements: [{ sourceValue, targets: [{ select: {}, fieldPaths: ['data.a'], options }] }],
});
const fill = (value) => write(value, { pattern: '\\$\\(API\\)' });
const textOf = (manifest) => manifest.resources[0].data.a;

test('chained runs keep the records of their writes, through filter, transform, append and text', () => {
  const once = start.run(fill('one'));
  const between = [
    once,
    once.filter(() => true),
    once.transform((object) => void (object.data.b = 'y')),
    Manifest.parse('').append(once),
    Manifest.parse(once.toString({ keepHistory: true })),
  ];
  for (const manifest of between) assert.is(textOf(manifest.run(fill('two')).run(fill('two'))), 'x/two');
  assert.not.match(once.toString(), 'history');
});

test('a chain knows the order of its configs', () => {
  const piece = (value) => write(value, { delimiter: '/', index: 0 }, 'piece');
  const prepend = write('p', { delimiter: '/', index: -1 }, 'prepend');
  assert.is(textOf(start.run(piece('one')).run(prepend).run(piece('two'))), 'p/two/$(API)');
});

test('a first run takes nothing as written', () => {
  assert.is(textOf(start.run(write('x', { delimiter: '/', index: -1 }))), 'x/x/$(API)');
});

test('a write that cannot be recorded fails only whoever needs the record, and shows no secret', () => {
  const config = [
    {
      sources: { a: { fieldPath: 'stringData.a' } },
      template: '${a}!',
      targets: [{ select: {}, fieldPaths: ['stringData.a'] }],
    },
  ];
  const once = Manifest.of([
    { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' }, stringData: { a: 'hunter2' } },
  ]).run(config);
  assert.match(once.run({ namePrefix: 'p-' }).toString(), 'hunter2!');
  for (const needs of [() => once.toString({ keepHistory: true }), () => once.run(config)]) {
    assert.throws(
      needs,
      ({ message }) => message.includes('stringData.a: a second run') && !message.includes('hunter2'),
    );
  }
});

test("the values of a run are laid over the config's own", () => {
  const config = {
    values: { a: 'one', b: 'two' },
    replacements: [
      {
        sources: { a: { values: 'a' }, b: { values: 'b' } },
        template: '${a} ${b}',
        targets: [{ select: {}, fieldPaths: ['data.a'] }],
      },
    ],
  };
  assert.is(textOf(start.run(config, { values: { b: 2 } })), 'one 2');
});

test.run();
