import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  configMap,
  contentOf,
  edited,
  filling,
  historyOf,
  keep,
  named,
  pod,
  secret,
  write,
  writing,
} from '../dev/testing/histories.js';
import { inPlace } from '../dev/testing/in-process.js';

const ENV = 'spec.containers.0.env.0.value';
const fromEnv = (path, options = {}) => writing(write({ source: { env: 'PW' } }, path, options));
const variable = (value, name = 'URL') => pod({ env: [{ name, value }] });

/** Runs each config with its password, twice. */
function rotated(input, ...runs) {
  return runs.reduce((text, [config, PW]) => {
    const ran = keep(config, text, { env: { PW } });
    assert.ok(ran.text, ran.messages.join());
    assert.fixture(keep(config, ran.text, { env: { PW } }).text, ran.text);
    return ran.text;
  }, input);
}

test('neither a secret nor what it replaced is stored', () => {
  for (const [old, options, result] of [
    ['Zq81xOld', {}, 'Kk27y'],
    ['pg://app:Zq81x@Old@db/x', { pattern: 'app:(.*)@' }, 'pg://app:Kk27y@db/x'],
    ['app:Zq81xOld:db', { delimiter: ':', index: 1 }, 'app:Kk27y:db'],
  ]) {
    const config = fromEnv(ENV, options);
    const text = rotated(variable(old), [config, 'Mid:dle9'], [config, 'Mid:dle8'], [config, 'Kk27y']);
    assert.is(contentOf(text).env[0].value, result);
    assert.not.match(historyOf(text), /Zq81|Old|Mid|Kk27/);
  }
});

test('a marker that a secret replaces is stored, so that it can be found again', () => {
  for (const [marker, pattern] of [
    ['CHANGEME', 'CHANGEME'],
    ['__TOKEN__', '__[A-Z]+__'],
  ]) {
    const config = fromEnv(ENV, { pattern });
    assert.is(
      contentOf(rotated(variable(`a/${marker}`), [config, 'Zq81x'], [config, 'Kk27y'])).env[0].value,
      'a/Kk27y',
    );
  }
});

test("a Secret's text is not stored, nor a placeholder's default in it", () => {
  const input = secret({ a: 'pg://Zq81x:${p:=DefaultPw}@db', b: 'user=Zq81x\npass=Kk27y-${p}\n' });
  const text = inPlace(input, filling({ p: 'Sword1' }), filling({ p: 'Sword22' }));
  assert.equal(contentOf(text), { a: 'pg://Zq81x:Sword22@db', b: 'user=Zq81x\npass=Kk27y-Sword22\n' });
  assert.not.match(historyOf(text), /Zq81|Kk27|Default|Sword|db/);
});

test('a default that was used is read back from the resource', () => {
  const text = inPlace(secret({ a: '${p:=DefaultPw}' }), filling({}), filling({}));
  assert.not.match(historyOf(text), 'Default');
  assert.equal(contentOf(inPlace(text, named('env'))), { a: '${p:=DefaultPw}' });
});

test('an old value whose name says that it is secret is not stored, and a run that needs it stops', () => {
  for (const [input, path] of [
    [variable('Zq81xOld', 'DB_PASSWORD'), 'spec.containers.0.env.[name=DB_PASSWORD]'],
    [configMap({ apiToken: 'Zq81xOld' }), 'data.apiToken'],
    [pod({ args: ['--secret=Zq81xOld'] }), 'spec.containers.0.args.0'],
    [configMap({ 'a.yaml': 'a: 1\npassword: Zq81xOld\n' }), 'data.[a.yaml].password'],
    [secret({ 'a.json': '{"a": "Zq81xOld", "b": 1}' }), 'stringData.[a.json].a'],
  ]) {
    const text = rotated(input, [named('env', { remove: [{ select: {}, fieldPaths: [path] }] })]);
    assert.not.match(text, 'Zq81x');
    assert.match(keep(named('env'), text).messages[0], /^error: .*was secret and so is not in the history/);
    assert.equal(contentOf(inPlace(text, named('env', { edits: 'keep' }))), contentOf(text));
  }
});

test('a run stops if it would copy the hidden text', () => {
  const overwrite = write({ source: { env: 'PW' } }, 'data.a');
  const text = rotated(configMap({ a: 'Zq81xOld', b: '' }), [writing(overwrite), 'Kk27y']);
  const copying = writing(write({ source: { fieldPath: 'data.a' } }, 'data.b'), overwrite);
  assert.match(keep(copying, text, { env: { PW: 'Kk27y' } }).messages[0], /^error: .*data\.b: this run needs the text/);
});

