import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn } from '../dev/testing/command.js';
import { inPlace, runText } from '../dev/testing/in-process.js';

const map = (data) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: site\ndata: ${JSON.stringify(data)}\n`;
const secret = (data) => map(data).replace('ConfigMap', 'Secret').replace('\ndata:', '\nstringData:');
const pod = (container) =>
  `apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - ${JSON.stringify({ name: 'web', ...container })}\n`;
const write = (sourceValue, path, options = {}) => ({
  sourceValue,
  targets: [{ select: {}, fieldPaths: [path], options }],
});
const config = (name, ...replacements) => ({ metadata: { name }, replacements });
const env = (...replacements) => config('env', ...replacements);
const dataOf = (text) =>
  objectsIn(text).map(({ data, stringData, spec }) => data ?? stringData ?? spec?.containers[0])[0];
const historyOf = (text) => objectsIn(text)[0].metadata.annotations?.['krm-replace/history'];
const keep = (plan, text, setting?) => runText(plan, text, 'keep', setting);
/** The text after the whole pipeline has been run on it this often. */
const rounds = (times, input, ...pipeline) =>
  Array.from({ length: times }, () => pipeline)
    .flat()
    .reduce((text, plan) => {
      const ran = keep(plan, text, { pipeline });
      if (ran.text === undefined) throw new Error(ran.messages.join());
      return ran.text;
    }, input);
/** As a user would, without touching the annotation. */
const edited = (text, from, to) =>
  text.replace(/^(?!.*krm-replace\/history).*$/gm, (line) => line.replace(from, () => to));

const IMAGE = 'spec.containers.0.image';
const ARGS = 'spec.containers.0.args';
const registry = (value) => write(value, IMAGE, { delimiter: '/', index: 0 });
const tag = (value) => write(value, IMAGE, { delimiter: ':', index: 1 });
const api = (value, path = `${ARGS}.*`, more = {}) => write(value, path, { pattern: '\\$\\(API\\)', ...more });

test('a value that holds its delimiter is replaced whole, and its record goes when it no longer needs one', () => {
  const other = inPlace(
    pod({ image: 'docker.io/web:1' }),
    env(registry('ghcr.io/acme')),
    env(registry('ghcr.io/other')),
  );
  assert.is(dataOf(other).image, 'ghcr.io/other/web:1');
  assert.equal(objectsIn(inPlace(other, env(registry('quay.io')))), objectsIn(pod({ image: 'quay.io/web:1' })));
});

test('a write that finds its place again leaves no record, also beside one that needs it', () => {
  const input = pod({ image: 'docker.io/web:1', env: [] });
  const quiet = [
    tag('2'),
    write('x', 'spec.containers.0.env.[name=A].value', { create: true }),
    write('3', IMAGE, { pattern: ':(.*)' }),
  ];
  assert.is(historyOf(inPlace(input, env(...quiet))), undefined);
  const before = inPlace(input, env(registry('ghcr.io/acme'), tag('2')));
  assert.fixture(inPlace(before, env(registry('ghcr.io/acme'), tag('3'))), before.replace('web:2', 'web:3'));
  const apart = inPlace(input, config('a', registry('ghcr.io/acme')), config('b', tag('2')));
  assert.fixture(
    inPlace(apart, config('a', registry('ghcr.io/acme')), config('b', tag('3'))),
    apart.replace('web:2', 'web:3'),
  );
});

test('a pattern that matches nothing fails, wherever its value stands', () => {
  const { messages } = keep(
    env(write('true', 'data.a', { pattern: '(?m)^tls=(.*)' })),
    map({ a: 'metrics=true\ntls = false\n' }),
  );
  assert.match(messages[0], /error: .*does not match/);
});

test('a changed prefix or namespace changes only what was written', () => {
  const input = `${pod({ args: ['$(API)', 's3://dev-db-archive', 'db.default.svc'] })}---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: db}}\n`;
  const copy = (fieldPath, pattern) => ({
    source: { name: 'db', fieldPath },
    targets: [{ select: { kind: 'Pod' }, fieldPaths: [`${ARGS}.*`], options: { pattern } }],
  });
  const plan = (namePrefix, namespace) => ({
    ...env(copy('metadata.name', '\\$\\(API\\)'), copy('metadata.namespace', '\\.(\\w+)\\.svc')),
    namePrefix,
    namespace,
  });
  assert.equal(dataOf(inPlace(input, plan('', 'x'), plan('dev-', 'archive'), plan('prod-', 'barn'))).args, [
    'prod-db',
    's3://dev-db-archive',
    'db.barn.svc',
  ]);
});

test('a record is the part that changed, and not the file around it or the value', () => {
  const file = `${'filler=1\n'.repeat(2000)}api=$(API)\n`;
  const history = historyOf(inPlace(map({ a: file }), env(api('value '.repeat(500), 'data.a'))));
  assert.ok(history.length < 250, history);
});

test('edits beside the written text, and a reordered list, lose no record', () => {
  const text = inPlace(pod({ args: ['--peer=one', '--api=$(API):80'] }), env(api('one')));
  const cases = [
    ['"--peer=one","--api=one:80"', '"--api=one:80","--peer=one"', ['--api=two:80', '--peer=one']],
    ['--api=one:80', '--url=one:80', ['--peer=one', '--url=two:80']],
    ['--api=one:80', '--api=one:8443 one', ['--peer=one', '--api=two:8443 one']],
    ['--api=one:80', '--api=$(API):80', ['--peer=one', '--api=two:80']],
  ];
  for (const [from, to, args] of cases) {
    const { text: after, messages } = keep(env(api('two')), edited(text, from, to));
    assert.equal([dataOf(after).args, messages], [args, []], to);
  }
});

test('an edit of the written text wins and warns, optional or not, and the other places go on', () => {
  for (const more of [{}, { optional: true }]) {
    const text = inPlace(
      pod({ args: ['--peer=one', '--api=$(API):80', '--b=$(API)'] }),
      env(api('one', undefined, more)),
    );
    for (const mine of ['mine', 'one2', 'my-one', '']) {
      const { text: after, messages } = keep(env(api('two', undefined, more)), edited(text, 'api=one', `api=${mine}`));
      assert.equal(dataOf(after).args, ['--peer=one', `--api=${mine}:80`, '--b=two']);
      assert.match(messages.join(), /^warning: .*args\.\*: what an earlier run wrote here has been edited/);
      assert.fixture(keep(env(api('two', undefined, more)), after).text, after);
    }
  }
  for (const [options, value] of [
    [{ delimiter: '.', index: -1 }, 'one'],
    [{ delimiter: '.', index: 0 }, 'one.x'],
  ]) {
    const text = edited(inPlace(map({ a: 'b.c' }), env(write(value, 'data.a', options))), 'one', 'mine');
    const { text: after, messages } = keep(env(write('two', 'data.a', options)), text);
    assert.equal([after, messages.length], [text, 1]);
  }
});

test('a copy of the written text stops the run', () => {
  const text = edited(inPlace(pod({ args: ['$(API)'] }), env(api('one'))), '"one"', '"one","one"');
  assert.match(keep(env(api('two')), text).messages[0], /error: .*args\.\*: .*now stands in more places/);
});

test('an appended item is replaced where a user has moved it, with its comment', () => {
  const input =
    'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - name: web\n    args:\n    - a\n';
  const plan = (value) => env(write(value, ARGS, { mode: 'append' }));
  const moved = inPlace(input, plan('one')).replace('- a\n    - one\n', '- one # first\n    - a\n');
  assert.fixture(inPlace(moved, plan('one')), moved);
  assert.match(inPlace(moved, plan('two')), '    - two # first\n    - a\n');
});

test('deleting or rewording a target drops its record and leaves what it wrote; reordering its keys does not', () => {
  const text = inPlace(pod({ args: ['$(API)'] }), env(api('one')));
  for (const plan of [env(), env(write('two', `${ARGS}.*`, { pattern: 'API', optional: true }))]) {
    assert.fixture(inPlace(text, plan), pod({ args: ['one'] }));
  }
  const reordered = {
    targets: [{ options: { create: false, Pattern: '\\$\\(API\\)' }, fieldPaths: [`${ARGS}.*`], select: {} }],
    sourceValue: 'two',
  };
  assert.equal(dataOf(inPlace(text, env(reordered))).args, ['two']);
});

test("a record serves only its own target, and no other config's or resource's", () => {
  const text = inPlace(
    map({ a: 'x', b: '$(API)' }),
    env(write('one', 'data.a', { delimiter: '.', index: -1 }), api('one', 'data.b')),
  );
  assert.match(keep(config('other', api('two', 'data.b')), text).messages[0], /does not match/);
  assert.equal(dataOf(inPlace(text, env(api('two', 'data.b')))), { a: 'one.x', b: 'two' });
  const beside = `${inPlace(map({ a: 'x' }), { ...env(), namePrefix: 'p-' })}---\n${map({ a: 'one.x' }).replace('site', 'other')}`;
  const { text: plain } = runText(
    { ...env(write('one', 'data.a', { delimiter: '.', index: -1 })), namePrefix: 'q-' },
    beside,
  );
  assert.equal(
    objectsIn(plain).map(({ data }) => data.a),
    ['one.x', 'one.one.x'],
  );
});

test('a field that is read and then written is put back for the next run', () => {
  const copy = (from, to) => ({ source: { fieldPath: from }, targets: [{ select: {}, fieldPaths: [to] }] });
  const swap = env(copy('data.a', 'data.spare'), copy('data.b', 'data.a'), copy('data.spare', 'data.b'));
  assert.equal(dataOf(inPlace(map({ a: '1', b: '2', spare: '' }), swap, swap)), { a: '2', b: '1', spare: '1' });
});

test('two configs that write into one text keep their order', () => {
  const prepend = (name, value) => config(name, write(value, 'data.a', { delimiter: '.', index: -1 }));
  const text = inPlace(map({ a: 'x' }), prepend('a', 'one'), prepend('b', 'two'));
  const { text: after, messages } = keep(prepend('a', 'new'), text);
  assert.equal([dataOf(after).a, messages], ['two.new.x', []]);
  assert.fixture(inPlace(after, prepend('b', 'two')), after);
});

test('a config fills a placeholder in what an earlier one wrote whole', () => {
  const [whole, fill] = [
    (port) => config('a', write(`http://$(API):${port}`, 'data.a')),
    config('b', api('one', 'data.a')),
  ];
  const text = inPlace(map({ a: '' }), whole(80), fill);
  assert.fixture(inPlace(text, whole(80)), text);
  assert.is(dataOf(inPlace(text, whole(90), fill)).a, 'http://one:90');
});

