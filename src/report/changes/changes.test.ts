import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toStream } from '../../dev/testing/command.js';
import { forSeeds } from '../../dev/testing/random.js';
import { configMap } from '../../dev/testing/repository.js';
import { Secrets } from '../../secrets/secrets.js';
import { changesOf } from './builds.js';
import { asMarkdown } from './markdown.js';
import { asText, sectionsOf } from './sections.js';

const side = (objects, secrets = new Secrets()) => ({ text: toStream(objects), errors: [], secrets });
const sections = (builds, secrets) =>
  sectionsOf(
    changesOf(
      Object.entries(builds).map(([name, [before, after]]) => ({
        name,
        before: side(before),
        after: side(after, secrets),
      })),
      'main',
    ),
  );
const text = (builds, secrets) => asText(sections(builds, secrets), (_, line) => line).join('');
const markdown = (builds) => asMarkdown(sections(builds), 'some changed', 'main');
/** The lines below the names of the build and the resource. */
const fields = (before, after, secrets) =>
  text({ app: [[before], [after]] }, secrets)
    .trimEnd()
    .split('\n')
    .slice(2);

const thing = (spec, name = 'a') => ({ apiVersion: 'example.com/v1', kind: 'Thing', metadata: { name }, spec });
const secret = (stringData, name = 's') => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name }, stringData });
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index));

test('a field shows its type, and a new map shows whole', () => {
  assert.equal(fields(thing({ a: 1, b: null, 'x.y': [] }), thing({ a: '1', c: { d: [1] }, 'x.y': {} })), [
    '-   spec.a: 1',
    '+   spec.a: "1"',
    '-   spec.b: null',
    '-   spec.[x.y]: []',
    '+   spec.[x.y]: {}',
    '+   spec.c:',
    '+     d:',
    '+     - 1',
  ]);
});

test('items are paired by name, or else by their neighbours, and a move shows', () => {
  const [a, b] = [{ name: 'a', value: 1 }, { name: 'b' }];
  assert.equal(fields(thing([a]), thing([b, { ...a, value: 2 }])), [
    '+   spec.0:',
    '+     name: b',
    '-   spec.[name=a].value: 1',
    '+   spec.[name=a].value: 2',
  ]);
  assert.equal(fields(thing(['p', 'q', 'r']), thing(['o', 'p', 'Q', 'r'])), [
    '+   spec.0: o',
    '-   spec.2: q',
    '+   spec.2: Q',
  ]);
  assert.equal(fields(thing([a, b]), thing([b, a])), ['-   spec.(order): a, b', '+   spec.(order): b, a']);
  assert.match(
    text({
      app: [
        [thing(1), thing(1, 'b')],
        [thing(1, 'b'), thing(1)],
      ],
    }),
    'The resources are in another order.',
  );
});

test('a long text is compared by line, and its resource is paired across its hash', () => {
  const lines = (fifth) => `${numbered(10, (index) => (index === 5 ? fifth : `line ${index}`)).join('\n')}\n`;
  assert.equal(
    fields(configMap('c-42m7gbmgc9', { file: lines('old') }), configMap('c-fm2mh8fdb2', { file: lines('new') })),
    [
      '-   metadata.name: c-42m7gbmgc9',
      '+   metadata.name: c-fm2mh8fdb2',
      '    data.file:',
      '      ...',
      '      line 3',
      '      line 4',
      '-     old',
      '+     new',
      '      line 6',
      '      line 7',
      '      ...',
    ],
  );
  assert.match(text({ app: [[configMap('c-production')], [configMap('c-staging')]] }), '- ConfigMap c-production');
});

test('failures come first', () => {
  const builds = [
    ...['a', 'b'].map((name) => ({ name, before: side([thing(1)]), after: side([thing(2)]) })),
    { name: 'c', before: side([]), after: { ...side([]), text: undefined } },
  ];
  assert.equal(
    sectionsOf(changesOf(builds, 'main')).map((each) => each.builds),
    [['c'], ['a', 'b']],
  );
});