test('a password that an earlier config rotates goes from the line that a later one wrote too', () => {
  const password = fromEnv(ENV, { pattern: 'app:([^@]*)@' });
  const host = named('host', { after: ['env'], replacements: [write('db1', ENV, { pattern: '\\$\\{host\\}' })] });
  const text = rotated(
    variable('pg://app:${pw}@${host}/db'),
    [password, 'Zq81xOld'],
    [host],
    [password, 'Kk27y'],
    [host],
  );
  assert.is(contentOf(text).env[0].value, 'pg://app:Kk27y@db1/db');
  assert.not.match(text, 'Zq81x');
});

test('what an entry hides is secret for any later config', () => {
  const text = rotated(configMap({ a: '', b: '' }), [fromEnv('data.a'), 'Kk27yNew']);
  const copy = named('copy', { after: ['env'], replacements: [write({ source: { fieldPath: 'data.a' } }, 'data.b')] });
  assert.not.match(historyOf(inPlace(text, copy)), 'Kk27y');
});

test('a short secret is hidden only in its own fields', () => {
  const config = writing(write({ source: { env: 'PW' } }, 'data.a'), write('1.3', 'data.b'));
  const history = historyOf(rotated(configMap({ a: '', b: '' }), [config, '3']));
  assert.equal(history.match(/now: .*/g), ['now: (hidden 1)', 'now: "1.3"']);
});

test('a secret is not mistaken for a text of its length that has taken its place', () => {
  const config = fromEnv('spec.containers.0.args.0');
  const text = edited(
    rotated(pod({ args: ['', 'keepme'] }), [config, 'Zq81xO']),
    'Zq81xO"\n        - keepme',
    'keepme"\n        - Zq81xO',
  );
  assert.match(keep(config, text, { env: { PW: 'Kk27yN' } }).messages[0], /^error: .*cannot be told which/);
});

test('two written secrets of one length that have changed places stop the run', () => {
  const config = (keys) =>
    named('env', {
      replacements: ['A', 'B'].map((env) =>
        write({ source: { env } }, 'spec.containers.0.args.*', { pattern: `__${env}__` }),
      ),
      ...keys,
    });
  const run = (text, A, B, keys) => keep(config(keys), text, { env: { A, B } });
  const once = run(pod({ args: ['-a', '__A__', '-b', '__B__'] }), 'Zq81xO', 'Kk27yN').text;
  const swapped = once.replace(/Zq81xO|Kk27yN/g, (text) => (text === 'Zq81xO' ? 'Kk27yN' : 'Zq81xO'));
  assert.match(run(swapped, 'Zq81xO', 'Kk27yN').messages[0], /^error: .*moved by hand/);
  assert.fixture(run(swapped, 'Zq81xO', 'Kk27yN', { edits: 'overwrite' }).text, once);
  // A rotation that makes the first key the second is no edit.
  assert.equal(contentOf(run(once, 'Mm55tP', 'Zq81xO').text).args, ['-a', 'Mm55tP', '-b', 'Zq81xO']);
});

test('the history says nothing of a secret beside the written one, and still sees them change places', () => {
  const filled = (other) => inPlace(secret({ keys: `\${p}\n${other}\n` }), filling({ p: 'Sword1' }));
  assert.is(historyOf(filled('Zq81xO')), historyOf(filled('Kk27yN')));
  const swapped = filled('Zq81xO').replace(/Sword1(\s+)Zq81xO/, 'Zq81xO$1Sword1');
  assert.match(keep(filling({ p: 'Sword1' }), swapped).messages[0], /^error: .*moved by hand/);
});

test("an edit beside a placeholder's value in a Secret is kept, or stops the run", () => {
  const once = inPlace(
    secret({ url: 'pg://admin:${p}@dbhost/x', ini: 'a=1\nurl=admin:${p}@dbhost\n' }),
    filling({ p: 'Sword1' }),
  );
  for (const [from, to] of [
    ['admin', 'administrator'],
    ['admin', 'a'],
    ['dbhost', 'otherhost'],
    ['dbhost', 'db'],
  ]) {
    const text = once.replaceAll(from, to);
    const expected = JSON.parse(JSON.stringify(contentOf(text)).replaceAll('Sword1', 'Kk27y'));
    assert.equal(contentOf(inPlace(text, filling({ p: 'Sword1' }), filling({ p: 'Kk27y' }))), expected);
    for (const edits of [undefined, 'overwrite']) {
      assert.match(keep(filling({ p: 'Kk27y' }, { edits }), text).messages.at(-1), /^error: /);
    }
  }
  for (const value of ['${p}', 'Kk27y']) {
    const text = once.replaceAll('Sword1', () => value);
    assert.is(contentOf(inPlace(text, filling({ p: 'Kk27y' }))).url, 'pg://admin:Kk27y@dbhost/x');
  }
  const shifted = once.replaceAll('admin', 'admin22').replaceAll('dbhost', 'dbho');
  assert.match(keep(filling({ p: 'Sword1' }), shifted).messages[0], /^error: .*moved by hand/);
});