test('where the order of two configs matters and is not known, the run says so', () => {
  const [piece, prepend] = [
    (value) => config('a', write(value, 'data.a', { delimiter: '/', index: 1 })),
    config('b', write('p', 'data.a', { delimiter: '/', index: -1 })),
  ];
  const text = inPlace(map({ a: 'x/y' }), piece('one'), prepend);
  assert.match(keep(piece('two'), text).messages[0], /error: .*data\.a: the config b also writes into this text/);
  assert.is(dataOf(keep(piece('two'), text, { pipeline: [config('a'), config('b')] }).text).a, 'p/x/two');
});

test('the history of a secret is the same for any secret of that length and form, and outlasts edits beside it', () => {
  const input = secret({ a: 'user=admin\npass=$(API)\n' });
  const [one, two] = ['swordfish', 'Hunter2ab'].map((value) => inPlace(input, env(api(value, 'stringData.a'))));
  assert.is(historyOf(one), historyOf(two));
  assert.not.match(historyOf(one), /admin|user|pass|digest/);
  const more = edited(edited(one, 'user=admin', '# db\\nuser=root'), 'swordfish\\n', 'swordfish\\nport=1\\n');
  assert.is(dataOf(inPlace(more, env(api('new-one', 'stringData.a')))).a, '# db\nuser=root\npass=new-one\nport=1\n');
});

