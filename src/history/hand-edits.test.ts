import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn } from '../dev/testing/command.js';
import { configMap, contentOf, edited, filling, keep, named, pod } from '../dev/testing/histories.js';
import { inPlace } from '../dev/testing/in-process.js';

const LINES = configMap({ text: 'timeout=${v}\nhost=example\n' });

/** The content after a run with one value, an edit, and a run with another; and that run's messages. */
function afterEdit(input, from, to, keys = {}) {
  const { text, messages } = keep(filling({ v: 'two' }, keys), edited(inPlace(input, filling({ v: 'one' })), from, to));
  return [text && contentOf(text), messages.filter((message) => !message.startsWith('info')).join()];
}

test('edits elsewhere are kept, and lists may be reordered', () => {
  assert.equal(afterEdit(LINES, '    timeout=one\n    host=example', '    a=b\n    host=other\n    timeout=one'), [
    { text: 'a=b\nhost=other\ntimeout=two\n' },
    '',
  ]);
  const rules = 'kind: Press\nmetadata:\n  name: a\nspec:\n- {host: a, to: "${v}"}\n- {host: b, to: one}\n';
  assert.equal(
    afterEdit(rules, '- {host: a, to: "one"}\n- {host: b, to: one}', '- {host: b, to: one}\n- {host: a, to: "one"}'),
    [
      [
        { host: 'b', to: 'one' },
        { host: 'a', to: 'two' },
      ],
      '',
    ],
  );
});

test('a text that says was, or what this run would write, is no edit', () => {
  for (const text of ['${v}', 'two']) {
    assert.equal(afterEdit(LINES, '=one', `=${text}`), [{ text: 'timeout=two\nhost=example\n' }, '']);
    assert.equal(afterEdit(pod({ args: ['-a', '-b=${v}'] }), '=one', `=${text}`)[0].args, ['-a', '-b=two']);
    assert.equal(afterEdit(configMap({ a: '${v}' }), 'one', text), [{ a: 'two' }, '']);
  }
});

test('a field or item that is gone is forgotten, with one warning', () => {
  for (const [input, line] of [
    [configMap({ a: 'b', c: '${v}' }), '  c: one\n'],
    [pod({ args: ['a', '${v}', 'b'] }), '        - one\n'],
    [
      pod({
        env: [
          { name: 'A', value: 'one' },
          { name: 'B', value: '${v}' },
        ],
      }),
      '        - name: B\n          value: one\n',
    ],
  ]) {
    const { text, messages } = keep(filling({ v: 'two' }), edited(inPlace(input, filling({ v: 'one' })), line, ''));
    assert.match(messages.join(), /^warning: [^,]* is gone, so the history forgets it$/);
    assert.not.match(text, 'two');
    assert.equal(keep(filling({ v: 'two' }), text), { text, messages: [] });
  }
});

test('an item that is renamed by hand is found by what it says', () => {
  assert.equal(afterEdit(pod({ image: 'web:${v}' }), '- name: web', '- name: new'), [
    { name: 'new', image: 'web:two' },
    '',
  ]);
});

test('what the run would overwrite either way is overwritten with a warning, and was stays', () => {
  const config = named('env', { history: true, images: [{ name: 'web', newTag: '2' }] });
  const once = inPlace(pod({ image: 'web:1' }), config);
  const { text, messages } = keep(config, edited(once, 'web:2', 'web:3'));
  assert.fixture(text, once);
  assert.match(messages.join(), /^warning: .*edited by hand, and the config writes over it/);
});

test('an edit beside the written words is merged', () => {
  assert.equal(afterEdit(pod({ image: '${v}/web:1.0' }), ':1.0', ':1.1')[0].image, 'two/web:1.1');
  for (const [keys, from, to, name] of [
    [(v) => ({ namePrefix: `${v}-` }), 'dev-site', 'dev-api', 'prod-api'],
    [(v) => ({ nameSuffix: `-${v}` }), 'site-dev', 'site-api-dev', 'site-api-prod'],
  ]) {
    const once = inPlace(configMap({}), named('env', keys('dev')));
    const copied = inPlace(`${once}---\n${edited(once, from, to)}`, named('env', { ...keys('prod'), strict: true }));
    assert.is(objectsIn(copied)[1].metadata.name, name);
  }
});

test('any other edit stops the run, until edits says what to do', () => {
  for (const to of ['=mine', '=one.1', '=my-one', '=']) {
    assert.match(
      afterEdit(LINES, '=one', to)[1],
      `was "timeout=\${v}", the config made it "timeout=one", and it has been edited to "timeout${to}"`,
    );
    assert.equal(afterEdit(LINES, '=one', to, { edits: 'keep' }), [{ text: `timeout${to}\nhost=example\n` }, '']);
    assert.equal(afterEdit(LINES, '=one', to, { edits: 'overwrite' }), [{ text: 'timeout=two\nhost=example\n' }, '']);
  }
});

test('a written line that is gone, or has a new twin, is not guessed at', () => {
  for (const to of ['retries=one', 'timeout=one\n    timeout=one']) {
    assert.match(afterEdit(LINES, 'timeout=one', to)[1], /^error: .*cannot be told which/);
    assert.not.match(afterEdit(LINES, 'timeout=one', to, { edits: 'keep' })[0].text, 'two');
  }
});

test('edits: overwrite leaves no written line without an entry', () => {
  const keys = { edits: 'overwrite' };
  assert.equal(afterEdit(LINES, 'timeout=one', 'timeout=one\n    timeout=one', keys), [
    { text: 'timeout=two\ntimeout=two\nhost=example\n' },
    '',
  ]);
  assert.match(
    afterEdit(LINES, 'timeout=one', 'a=b', keys)[1],
    /^warning: .*was "timeout=\$\{v\}".*put it back by hand/,
  );
  const mixed = configMap({ a: 'x=one\nx=${v}\n' });
  assert.match(afterEdit(mixed, 'x=one', 'x=one\n    x=one', keys)[1], /^error: .*cannot be told which.*new original$/);
});

test('of equal lines, only those that were written change', () => {
  const text = inPlace(
    configMap({ a: 'x=one\nx=${v}\nx=one\nx=${v}\n' }),
    filling({ v: 'one' }),
    filling({ v: 'two' }),
  );
  assert.equal(contentOf(text), { a: 'x=one\nx=two\nx=one\nx=two\n' });
});

test('a line that was removed from a text that has grown since is put back only where it is removed again', () => {
  const removal = named('env', {
    remove: [{ select: {}, fieldPaths: ['data.[a.yaml].b.debug'], options: { optional: true }, allowEmpty: true }],
  });
  const once = inPlace(configMap({ 'a.yaml': 'a:\n  x: 1\nb:\n  debug: 1\n  y: 1\n' }), removal);
  assert.equal(contentOf(inPlace(edited(once, 'y: 1', 'y: 1\n    c: 1'), removal)), {
    'a.yaml': 'a:\n  x: 1\nb:\n  y: 1\nc: 1\n',
  });
  assert.match(
    keep(removal, edited(once, 'x: 1', 'x: 1\n      z: 1')).messages[0],
    /^error: .*its place cannot be told/,
  );
});

test('text that is put in front of a prefix is not beside it', () => {
  const config = named('env', { namePrefix: 'dev-' });
  const text = edited(inPlace(configMap({}), config), 'name: dev-site', 'name: my-dev-site');
  assert.match(keep(config, text).messages[0], /^error: .*edited to "my-dev-site"/);
});

test.run();
