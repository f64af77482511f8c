import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Manifest } from './index.js';

const start = Manifest.parse('apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: site\ndata:\n  a: x/$(API)\n');
const write = (sourceValue, options, name?) => ({
  metadata: { name },
  replacements: [{ sourceValue, targets: [{ select: {}, fieldPaths: ['data.a'], options }] }],
});
const fill = (value) => write(value, { pattern: '\\$\\(API\\)' }, 'fill');
const textOf = (manifest) => manifest.resources[0].data.a;

test('chained runs keep their history, through filter, transform, append and text', () => {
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
  assert.is(textOf(start.run(piece('one')).run(prepend).run(piece('two')).run(prepend)), 'p/two/$(API)');
});

test('a first run takes nothing as written', () => {
  assert.is(textOf(start.run(write('x', { delimiter: '/', index: -1 }))), 'x/x/$(API)');
});

test('a run that cannot have a history fails only whoever needs one', () => {
  const config = { drop: [{ select: { kind: 'ConfigMap' } }] };
  const once = start.run(config);
  assert.equal(once.run({ namePrefix: 'p-' }).resources, []);
  assert.throws(() => once.toString({ keepHistory: true }), /drop cannot be undone/);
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
