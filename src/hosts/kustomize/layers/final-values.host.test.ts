import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn, succeeded } from '../../../dev/testing/command.js';
import {
  assertFails,
  buildTop,
  countRuns,
  hostsIn,
  jsonPatch,
  layer,
  named,
  overlaid,
  pod,
  writing,
} from '../../../dev/testing/layers.js';
import { COMPONENT } from '../../../dev/testing/random-kustomizations.js';

const API = { kind: 'Service', name: 'api' };
const APP = [named('Service', 'api'), pod('web')];
const COPY_NAME = writing({ source: API });
const settings = (data, name = 'settings') => named('ConfigMap', name, { data });
const HOST = { kind: 'ConfigMap', name: 'settings', fieldPath: 'data.host' };
const setHost = (value) => jsonPatch({ kind: 'ConfigMap' }, 'add', '/data/host', value);
const hosts = (files) => hostsIn(buildTop(files, ['--strict']));
const host = (files) => Object.values(hosts(files))[0];

test('kustomize runs once if no source changes, and once more for each step of a chain', () => {
  const base = { objects: [...APP, settings({ host: 'a' })] };
  assert.is(
    countRuns(overlaid({ ...base, config: writing({ source: HOST }) }, { namePrefix: 'p-', namespace: 'n' })),
    1,
  );
  assert.is(countRuns(overlaid({ ...base, config: writing({ source: { ...HOST, name: 'none', default: 'x' } }) })), 1);
  assert.is(countRuns(overlaid({ ...base, config: COPY_NAME }, { namePrefix: 'p-' })), 2);
  assert.is(countRuns(overlaid({ ...base, config: writing({ source: HOST }) }, { patches: [setHost('b')] })), 2);
});

test('a final name goes through parts, templates, filters, base64 and keys', () => {
  const given = (from, target = {}) => {
    const files = overlaid(
      { objects: [APP[0], pod('web', { map: { old: 1 } })], config: writing(from, target) },
      { namePrefix: 'p-' },
    );
    return objectsIn(succeeded(buildTop(files)).stdout).at(-1).spec;
  };
  assert.is(given({ source: { ...API, options: { delimiter: 'a' } } }).host, 'p-');
  assert.is(given({ sources: { api: API }, template: 'http://${api|upper}:80' }).host, 'http://P-API:80');
  assert.is(given({ source: API }, { options: { encoding: 'base64' } }).host, btoa('p-api'));
  assert.equal(given({ source: API }, { fieldPaths: ['spec.map.old'], options: { key: true } }).map, { 'p-api': 1 });
});

test("a name that goes into a resource's own name gets each prefix once", () => {
  const both = { fieldPaths: ['metadata.name', 'spec.host'] };
  const prefixed = (objects, config, top = {}) => hosts(overlaid({ objects, config }, { namePrefix: 'p-', ...top }));
  assert.equal(prefixed(APP, writing({ source: API }, both)), { 'p-api': 'p-api' });
  assert.equal(prefixed(APP, writing({ sources: { api: API }, template: '${api}-1' }, both)), { 'p-api-1': 'p-api-1' });
  assert.equal(prefixed([APP[0], pod('$(API)', { host: '$(API)' })], { vars: [{ name: 'API', objref: API }] }), {
    'p-api': 'p-api',
  });
  assert.equal(prefixed(APP, { steps: [{ nameSuffix: { source: API }, select: { kind: 'Pod' } }] }), {
    'p-webapi': 'unset',
  });
  assert.equal(prefixed([pod('web')], writing({ source: API }, both), { objects: [APP[0]] }), { 'p-api': 'p-api' });
  const referring = [named('ServiceAccount', 'robot'), pod('web', { serviceAccountName: 'robot' })];
  const reference = { kind: 'Pod', fieldPath: 'spec.serviceAccountName' };
  assert.equal(prefixed(referring, writing({ source: reference }, both)), { 'p-robot': 'p-robot' });
  const beside = {
    ...layer('other', { objects: [APP[0]], namePrefix: 'o-' }),
    ...overlaid(
      { objects: [pod('web')], config: writing({ source: API }, both) },
      { resources: ['../base', '../other'] },
    ),
  };
  assertFails(buildTop(beside), 'cannot go into metadata.name');
});

test('a name and a value may both change', () => {
  const config = writing({ sources: { api: API, host: HOST }, template: '${api}.${host}' });
  const files = overlaid(
    { objects: [...APP, settings({ host: 'a' })], config },
    { namePrefix: 'p-', patches: [setHost('b')] },
  );
  assert.is(host(files), 'p-api.b');
});