test('a secret that was written over is not stored, and the run fails if it is needed', () => {
  const piece = (value) => env(write(value, 'stringData.a', { delimiter: ':', index: 1 }));
  const text = inPlace(secret({ a: 'admin:hunter2:db' }), piece('new:one'));
  assert.not.match(text, 'hunter2');
  assert.is(dataOf(inPlace(text, piece('newer:two'))).a, 'admin:newer:two:db');
  const merge = (value) => env(write(value, 'stringData', { mode: 'merge' }));
  const merged = inPlace(secret({ a: 'hunter2' }), merge({ a: 'one' }), merge({ a: 'two' }));
  assert.not.match(merged, 'hunter2');
  assert.match(
    keep(merge({ b: 'one' }), merged).messages[0],
    /error: .*stringData\.a: the value that was removed or written over here is needed again/,
  );
});

test('a write whose place another has moved says that the old place may hold its value', () => {
  const text = inPlace(pod({ image: 'docker.io/web:1' }), env(registry('ghcr.io/acme'), tag('2')));
  assert.match(
    keep(env(registry('host:5000/acme'), tag('3')), text).messages.join(),
    /^warning: .*image: an earlier write into this text has moved/,
  );
});

test('what a later config removes is there again for an earlier one', () => {
  const removal = { metadata: { name: 'b' }, remove: [{ select: {}, fieldPaths: ['data.a'] }] };
  const copy = config('a', { source: { fieldPath: 'data.a' }, targets: [{ select: {}, fieldPaths: ['data.b'] }] });
  assert.equal(dataOf(rounds(2, map({ a: 'one', b: '' }), copy, removal)), { b: 'one' });
});