test('a secret line that is shortened by hand does not take in the next line', () => {
  const config = (p) => filling({ p });
  const once = inPlace(secret({ ini: 'pass=${p}\nb\nc=1\n' }), config('Sword1'));
  assert.equal(contentOf(inPlace(edited(once, 'Sword1', 'Kk27'), config('Kk27'))), { ini: 'pass=Kk27\nb\nc=1\n' });
  assert.equal(contentOf(inPlace(once, config('Zq81\nxOld'), config('Kk27'))), { ini: 'pass=Kk27\nb\nc=1\n' });
});

test('a value in a Secret that is lengthened by hand is not taken for text beside it', () => {
  const config = filling({ p: 'Sword1' });
  const once = inPlace(secret({ url: 'admin:${p}@db' }), config);
  assert.match(keep(config, edited(once, 'Sword1', 'Sword12')).messages[0], /^error: .*it has been edited/);
});

test('a pattern finds the password in a Secret that was edited beside it', () => {
  const config = fromEnv('stringData.url', { pattern: 'app:([^@]*)@' });
  const once = rotated(secret({ url: 'pg://app:Zq81xOld@db/x' }), [{ ...config, history: true }, 'Sword1']);
  for (const [from, to] of [
    ['pg:', 'postgres:'],
    ['@db', '@other'],
  ]) {
    const { text, messages } = keep(config, edited(once, from, to), { env: { PW: 'Kk27y' } });
    assert.is(contentOf(text).url, 'pg://app:Kk27y@db/x'.replace(from, to));
    assert.match(messages.join(), /^warning: .*writes over the part that it sets$/);
  }
});

test('edits: overwrite does not make up secret text that an edit has changed', () => {
  const config = filling({ v: 'one' }, { edits: 'overwrite' });
  const once = inPlace(configMap({ password: 'ab-${v:=Xy12345}-cd' }), config);
  assert.match(keep(config, edited(once, 'ab-', 'abcd-')).messages[0], /^error: .*new original$/);
});

test('a text of the length of a secret is not overwritten as its copy, and a moved secret can be kept', () => {
  const config = (edits) => filling({ p: 'Sword1' }, { edits });
  const added = edited(inPlace(secret({ keys: 'a\n${p}\n' }), config()), 'Sword1', 'Sword1\n    Zq81xO');
  assert.match(keep(config('overwrite'), added).messages[0], /^error: .*cannot be told which/);
  const swapped = inPlace(secret({ keys: '${p}\nZq81xO\n' }), config()).replace(/Sword1(\s+)Zq81xO/, 'Zq81xO$1Sword1');
  assert.equal(contentOf(keep(config('keep'), swapped).text), { keys: 'Zq81xO\nSword1\n' });
});

test('the comment on a removed secret is not stored', () => {
  const input = 'kind: ConfigMap\nmetadata:\n  name: a\ndata:\n  a: b\n  password: Zq81xOld # was Kk27yOlder\n';
  const removal = named('env', { remove: [{ select: {}, fieldPaths: ['data.password'] }] });
  assert.not.match(inPlace(input, removal), /Zq81|Kk27/);
});

test("an earlier config runs though a later one's secret shares a letter with the text that it replaced", () => {
  const target = (key) => ({ select: { kind: 'Secret' }, fieldPaths: [`stringData.${key}`] });
  const config = (name, key, more) => ({
    metadata: { name },
    history: true,
    replacements: [{ source: { env: 'PW' }, targets: [target(key)] }],
    ...more,
  });
  const [first, second] = [config('first', 'a'), config('second', 'b', { after: ['first'] })];
  const input = '{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: Old11, b: p-Zq8x978459.y}}\n';
  const text = rotated(input, [first, 'Kk27q'], [second, 'as-9_Zq8x130951.y-only'], [first, 'Mm38r']);
  assert.match(text, 'a: Mm38r, b: as-9_Zq8x130951.y-only');
});

test.run();
