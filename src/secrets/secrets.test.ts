import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toStream, toYaml } from '../dev/testing/command.js';
import { readDocument } from '../io/parse.js';
import { isSecretField } from './secret-fields.js';
import { Secrets } from './secrets.js';

const base64 = (text) => Buffer.from(text).toString('base64');
const secret = (stringData, data = {}) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 's' },
  stringData,
  data,
});
const holder = (rest) => ({ apiVersion: 'example.com/v1', kind: 'Holder', metadata: { name: 'h' }, ...rest });

function secretsOf(...objects) {
  const secrets = new Secrets();
  secrets.addResources(readDocument({ text: toStream(objects) }).resources);
  return secrets;
}

test("a Secret's values are hidden encoded and decoded, and its keys are not", () => {
  const secrets = secretsOf(secret({ password: 'Plum-Tree-77' }, { token: base64('Fig-Leaf-12') }));
  assert.is(
    secrets.hide(`password=Plum-Tree-77 token=Fig-Leaf-12, ${base64('Plum-Tree-77')}, ${base64('Fig-Leaf-12')}.`),
    'password=(hidden) token=(hidden), (hidden), (hidden).',
  );
});

test('so are the pieces of a value', () => {
  const documents = [
    '{"db": {"user": "Piece-1"}}',
    'db:\n  users: [Piece-1]\n',
    'db: x\n# Piece-1\n',
    'A=b\nexport PASS="Piece-1" # why\n',
    '[db]\npassword = Piece-1\n',
    'Server=a;Password=Piece-1;Pool=5',
    'postgres://app:Piece%2D1@db:5432/shop',
    'https://example.com/?token=Piece-1&a=b',
    '-----BEGIN KEY-----\r\nPiece-1\r\n-----END KEY-----',
    JSON.stringify({ auths: { 'example.com': { auth: base64('me:Piece-1') } } }),
  ];
  for (const text of documents) {
    assert.is(secretsOf(secret({}, { a: base64(text) })).hide('db <Piece-1>'), 'db <(hidden)>', text);
  }
});

test('what every document has is no piece', () => {
  const secrets = secretsOf(secret({ config: 'apiVersion: v1\nkind: Config\nmetadata:\n  tls: true\n' }));
  const text = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  tls: true\n';
  assert.is(secrets.hide(text), text);
});

test("a config file's small numbers, and its words where they are keys or in the name of a resource, stay", () => {
  const config = 'groupBy: [namespace]\ntype: prometheus\norgId: 1\npassword: swordfish\n';
  const secrets = secretsOf(secret({ config }), holder({ metadata: { name: 'prometheus-k8s' } }));
  assert.is(
    secrets.hide('{"namespace": "kube-prometheus", "version": 1, "a": "swordfish"}'),
    '{"namespace": "kube-prometheus", "version": 1, "a": "(hidden)"}',
  );
  assert.is(secrets.hideInKey('metadata.namespace'), 'metadata.namespace');
  secrets.add('prometheus');
  assert.is(secrets.hide('kube-prometheus'), 'kube-(hidden)');
});

test('Secrets are found inside other resources and inside strings', () => {
  const inner = secret({ a: 'Plum-Tree-77' });
  const holders = [
    holder({ objects: [inner] }),
    holder({ spec: { forProvider: { manifest: inner } } }),
    holder({ data: { a: toStream([holder({}), inner]) } }),
    holder({ data: { a: `{{ if .a }}: [\n---\n${toYaml(inner)}` } }),
    holder({ data: { a: JSON.stringify(holder({ data: { b: toYaml(inner) } })) } }),
    holder({ data: { a: `kind: Secret\nstringData:\n  a: new # Plum-Tree-77\n` } }),
    ...['', ' ', '  '].map((space) => holder({ binaryData: { a: base64(space + JSON.stringify(inner)) } })),
    holder({ spec: { kind: 'SecretList', items: [{ stringData: inner.stringData }] } }),
    { ...secret({}), metadata: { name: 's', annotations: { 'last-applied-configuration': JSON.stringify(inner) } } },
  ];
  for (const each of holders) assert.is(secretsOf(each).hide('<Plum-Tree-77>'), '<(hidden)>', toYaml(each));
  assert.not.ok(secretsOf(holder({ data: inner.stringData, ref: { kind: 'Secret' } })).holds('Plum-Tree-77'));
});