test('a removed field comes back when its resource is no longer chosen, or else the run fails', () => {
  const plan = (namespace) => ({
    ...env(),
    namespace,
    remove: [{ select: { namespace: 'prod' }, fieldPaths: ['*.debug'], allowEmpty: true }],
  });
  assert.equal(dataOf(inPlace(map({ a: 'x', debug: 'on' }), plan('prod'), plan('prod'), plan('dev'))), {
    a: 'x',
    debug: 'on',
  });
  for (const input of [secret({ debug: 'swordfish' }), map({ debug: 'swordfish'.repeat(50) })]) {
    const removed = inPlace(input, plan('prod'), plan('prod'));
    assert.not.match(removed, 'swordfish');
    assert.throws(() => inPlace(removed, plan('dev')), /debug: the value that was removed/);
  }
});

test('many removals of one target share a record, which outlasts a field that a user adds', () => {
  const plan = { ...env(), remove: [{ select: {}, fieldPaths: ['data.*'] }] };
  const input = map(Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`key${index}`, 'x'])));
  const removed = inPlace(input, plan);
  const kinds = (text) => JSON.parse(historyOf(text)).writes.map(({ op }) => op);
  assert.equal([dataOf(removed), kinds(removed)], [{}, ['gone']]);
  assert.fixture(inPlace(removed, plan), removed);
  const added = inPlace(edited(removed, 'data: {}', 'data: {a: b}'), plan);
  assert.equal([dataOf(added), kinds(added)], [{}, ['gone', 'remove']]);
  assert.fixture(inPlace(added, plan), added);
});