test("a value that the layer's source could not give is no error once it is final", () => {
  const config = writing({ source: HOST }, { options: { type: 'integer' } });
  const base = { objects: [pod('web'), settings({ host: 'fill me in' })], config };
  assert.is(host(overlaid(base, { patches: [setHost('80')] })), 80);
  assertFails(buildTop(overlaid(base)), /^error: base\/config.yaml:\d+: .*fill me in/);
});

test('that holds for any number of them', () => {
  const keys = [...'abcdef'];
  const data = (value) => Object.fromEntries(keys.map((key) => [key, value]));
  const replacements = keys.flatMap(
    (key) => writing({ source: { ...HOST, fieldPath: `data.${key}` } }, { options: { type: 'integer' } }).replacements,
  );
  const patches = [jsonPatch({ kind: 'ConfigMap' }, 'replace', '/data', data('80'))];
  assert.is(
    host(overlaid({ objects: [pod('web'), settings(data('unset'))], config: { replacements } }, { patches })),
    80,
  );
});

test('a field or resource that only an overlay has wins over a default, and one that none has is an error', () => {
  const config = writing({ source: { ...HOST, default: 'default' } });
  assert.is(host(overlaid({ objects: [pod('web'), settings({ a: 'a' })], config }, { patches: [setHost('b')] })), 'b');
  assert.is(
    host(overlaid({ objects: [pod('web')], config }, { objects: [settings({ host: 'b' })], namePrefix: 'p-' })),
    'b',
  );
  assert.is(host(overlaid({ objects: [pod('web')], config })), 'default');
  assertFails(buildTop(overlaid({ objects: [pod('web')], config: writing({ source: HOST }) })), 'matches no resource');
});

test('what an overlay deletes keeps its value', () => {
  const base = { objects: [pod('web'), settings({ host: 'a' })], config: writing({ source: HOST }) };
  const deleting = { patch: JSON.stringify({ ...settings(undefined), $patch: 'delete' }) };
  assert.is(host(overlaid(base, { patches: [deleting] })), 'a');
  assert.is(host(overlaid(base, { patches: [jsonPatch({ kind: 'ConfigMap' }, 'remove', '/data/host')] })), 'a');
});

test("a source that a later config overwrites keeps the layer's value, but a rename is no such write", () => {
  const base = { objects: [...APP, settings({ host: 'a' })], config: writing({ source: HOST }) };
  const overwriting = writing({ sourceValue: 'b' }, { select: { kind: 'ConfigMap' }, fieldPaths: ['data.host'] });
  assert.is(host(overlaid(base, { config: overwriting })), 'a');
  assert.is(host(overlaid({ ...base, config: COPY_NAME }, { config: { namePrefix: 'c-' } })), 'c-api');
  const writingFirst = { replacements: [...overwriting.replacements, ...base.config.replacements] };
  assert.is(host(overlaid({ ...base, config: writingFirst }, { patches: [setHost('c')] })), 'c');
});

test('a source by position stays with its item when an overlay shifts the list', () => {
  const reading = (items, ...patches) => {
    const config = writing({ source: { kind: 'Pod', fieldPath: 'spec.items.0.value' } });
    return overlaid({ objects: [pod('web', { items })], config }, { patches });
  };
  const adding = (item) => jsonPatch({ kind: 'Pod' }, 'add', '/spec/items/0', item);
  const setting = (index) => jsonPatch({ kind: 'Pod' }, 'replace', `/spec/items/${index}/value`, 'new');
  const [a, b] = ['a', 'b'].map((name) => ({ name, value: name }));
  assert.is(host(reading([a], adding(b))), 'a');
  assert.is(host(reading([a], adding(b), setting(1))), 'new');
  assert.is(host(reading([a, b], jsonPatch({ kind: 'Pod' }, 'remove', '/spec/items/0'))), 'a');
  assert.is(host(reading([{ value: 'a' }], adding({ value: 'b' }))), 'a');
  assert.is(host(reading([{ value: 'a' }], setting(0))), 'new');
  assertFails(buildTop(reading([{ value: 'a' }], adding({ value: 'b' }), setting(1))), 'name the item as [key=value]');
});

