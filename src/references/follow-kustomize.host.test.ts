import { test } from 'uvu';
import * as assert from 'uvu/assert';
import YAML from 'yaml';
import { folderWith, krmReplace, objectsIn, succeeded, toStream } from '../dev/testing/command.js';

const named = (kind, name, rest = {}, namespace = 'old') => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, namespace },
  ...rest,
});
const SPEC = {
  address: 'cart:7070',
  peer: 'db-0.cart.old.svc',
  user: 'system:serviceaccount:old:bot',
  targetNamespace: 'old',
  tokenSecretRef: { name: 'token' },
  login: 'token',
};
const APP = [
  named('Service', 'cart', { spec: { ports: [{ port: 7070 }] } }),
  named('StatefulSet', 'db', { apiVersion: 'apps/v1' }),
  named('ServiceAccount', 'bot'),
  named('Probe', 'probe', { apiVersion: 'example.com/v1', spec: SPEC }),
];

function build(config, more = {}) {
  const cwd = folderWith({
    'base/kustomization.yaml': {
      resources: ['app.yaml'],
      nameSuffix: '-b',
      secretGenerator: [{ name: 'token', namespace: 'old', literals: ['a=b'] }],
      ...more,
    },
    'base/app.yaml': toStream(APP),
    'top/kustomization.yaml': { resources: ['../base'], namePrefix: 'k-', namespace: 'new' },
    'config.yaml': config,
  });
  const { stdout, stderr } = succeeded(krmReplace(['-k', 'top', 'config.yaml'], { cwd }));
  const find = (kind) => objectsIn(stdout).find((each) => each.kind === kind);
  const warnings = stderr.split('\n').filter((line) => line.startsWith('warning'));
  return { find, warnings, spec: find('Probe').spec, token: find('Secret').metadata.name };
}

test("followKustomize alone makes every form follow kustomize's renames and hashes", () => {
  const { spec, token, warnings } = build({ followKustomize: true });
  assert.match(token, /^k-token-b-\w{10}$/);
  assert.equal(spec, {
    address: 'k-cart-b:7070',
    peer: 'k-db-b-0.k-cart-b.new.svc',
    user: 'system:serviceaccount:new:k-bot-b',
    targetNamespace: 'new',
    tokenSecretRef: { name: token },
    login: 'token',
  });
  assert.equal(warnings, []);
});

test('without it, only the fields that a config lists follow', () => {
  assert.equal(build({ replacements: [] }).spec, SPEC);
  const byRow = build({
    nameReferences: [{ kind: 'Secret', fieldSpecs: [{ kind: 'Probe', path: 'spec/tokenSecretRef/name' }] }],
  });
  assert.equal([byRow.spec, byRow.warnings], [{ ...SPEC, tokenSecretRef: { name: byRow.token } }, []]);
  const listed = build({ followReferences: [{ fieldPaths: ['spec.login', 'spec.address'] }] });
  assert.equal([listed.spec, listed.warnings], [{ ...SPEC, login: listed.token, address: 'k-cart-b:7070' }, []]);
});

test('it mends generated data, and warns of likely references with an entry that settles them', () => {
  const generator = {
    configMapGenerator: [
      { name: 'env', namespace: 'old', literals: ['CART_HOST=cart', 'LOGIN_SECRET=token', 'WATCH_NAMESPACE=old'] },
    ],
  };
  const warned = build({ followKustomize: true }, generator);
  assert.equal(warned.find('ConfigMap').data, { CART_HOST: 'k-cart-b', LOGIN_SECRET: 'token', WATCH_NAMESPACE: 'old' });
  assert.is(warned.warnings.length, 2, warned.warnings.join('\n'));
  const entries = warned.warnings.map((warning) => YAML.parse(warning.slice(warning.indexOf('{select'))));
  assert.equal(build({ followKustomize: true, ignoreReferences: entries }, generator).warnings, []);
  const { find, token, warnings } = build({ followKustomize: true, followReferences: entries }, generator);
  assert.equal(find('ConfigMap').data, { CART_HOST: 'k-cart-b', LOGIN_SECRET: token, WATCH_NAMESPACE: 'new' });
  // The Secret's hash can change while the ConfigMap's stays.
  assert.match(warnings.join('\n'), /^[^\n]*no pod rolls[^\n]*$/);
});

test.run();