test('a removal outlasts a value that it matches too, and an item that a user adds', () => {
  const plan = (v) => ({
    metadata: { name: 'env' },
    values: { v },
    steps: [{ substitute: {} }, { remove: [{ select: {}, fieldPaths: [`${ARGS}.[=b]`] }] }],
  });
  assert.equal(dataOf(inPlace(pod({ args: ['${v}', 'b'] }), plan('x'), plan('b'), plan('c'))).args, ['c']);
  const removal = { ...env(), remove: [{ select: {}, fieldPaths: ['**.ports.*.hostPort'] }] };
  const removed = inPlace(pod({ ports: [{ hostPort: 1 }] }), removal);
  const { text, messages } = keep(removal, edited(removed, '[{}', '[{}, {hostPort: 2}'));
  assert.equal([dataOf(text).ports, messages], [[{}, {}], []]);
});

test('a write to what an earlier config of the pipeline reads or selects by is recorded, and no other', () => {
  const copy = config('a', { source: { fieldPath: 'data.a' }, targets: [{ select: {}, fieldPaths: ['data.b'] }] });
  const later = config('b', write('new', 'data.a'), write('new', 'data.c'));
  const text = rounds(3, map({ a: 'one', b: '', c: '' }), copy, later);
  assert.equal(dataOf(text), { a: 'new', b: 'one', c: 'new' });
  assert.equal(
    JSON.parse(historyOf(text)).writes.map(({ at }) => at),
    [['data', 'a']],
  );
  assert.is(
    historyOf(rounds(2, map({ a: 'one', b: '', c: '' }), copy, config('b', write('new', 'data.c')))),
    undefined,
  );
  const bump = (newTag) => ({ ...config('a'), images: [{ name: 'web', newTag }] });
  const mirror = { ...config('b'), images: [{ name: 'web', newName: 'mirror.example/web' }] };
  const bumped = rounds(1, rounds(1, pod({ image: 'web:1' }), bump('2'), mirror), bump('3'), mirror);
  assert.is(dataOf(bumped).image, 'mirror.example/web:3');
});

test('a reference that a later config took away comes back under the present name', () => {
  const input = `${map({})}---\n${pod({})}  volumes: [{name: a, configMap: {name: site}}]\n`;
  const patch = (value) =>
    config('b', {
      sourceValue: value,
      targets: [{ select: {}, fieldPaths: ['$pod.spec'], options: { mode: 'patch' } }],
    });
  const prefix = (namePrefix) => ({ ...config('a'), namePrefix });
  const removed = rounds(2, input, prefix('p-'), patch({ volumes: null }));
  const run = (text) => rounds(1, text, prefix('q-'), patch({ hostname: 'a' }));
  const killed = `${run(removed).split('---\n')[0]}---\n${removed.split('---\n')[1]}`;
  for (const text of [removed, killed]) assert.is(objectsIn(run(text))[1].spec.volumes[0].configMap.name, 'q-site');
});

test('a secret that an earlier config reads cannot be overwritten in place', () => {
  const pipeline = [
    config('a', { source: { fieldPath: 'stringData.a' }, targets: [{ select: {}, fieldPaths: ['stringData.b'] }] }),
    config('b', write('new', 'stringData.a')),
  ];
  assert.throws(() => rounds(1, secret({ a: 'swordfish', b: '' }), ...pipeline), /an earlier config of the pipeline/);
});

test('like items of a reordered list are not taken for each other', () => {
  const press = (...items) => `apiVersion: a.example/v1\nkind: Press\nmetadata:\n  name: a\nspec:\n${items.join('')}`;
  const swapped = (text) => text.replace(/^(- .*\n)(- .*\n)/m, '$2$1');
  const ports = (x) => ({ ...env(), values: { x }, substitute: {} });
  const filled = inPlace(press('- {host: a, port: "p${x}"}\n', '- {host: b, port: p80}\n'), ports('80'));
  assert.equal(objectsIn(inPlace(swapped(filled), ports('81')))[0].spec, [
    { host: 'b', port: 'p80' },
    { host: 'a', port: 'p81' },
  ]);
  const password = (p) => ({
    ...env({ source: { values: 'p', secret: true }, targets: write('', 'spec.*', { pattern: 'PH' }).targets }),
    values: { p },
  });
  const hidden = inPlace(press('- PH\n', '- keepme\n'), password('abcdef'));
  assert.equal(objectsIn(inPlace(swapped(hidden), password('ghijkl')))[0].spec, ['keepme', 'ghijkl']);
});