test('a secret is found however it is spelled', () => {
  const text = `it's "a" \\n pa$$/wörd 🔑+<1>`;
  const secrets = secretsOf(secret({ a: text }));
  const json = (each) => JSON.stringify(each).slice(1, -1);
  const spellings = [
    json(text),
    json(json(json(text))),
    text.replaceAll("'", "''"),
    json(text).replace(/[^ -~]|[<>]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    json(text).replace('🔑', '\\U0001F511').replace('ö', '\\xF6').replace('pa', 'p\\\n    a'),
    text.replaceAll(' ', '\r\n    '),
    encodeURIComponent(text),
    new URLSearchParams({ a: text }).toString().slice(2),
    ...['', 'a', 'ab'].map((before) => base64(`${before}${text}!`)),
    Buffer.from(text).toString('base64url'),
    base64(base64(JSON.stringify({ text }))),
    base64(`user:${text}`).replace(/.{20}(?=.)/g, '$&\n  '),
  ];
  for (const spelling of spellings) assert.is(secrets.hide(`(${spelling})`), '((hidden))', spelling);
});

test('a very short secret of the input is hidden as a word, and one that the run moves always', () => {
  const secrets = secretsOf(secret({ a: 'ab', b: 'root' }));
  assert.is(secrets.hide('label ab a b YWI= zero other chroot'), 'label (hidden) a b (hidden) zero other ch(hidden)');
  secrets.add('ab');
  assert.is(secrets.hide('label'), 'l(hidden)el');
});

test('an everyday word blanks no key, unless the run moves it and it is a whole word there', () => {
  const secrets = secretsOf(secret({ a: 'name', b: 'Plum-Tree-77' }));
  secrets.add('meta');
  assert.is(secrets.hideInKey('metadata.name.meta.aPlum-Tree-77'), 'metadata.name.(hidden).a(hidden)');
});

test('allow overrides everything, for that text alone', () => {
  const long = `${'0123456789'.repeat(20)}x`;
  const secrets = secretsOf(secret({ user: 'shop', url: 'db://shop-admin:Plum-77@db', long }));
  secrets.add('shop-admin');
  secrets.allow('shop-admin');
  secrets.allow(`>${long}`);
  assert.is(secrets.hide('shop-admin, shop, db://shop-admin:Plum-77@db'), 'shop-admin, (hidden), (hidden)');
  assert.not.ok(secrets.holds(`>${long}`));
});

test('a value from the environment is public once it is written, if only into images, names and labels', () => {
  const isHidden = (...paths) => {
    const secrets = new Secrets();
    const written = secrets.addUnlessPublic('v1.2.3');
    assert.ok(secrets.holds('v1.2.3'));
    for (const path of paths) written(path.split('.'));
    return secrets.holds('v1.2.3');
  };
  const open = [
    'spec.containers.0.image',
    'metadata.name',
    'metadata.namespace',
    'metadata.labels.a',
    'data.v.image.tag',
  ];
  assert.not.ok(isHidden(...open));
  for (const path of ['env.0.value', 'data.name', 'metadata.annotations.name', 'image.password', 'spec.userName']) {
    assert.ok(isHidden(path, ...open) && isHidden(...open, path), path);
  }
});

test('a child knows what its parents do, and they learn nothing from it', () => {
  const [a, b] = [secretsOf(secret({ a: 'Plum-77' })), new Secrets()];
  b.add('Fig-12');
  let child = new Secrets(a, b);
  for (let step = 0; step < 20_000; step++) child = new Secrets(child, a);
  child.add('Oak-34');
  child.allow('Fig-12');
  assert.equal(
    [a, b, child].map((each) => each.hide('Plum-77,Fig-12,Oak-34')),
    ['(hidden),Fig-12,Oak-34', 'Plum-77,(hidden),Oak-34', '(hidden),Fig-12,(hidden)'],
  );
});

test('resources are not read until there is text to check', () => {
  const secrets = new Secrets();
  secrets.addResources([
    {
      get id() {
        throw new Error('was read');
      },
    },
  ]);
  assert.throws(() => secrets.holds('a'), /was read/);
});

test('a field is secret under the data of a Secret at any depth', () => {
  const object = holder({ data: { a: 'b' }, objects: [secret({ a: '{"b": 1}' })] });
  const paths = [
    ['objects', 0, 'stringData', 'a', 'b'],
    ['objects', 0, 'data', 'new'],
    ['objects', 0, 'metadata'],
    ['data', 'a'],
  ];
  assert.equal(
    paths.map((path) => isSecretField(object, path)),
    [true, true, false, false],
  );
});

test("a config file's durations, Service addresses and words within a constant stay, unless they are a whole secret", () => {
  const address = 'http://metrics.tools.svc:9090';
  const text = `RuntimeDefault 30s ${address}/`;
  const pieces = ['Default', '30s', address];
  const secrets = secretsOf(secret({ config: toYaml(pieces) }));
  assert.is(secrets.hide(text), text);
  assert.is(secrets.hide('Default -pDefault, Defaults'), '(hidden) -p(hidden), (hidden)s');
  for (const piece of pieces) secrets.add(piece);
  for (const each of [secrets, secretsOf(secret({ ...pieces }))]) {
    assert.is(each.hide(text), 'Runtime(hidden)/');
  }
});

test('a piece that may be a credential is hidden even if another resource has it in the clear', () => {
  for (const piece of [
    'swordfish',
    '123456s',
    'http://a.b.svc/Plum-77',
    'http://me:pw@a.b.svc',
    'https://a1.example',
  ]) {
    const secrets = secretsOf(secret({ config: toYaml({ a: piece }) }), holder({ data: { a: piece } }));
    assert.is(secrets.hide(`<${piece}>`), '<(hidden)>');
  }
});

test.run();
