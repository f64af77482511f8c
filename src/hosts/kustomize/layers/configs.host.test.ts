import { join, resolve } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { krmReplace, objectsIn, succeeded, toYaml } from '../../../dev/testing/command.js';
import {
  assertFails,
  buildTop,
  config,
  hostsIn,
  jsonPatch,
  layer,
  named,
  overlaid,
  pod,
  writing,
} from '../../../dev/testing/layers.js';
import { COMPONENT, repositoryWith } from '../../../dev/testing/random-kustomizations.js';

const WEB = [pod('web')];
const API = named('Service', 'api');
const READING = { values: { host: 'base' }, ...writing({ source: { values: 'host' } }) };
const PLUGINS = ['--', '--enable-alpha-plugins'];
const hosts = (...args) => hostsIn(buildTop(...args));
const host = (...args) => Object.values(hosts(...args))[0];

test('a config may be inline, one of several in a file, or in a folder that patches it', () => {
  const setting = (text, name?) =>
    config(writing({ sourceValue: text }, { options: { delimiter: '.', index: 9 } }), name);
  const top = (transformers) => layer('top', { objects: WEB, transformers });
  assert.is(host(top([toYaml(setting('inline'))])), 'unset.inline');
  assert.is(
    host({ ...top(['two.yaml']), 'top/two.yaml': `${toYaml(setting('z', 'z'))}---\n${toYaml(setting('a', 'a'))}` }),
    'unset.z.a',
  );
  const folder = (fields) => ({
    ...top(['../configs']),
    ...layer('configs', { objects: [setting('listed')], ...fields }),
  });
  assert.is(host(folder({})), 'unset.listed');
  assert.is(
    host(folder({ patches: [jsonPatch({ name: 'config' }, 'replace', '/replacements/0/sourceValue', 'patched')] })),
    'unset.patched',
  );
});

test('its numbers are as written, and its files and arguments are read from its kustomization', () => {
  const text = toYaml(config(writing({ sourceValue: 'NUMBER' }))).replace('NUMBER', '1.10');
  assert.is(host({ ...overlaid({ objects: WEB, config: {} }), 'base/config.yaml': text }), '1.10');
  const sources = { file: { file: 'host.txt' }, a: { values: 'a' }, b: { values: 'b' }, env: { env: 'HOST' } };
  const fields = {
    argsOneLiner: '--set a=1 --values values.yaml',
    ...writing({ sources, template: '${file} ${a} ${b} ${env}' }),
  };
  const files = {
    ...overlaid({ objects: WEB, config: fields }),
    'base/host.txt': 'file',
    'base/values.yaml': { b: 2 },
  };
  assert.is(host(files, [], { HOST: 'env' }), 'file 1 2 env');
  assertFails(buildTop(overlaid({ objects: WEB, config: { argsOneLiner: '--write' } })), 'can only be --set');
});

test("a source's unquoted number or date is copied as its file spells it, as kustomize does", () => {
  for (const text of ['1.10', '1.0', '0755', '2020-01-01', 'True', '12345678901234567890']) {
    const fields = writing({ source: { kind: 'Release', fieldPath: 'version' } });
    const app = `${toYaml(WEB[0])}---\n${toYaml(named('Release', 'r'))}version: ${text}\n`;
    const files = { ...overlaid({ objects: WEB, config: fields }, { namePrefix: 'p-' }), 'base/app.yaml': app };
    assert.is(host(files), text);
    assert.is(host({ ...overlaid({ objects: WEB, config: {} }, fields), 'base/app.yaml': app }), text);
    assert.is(host({ ...overlaid({ objects: WEB }), 'base/app.yaml': app, 'last.yaml': fields }, ['last.yaml']), text);
  }
});

const RELEASED = {
  objects: [...WEB, named('Release', 'r', { version: 3 }), named('Release', 'other', { version: 3 })],
  config: writing({ source: { name: 'r', fieldPath: 'version' } }),
};
const versionPatch = (text, name = 'r') => ({ patch: `${toYaml(named('Release', name))}version: ${text}\n` });