test('what an optional source wrote goes when the source does', () => {
  const optional = (path) => ({ source: { values: path, options: { optional: true } } });
  const plan = (values) => ({
    ...env({ ...optional('a'), targets: [{ select: {}, fieldPaths: [`${ARGS}.0`] }] }),
    images: [{ name: 'web', newTag: optional('a') }],
    values,
  });
  const input = pod({ image: 'web:1', args: ['old'] });
  assert.equal(objectsIn(inPlace(input, plan({ a: 'one' }), plan({ a: 'two' }), plan({}))), objectsIn(input));
});

test("a placeholder's default that has become a Secret's text is not stored twice", () => {
  const plan = (values) => ({ ...env(), values, substitute: {} });
  const text = inPlace(secret({ a: 'pass=${p:=swordfish};' }), plan({}), plan({}));
  assert.not.match(historyOf(text), 'swordfish');
  assert.is(dataOf(inPlace(text, plan({ p: 'other' }), plan({}))).a, 'pass=swordfish;');
});

test('lines of one shape in a Secret are not taken for each other', () => {
  const plan = (x, y) => ({ ...env(), values: { x, y }, substitute: {} });
  const text = inPlace(secret({ a: 'aa=${x}\nbb=${y}\n' }), plan('oneone', 'yyyyyy'));
  for (const [lines, expected] of [
    ['cc=mypass\\naa=oneone\\nbb=yyyyyy', 'cc=mypass\naa=twotwo\nbb=wwwwww\n'],
    ['bb=yyyyyy\\naa=oneone', 'bb=wwwwww\naa=twotwo\n'],
  ]) {
    assert.is(dataOf(inPlace(edited(text, 'aa=oneone\\nbb=yyyyyy', lines), plan('twotwo', 'wwwwww'))).a, expected);
  }
});

test('a secret that a pattern matched is written again without being stored', () => {
  const plan = (value) => env(write(value, 'stringData.a', { pattern: 'old[0-9]+' }));
  const text = inPlace(secret({ a: 'a=old123;b=old45' }), plan('swordfish'));
  assert.not.match(text, /old\d/);
  assert.is(dataOf(inPlace(text, plan('new'), plan('new'))).a, 'a=new;b=new');
});

test('an old password that the pattern spells out is not stored either', () => {
  const plan = (value) => env(write(value, 'stringData.a', { pattern: 'oldpass77' }));
  const text = inPlace(secret({ a: 'x-oldpass77' }), plan('swordfish'));
  assert.not.match(text, 'oldpass77');
  assert.is(dataOf(inPlace(text, plan('new'), plan('new'))).a, 'x-new');
});

test('a number that a write made an integer takes a fraction again', () => {
  const plan = (value) => env(write(value, 'ratio'));
  assert.match(
    inPlace('{apiVersion: a.example/v1, kind: Press, metadata: {name: a}, ratio: 1.5}', plan('2'), plan('2.5')),
    'ratio: 2.5',
  );
});

test('an empty annotations map outlasts a history', () => {
  const input = map({ a: 'x' }).replace('site\n', 'site\n  annotations: {}\n');
  assert.equal(objectsIn(inPlace(input, { ...env(), namePrefix: 'p-' }, env())), objectsIn(input));
});

test('a damaged record is refused', () => {
  const text = inPlace(map({ a: '$(API)' }), env(api('one', 'data.a')));
  for (const [from, to] of [
    ['"op":"text"', '"op":"paint"'],
    ['"length":3,', ''],
    ['"at":["data"', '"at":[1'],
  ]) {
    assert.match(keep(env(), text.replace(from, to)).messages[0], /error: .*is damaged: a write has no valid/);
  }
});

test.run();