test('a source is followed through patches and replacements that drop or copy its annotations', () => {
  const dropping = { patch: JSON.stringify({ ...APP[0], metadata: { name: 'api', annotations: null } }) };
  const base = { objects: APP, config: COPY_NAME };
  assert.is(host(overlaid(base, { namePrefix: 'p-', patches: [dropping] })), 'p-api');
  assert.is(host(overlaid(base, { namePrefix: 'p-', patches: [dropping], config: { nameSuffix: '-s' } })), 'p-api-s');
  const annotated = [{ ...APP[0], metadata: { name: 'api', annotations: { a: 'b' } } }, APP[1]];
  const copying = writing(
    { source: { ...API, fieldPath: 'metadata.annotations' } },
    { fieldPaths: ['spec.copy'], options: { create: true } },
  );
  const { stdout } = succeeded(buildTop(overlaid({ ...base, objects: annotated }, copying)));
  assert.equal(objectsIn(stdout)[1].spec, { copy: { a: 'b' }, host: 'api' });
});

const SIBLINGS = { ...layer('top', { resources: ['../a', '../b'] }) };

test('siblings share a Component or a base, and each gets the sources of its own overlay', () => {
  const sibling = (name, fields, data) =>
    layer(name, {
      namePrefix: `${name}-`,
      ...fields,
      objects: [...(fields.objects ?? []), ...(data ? [settings(data)] : [])],
    });
  const config = writing({ sources: { api: API, host: { ...HOST, default: 'default' } }, template: '${api} ${host}' });
  const shared = {
    ...SIBLINGS,
    ...layer('part', { ...COMPONENT, config }),
    ...layer('base', { objects: APP, config }),
  };
  for (const use of [{ components: ['../part'], objects: APP }, { resources: ['../base'] }]) {
    const files = { ...shared, ...sibling('a', use, { host: 'one' }) };
    assert.equal(hosts({ ...files, ...sibling('b', use, { host: 'two' }) }), {
      'a-web': 'a-api one',
      'b-web': 'b-api two',
    });
    assert.equal(hosts({ ...files, ...sibling('b', use) }), { 'a-web': 'a-api one', 'b-web': 'b-api default' });
  }
});

test('substitute and vars take the keys and resources that an overlay brings', () => {
  const base = {
    objects: [pod('web', { host: '${host:=default}' })],
    config: { substitute: { from: [{ name: 'settings' }] } },
  };
  const withSettings = (data) => ({ ...base, objects: [...base.objects, settings(data)] });
  assert.is(host(overlaid(withSettings({ host: 'a' }), { patches: [setHost('b')] })), 'b');
  assert.is(host(overlaid(withSettings({ other: 'a' }), { patches: [setHost('b')] })), 'b');
  assert.is(host(overlaid(withSettings({ other: 'a' }))), 'default');
  assert.is(host(overlaid(base, { objects: [settings({ host: 'b' })] })), 'b');
  assertFails(buildTop(overlaid(base)), 'matches no resource');
  const declaring = { objects: [pod('web', { host: '$(API)' })], config: { vars: [{ name: 'API', objref: API }] } };
  assertFails(buildTop(overlaid(declaring)), 'matches no resource');
  assert.is(host(overlaid(declaring, { objects: [APP[0]], namePrefix: 'p-' })), 'p-api');
});

test('Components that only gather resources hand them from config to config, and any other sees them', () => {
  const part = (name, fields = {}) =>
    layer(name, {
      ...COMPONENT,
      config: writing({ sourceValue: name }, { options: { delimiter: '.', index: 9 } }),
      ...fields,
    });
  const top = layer('top', {
    objects: [pod('web')],
    configMapGenerator: [{ name: 'env' }],
    components: ['../a', '../b'],
  });
  const inner = layer('inner', { objects: [pod('inner')], config: writing({ sourceValue: 'inner' }) });
  const built = (fields) => hosts({ ...top, ...inner, ...part('a'), ...part('b', fields) });
  assert.equal(built({ resources: ['../inner'] }), { web: 'unset.a.b', inner: 'inner.b' });
  assert.equal(built({ patches: [jsonPatch({ kind: 'Pod' }, 'replace', '/spec/host', 'patched')] }), {
    web: 'patched.b',
  });
  assert.equal(built({ configMapGenerator: [{ name: 'env', behavior: 'merge' }] }), { web: 'unset.a.b' });
  assertFails(buildTop({ ...top, ...part('a'), ...part('b', { objects: [pod('web')] }) }), 'Pod web is listed twice');
});

test('a local-config source gives its final value, and is not printed', () => {
  const local = {
    ...settings({ host: 'a' }),
    metadata: { name: 'settings', annotations: { 'config.kubernetes.io/local-config': 'true' } },
  };
  const files = overlaid(
    { objects: [pod('web'), local], config: writing({ source: HOST }) },
    { patches: [setHost('b')] },
  );
  assert.equal(objectsIn(succeeded(buildTop(files)).stdout), [pod('web', { host: 'b' })]);
});

test.run();