test('so is one that a strategic merge patch sets, below the config or above it', () => {
  for (const text of ['1.10', '1.0', '0755', '2020-01-01']) {
    const patches = [versionPatch(text), versionPatch('1', 'other')];
    assert.is(host(overlaid(RELEASED, { patches })), text);
    assert.is(host(overlaid({ ...RELEASED, patches })), text);
  }
  const inFile = { 'top/patch.yaml': versionPatch('1.0').patch };
  assert.is(host({ ...overlaid(RELEASED, { patchesStrategicMerge: ['patch.yaml'] }), ...inFile }), '1.0');
  // kustomize's own replacement, after a config has had the resources.
  const base = { objects: RELEASED.objects, patches: [versionPatch('1.0')], config: {} };
  assert.is(host(overlaid(base, RELEASED.config)), '1.0');
});

test('a number whose spelling is not certain can be copied as a number, but not as text', () => {
  const byJson = (text) => ({
    patches: [{ target: { name: 'r' }, patch: `- {op: add, path: /version, value: ${text}}` }],
  });
  assert.is(host(overlaid(RELEASED, byJson('1.5'))), '1.5');
  assertFails(buildTop(overlaid(RELEASED, byJson('1.0'))), 'quote it where it is set');
  assertFails(buildTop(overlaid(RELEASED, { patches: [versionPatch('3.0')] })), 'quote it where it is set');
  const copying = writing(
    { source: { name: 'other', fieldPath: 'version' } },
    { select: { name: 'r' }, fieldPaths: ['version'] },
  );
  assertFails(buildTop(overlaid(RELEASED, { patches: [versionPatch('0755', 'other')], ...copying })), 'quote it');
  assert.is(
    host(overlaid({ ...RELEASED, objects: [pod('web', { host: 0 }), RELEASED.objects.at(-2)] }, byJson('0755'))),
    493,
  );
});

test('a count under replicas is copied although another field spells that number otherwise', () => {
  const objects = [...WEB, named('ReplicationController', 'r', { spec: { replicas: 2, cpu: 'ONE' } })];
  const fields = writing({ source: { name: 'r', fieldPath: 'spec.replicas' } });
  const files = overlaid({ objects, config: fields }, { replicas: [{ name: 'r', count: 1 }] });
  assert.is(host({ ...files, 'base/app.yaml': files['base/app.yaml'].replace('ONE', '1.0') }), '1');
});

test('a number inside a string has not been respelled', () => {
  const objects = [...WEB, named('ConfigMap', 'c', { data: { app: 'ratio: 0.5\n' } })];
  const fields = writing({ source: { name: 'c', fieldPath: 'data.app.ratio' } });
  assert.is(host(overlaid({ objects, config: fields })), '0.5');
});