test('a resource is paired across its version, and across its hash only if no other could be meant', () => {
  const names = ['c-42m7gbmgc9', 'c-fm2mh8fdb2'];
  const inVersion = (version) => names.map((name) => ({ ...thing(1, name), apiVersion: `example.com/${version}` }));
  assert.equal(
    text({ app: [inVersion('v1'), inVersion('v2')] }).match(/^. Thing.*/gm),
    names.map((name) => `~ Thing ${name}`),
  );
  assert.equal(text({ app: [inVersion('v1'), [thing(1, 'c-2222222222')]] }).match(/^. Thing/gm), [
    '+ Thing',
    '- Thing',
    '- Thing',
  ]);
});

test("the keys inside a Secret's value are not shown, and keys that are hidden stay apart", () => {
  assert.not.match(fields(secret({ a: { inner: 1 } }), secret({ a: { inner: 2 } })).join(), 'inner');
  const known = secret({ a: 'swordfish', b: 'hunter-two' });
  const report = text({ app: [[known], [known, thing({ swordfish: 'one', 'hunter-two': 'other' })]] });
  assert.not.match(report, /swordfish|hunter-two/);
  assert.match(report, /: one\n.*: other\n/);
});

test('a new resource is shown once, whatever each build calls it', () => {
  const added = (namespace) => [[], [{ ...thing(1), metadata: { name: 'a', namespace, labels: { b: 'c' } } }]];
  assert.is(
    text({ dev: added('dev'), prod: added('prod') }),
    `# 2 builds: dev, prod\n+ Thing dev/a, prod/a\n+   apiVersion: example.com/v1\n+   kind: Thing
+   metadata:\n+     labels:\n+       b: c\n+   spec: 1\n\n`,
  );
});

test('the resources of a build that is gone stay with it', () => {
  const builds = [
    { name: 'gone', before: side([thing(1)]), after: undefined },
    { name: 'kept', before: side([thing(2, 'b')]), after: side([]) },
  ];
  assert.is(
    asText(sectionsOf(changesOf(builds, 'main')), (_, line) => line).join(''),
    '# gone\n- The build is gone.\n- Thing a\n\n# kept\n- Thing b\n\n',
  );
});

test('a change that builds share is shown once, whatever they call the resource', () => {
  const build = (name, own) => [[thing({ image: 1, own: 1 }, name)], [thing({ image: 2, own }, name)]];
  assert.is(
    text({ dev: build('dev-a', 1), prod: build('prod-a', 5), same: [[thing(1)], [thing(1)]] }),
    `# 2 builds: dev, prod\n~ Thing dev-a, prod-a\n-   spec.image: 1\n+   spec.image: 2\n
# prod\n~ Thing prod-a\n-   spec.own: 1\n+   spec.own: 5\n\n`,
  );
  assert.is(
    text({
      app: [
        [thing(1), thing(1, 'b')],
        [thing(2), thing(2, 'b')],
      ],
    }).match(/^~ Thing [ab]$/gm).length,
    2,
  );
});

test('any change to a random resource shows a line that is added or removed', () => {
  forSeeds(300, (random) => {
    const draw = (depth) => {
      const kind = random.below(depth > 2 ? 1 : 3);
      if (kind === 1) return random.some(0, 3, () => draw(depth + 1));
      if (kind === 2) return Object.fromEntries(random.some(0, 2, () => [random.pick(['name', 'b']), draw(depth + 1)]));
      return random.pick([1, '1', '', null, 'a', 'a\n', 'a\nb', 'a\nb\n', 'a\r\nb', 'a\nb\n\n']);
    };
    const [before, after] = [thing(draw(0)), thing(draw(0))];
    const shown = (sign) =>
      fields(before, after)
        .filter((line) => line[0] === sign)
        .map((line) => line.slice(1));
    const sorted = (value) => JSON.stringify(value, ['spec', 'name', 'b']);
    assert.is(JSON.stringify(shown('-')) !== JSON.stringify(shown('+')), sorted(before) !== sorted(after));
  });
});

test('secrets are hidden where they stand and wherever else they turn up, in any build', () => {
  const [old, now, key] = ['hunter-two', 'swordfish-9', 'first-line-of-key\nsecond-line-of-key\n'];
  const encoded = Buffer.from(now).toString('base64');
  const uses = (password) => [
    configMap('c', { url: `db://me:${password}@host`, file: `a\npassword=${password}\n${key}`, [password]: 'x' }),
    thing([{ name: password, encoded }], password),
  ];
  const shown = text({
    a: [
      [secret({ password: old, pin: '7' })],
      [secret({ password: now, pin: '8', key }), secret({ short: '9' }, 'new')],
    ],
    b: [uses(old), uses(now)],
    nested: [
      [thing({})],
      [thing({ object: secret({ pin: '6' }), text: toStream([secret({ token: 'inner-token' })]) })],
    ],
  });
  assert.not.match(shown, new RegExp(`${old}|${now}|${encoded}|line-of-key|inner-token|[6-9]`));
  assert.match(shown, '-   stringData.pin: (hidden)\n+   stringData.pin: (hidden)\n');
  assert.match(shown, '+   data.url: db://me:(hidden)@host\n');
});

test('a short secret is hidden only in its own fields', () => {
  const secrets = new Secrets();
  secrets.add('42');
  secrets.noteField('42', ['spec', 'pin']);
  const nested = toStream([secret({ a: 'b', inner: 'q7' })]);
  const shown = fields(thing({ pin: '17', replicas: 1 }), thing({ pin: '42', replicas: 42, nested }), secrets);
  assert.equal(shown.slice(0, 4), [
    '-   spec.pin: (hidden)',
    '+   spec.pin: (hidden)',
    '-   spec.replicas: 1',
    '+   spec.replicas: 42',
  ]);
  assert.not.match(shown.join(), 'q7');
});

test('the text that a moved secret replaces is hidden, and so is a secret in a failure', () => {
  const secrets = new Secrets();
  secrets.add('swordfish');
  const [before, after] = ['hunter', 'swordfish'].map((word) =>
    thing({ a: word, b: `x\ny=${word}`, c: [{ value: word }] }),
  );
  assert.not.match(fields(before, after, secrets).join(), /hunter|swordfish/);
  const failed = { text: undefined, errors: ['cannot use swordfish'], secrets };
  assert.equal(changesOf([{ name: 'a', before: side([]), after: failed }], 'main')[0].changes[0].lines, [
    { sign: '!', text: '  cannot use (hidden)' },
  ]);
});

test("users' text can neither leave its code block nor steer a terminal", () => {
  const value = '```\n</details> @all\r````\x1b[2J\n';
  const comment = markdown({ '```\n# x': [[thing('a\nb')], [thing(value)]] });
  const [, fence, body] = /^### some changed since `main`\n\n(`+)diff\n([^]*)\n\1\n$/.exec(comment);
  assert.not.match(body, fence);
  assert.ok(body.split('\n').every((line) => /^[-+#~ ] /.test(line)));
  assert.not.match(comment, /\r|\p{Cc}(?<!\n)/u);
  assert.is(asMarkdown([], 'none', 'a`b'), '### none since `` a`b ``\n');
});

test('a comment stays within 65,536 characters, and says what it cut', () => {
  const small = [[thing(1, 'small')], [thing(2, 'small')]];
  for (const [builds, loss, kept] of [
    [
      { big: [[], [thing(numbered(20_000, (index) => `é${index}`))]], small },
      /comment:\*\* \d+ lines\./,
      '+   spec: 2',
    ],
    [{ wide: [[thing('a')], [thing('😀'.repeat(50_000))]], small }, 'the end of 1 long line', '+   spec: 2'],
    [{ many: [[], numbered(3000, (index) => thing(1, `a${index}`))] }, /\d+ more resources in 1 build/, 'Thing a0'],
    [
      Object.fromEntries(numbered(3000, (index) => [`overlays/${'x'.repeat(30)}${index}`, small])),
      'lines',
      '3000 builds',
    ],
  ]) {
    const comment = markdown(builds);
    assert.ok(Buffer.byteLength(comment) <= 65_536 && comment.isWellFormed());
    assert.match(comment, loss);
    assert.match(comment, kept);
    assert.ok(comment.endsWith('\n```\n'));
  }
  assert.not.match(markdown({ small }), 'Cut');
});

test.run();