test('warnings, errors and explanations are given once, with files and lines', () => {
  const { replacements } = writing({ source: { kind: 'Service' } });
  const idle = writing({ sourceValue: 'x' }, { select: { kind: 'Job' } }).replacements;
  const files = overlaid(
    { objects: [API, ...WEB], config: { replacements: [...replacements, ...idle] } },
    { namePrefix: 'p-' },
  );
  const { stderr } = succeeded(buildTop(files, ['--explain']));
  assert.is(stderr.match(/^warning: base\/config.yaml:\d+: /gm).length, 1);
  assert.equal(stderr.match(/spec.host: .*→.*/g).length, 1);
  assert.match(stderr, /Pod web \(base\/app.yaml:6\)[^]*→ "?p-api/);
  assertFails(buildTop(files, ['--strict']), 'in strict mode');
  assertFails(buildTop(overlaid({ objects: WEB, config: { namePrefx: 'a' } })), 'base/config.yaml:5', 'did you mean');
});

test('a secret stays hidden, also one that only an overlay gives', () => {
  const source = { kind: 'Secret', fieldPath: 'stringData.key' };
  const files = overlaid(
    { objects: WEB, config: writing({ source }) },
    { objects: [named('Secret', 'keys', { stringData: { key: 'swordfish' } })] },
  );
  const { stdout, stderr } = succeeded(buildTop(files, ['--explain']));
  assert.match(stdout, 'host: swordfish');
  assert.match(stderr, '(hidden)');
  assert.not.match(stderr, 'swordfish');
});

test('pathGlob tells two files with the same id apart', () => {
  const files = {
    ...layer('a', { objects: WEB, namePrefix: 'a-' }),
    ...layer('b', { objects: WEB, namePrefix: 'b-' }),
    ...overlaid({
      resources: ['../a', '../b'],
      config: writing({ sourceValue: 'x' }, { select: { pathGlob: 'a/*' } }),
    }),
  };
  assert.equal(hosts(files), { 'a-web': 'x', 'b-web': 'unset' });
  const { replacements } = files['base/config.yaml'];
  const inFile = {
    'base/config.yaml': config({ replacements: [{ path: 'more.yaml' }] }),
    'base/more.yaml': replacements,
  };
  assert.equal(hosts({ ...files, ...inFile }), { 'a-web': 'x', 'b-web': 'unset' });
});

test("an overlay's values lie over those below it, and --set over all", () => {
  const base = { objects: WEB, config: READING };
  const values = { values: { host: 'top' } };
  assert.is(host(overlaid(base, { config: values })), 'top');
  assert.is(host(overlaid(base, { config: values }), ['--set', 'host=given']), 'given');
  assert.is(host(overlaid(base, { objects: [config(values)] })), 'top');
  const patches = [jsonPatch({ name: 'config' }, 'replace', '/values/host', 'patched')];
  assert.is(host(overlaid(base, { objects: [config(values)], patches })), 'patched');
  assert.is(host(overlaid({ objects: [...WEB, config(READING)] }, { config: values })), 'top');
  const part = layer('part', { ...COMPONENT, config: values });
  assert.is(host({ ...part, ...overlaid(base, { components: ['../part'] }) }), 'top');
  const beside = { ...part, ...layer('first', { ...COMPONENT, config: READING }) };
  assert.is(host({ ...beside, ...layer('top', { objects: WEB, components: ['../first', '../part'] }) }), 'base');
  const twice = {
    ...layer('base', base),
    ...layer('a', { resources: ['../base'], namePrefix: 'a-', config: values }),
    ...layer('top', { resources: ['../base', '../a'] }),
  };
  assert.equal(hosts(twice), { 'a-web': 'top', web: 'base' });
});

test("checksum and assert see the finished build, and only the config's own resources", () => {
  const containers = [{ name: 'web', envFrom: [{ configMapRef: { name: 'settings' } }] }];
  const workload = (name) => ({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name },
    spec: { template: { spec: { containers } } },
  });
  const objects = [workload('web'), named('ConfigMap', 'settings', { data: { stage: 'dev' } })];
  const built = (stage) => {
    const patches = [jsonPatch({ kind: 'ConfigMap' }, 'replace', '/data/stage', stage)];
    const fields = { checksum: {}, assert: [{ notMatches: '^(dev|own)$' }] };
    return buildTop(overlaid({ objects, config: fields }, { patches, objects: [workload('own')] }));
  };
  const sums = (stage) => succeeded(built(stage)).stdout.match(/checksum.*/g);
  assert.is(sums('a').length, 1);
  assert.not.equal(sums('a'), sums('b'));
  assertFails(built('dev'), 'ConfigMap settings');
});

test("references that kustomize does not know follow a config's rename to the end, and no other", () => {
  const backup = { apiVersion: 'example.com/v1', kind: 'Backup', metadata: { name: 'b' }, spec: { secretName: 's' } };
  const secretName = (fields, base = { objects: [backup, named('Secret', 's')] }) => {
    const files = {
      ...layer('low', { ...base, namePrefix: 'l-' }),
      ...overlaid({ resources: ['../low'], config: fields }, { namePrefix: 'p-' }),
    };
    return objectsIn(succeeded(buildTop(files, ['--strict'])).stdout).at(-1).spec.secretName;
  };
  assert.is(secretName({ replacements: [] }), 's');
  assert.is(secretName({ nameSuffix: '-c' }), 'p-l-s-c');
  assert.is(secretName({ nameSuffix: '-c', ignoreReferences: [{ select: { kind: 'Backup' } }] }), 's');
  assert.is(secretName({ followKustomize: true }), 'p-l-s');
  assert.match(
    secretName({ nameSuffix: '-c' }, { objects: [backup], secretGenerator: [{ name: 's' }] }),
    /^p-l-s-c-\w{10}$/,
  );
});

test('it may drop, make and copy resources, and a copy gets its hash', () => {
  const ids = (base) => objectsIn(succeeded(buildTop(overlaid(base, { namePrefix: 'p-' }))).stdout);
  assert.equal(ids({ objects: [API, ...WEB], config: { drop: [{ select: { kind: 'Service' } }] } }), [pod('p-web')]);
  assert.equal(ids({ objects: WEB, config: { drop: [{ select: { kind: 'Pod' } }] } }), []);
  assert.equal(ids({ objects: WEB, config: { namespace: 'shop', createNamespace: true } })[0].kind, 'Namespace');
  const using = {
    ...pod('web', { volumes: [{ name: 'v', configMap: { name: 'env' } }] }),
    metadata: { name: 'web', namespace: 'dev' },
  };
  const [copy, source, { spec }] = ids({
    objects: [using],
    configMapGenerator: [{ name: 'env', namespace: 'team' }],
    config: { propagate: { parents: { dev: 'team' }, kinds: ['ConfigMap'] } },
  });
  assert.match(source.metadata.name, /^p-env-\w{10}$/);
  assert.equal([copy.metadata.name, spec.volumes[0].configMap.name], [source.metadata.name, source.metadata.name]);
});

test('a remote config runs once plugins are on, takes values, and reads no variable and no file', () => {
  const using = (fields, top = {}, remoteTop = {}) => {
    const url = repositoryWith({
      ...overlaid({ objects: [API, ...WEB], config: fields }, remoteTop),
      'base/host.txt': 'x',
    });
    return layer('top', { resources: [`${url}//top?ref=main`], namePrefix: 'p-', ...top });
  };
  const copying = using(writing({ source: { kind: 'Service' } }));
  assertFails(buildTop(copying), 'add "-- --enable-alpha-plugins"');
  assert.is(host(copying, PLUGINS), 'p-api');
  assert.match(succeeded(krmReplace(['-k', repositoryWith(copying) + '//top', ...PLUGINS])).stdout, 'host: p-api');
  assert.is(host(using(READING, { config: { values: { host: 'local' } } }), PLUGINS), 'local');
  assert.is(host(using(READING, {}, { config: { values: { host: 'remote' } } }), PLUGINS), 'remote');
  for (const fields of [
    writing({ source: { env: 'HOST', default: 'x' } }),
    writing({ source: { file: 'host.txt' } }),
    { ...READING, argsOneLiner: '--values host.txt' },
    { ...READING, argsFromFile: 'host.txt' },
  ]) {
    const outcome = buildTop(using(fields), PLUGINS, { HOST: 'private' });
    assertFails(outcome, 'may read no variable and no file');
    assert.not.match(outcome.stderr, 'private');
  }
});

test('a config under generators or validators is refused', () => {
  for (const key of ['generators', 'validators']) {
    assertFails(buildTop(layer('top', { objects: WEB, [key]: [toYaml(config({}))] })), `cannot run under ${key}`);
  }
});

test('the library gives what the command prints', async () => {
  const { Manifest } = await import(resolve('dist/index.js'));
  const { stdout, cwd } = buildTop(
    overlaid({ objects: [API, ...WEB], config: writing({ source: { kind: 'Service' } }) }, { namePrefix: 'p-' }),
  );
  const manifests = await Promise.all(
    ['kustomize', 'kubectl'].map((program) => Manifest.kustomize(join(cwd, 'top'), { program })),
  );
  assert.match(stdout, 'host: p-api');
  assert.equal(manifests.map(String), [stdout, stdout]);
  assert.match(
    manifests[0].run(writing({ sourceValue: 'later' }, { select: { name: 'web' } })).toString(),
    'host: later',
  );
});

test.run();
