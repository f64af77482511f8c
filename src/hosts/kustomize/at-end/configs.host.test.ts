import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, objectsIn, succeeded, toStream } from '../../../dev/testing/command.js';
import { assertFails, config, hostsIn, named, pod, writing } from '../../../dev/testing/layers.js';
import { CHART, COMPONENT, inFolder, repositoryWith } from '../../../dev/testing/random-kustomizations.js';
import { forSeeds } from '../../../dev/testing/random.js';

const service = (name) => named('Service', name);
const COPY_NAME = writing({ source: { kind: 'Service', name: 'api' } });
const BASE = {
  'kustomization.yaml': { resources: ['app.yaml', 'config.yaml'] },
  'app.yaml': toStream([service('api'), pod('web')]),
  'config.yaml': config(COPY_NAME),
};
/** The same job for a config that may stay under `resources` whatever its overlays do. */
const BASE_WITH_VAR = {
  ...BASE,
  'app.yaml': toStream([service('api'), pod('web', { host: '$(API)' })]),
  'config.yaml': config({ vars: [{ name: 'API', objref: { kind: 'Service', name: 'api' } }] }),
};
const overlay = (name, resources, fields = {}) => ({ [`${name}/kustomization.yaml`]: { resources, ...fields } });

const run = (files, args = [], env = {}) => krmReplace(['-k', 'top', ...args], { cwd: folderWith(files), env });
const build = (...args) => objectsIn(succeeded(run(...args)).stdout);
const hosts = (...args) => hostsIn(run(...args));

const TWO_OVERLAYS = {
  ...inFolder('base', BASE),
  ...overlay('mid', ['../base'], { namePrefix: 'm-' }),
  ...overlay('top', ['../mid'], { nameSuffix: '-t' }),
};

test('a base under two overlays copies the final name, and its config is not output', () => {
  for (const program of ['kustomize', 'kubectl']) {
    assert.equal(build(TWO_OVERLAYS, ['--kustomize', program]), [
      service('m-api-t'),
      pod('m-web-t', { host: 'm-api-t' }),
    ]);
  }
});

test('reject and select work by the original, an intermediate and the final id', () => {
  for (const [name, host] of [
    ['web', 'unset'],
    ['m-web', 'unset'],
    ['m-web-t', 'unset'],
    ['web-t', 'x'],
  ]) {
    const files = {
      ...TWO_OVERLAYS,
      'base/app.yaml': toStream([pod('web'), pod('other')]),
      'base/config.yaml': config(writing({ sourceValue: 'x' }, { reject: [{ name }] })),
    };
    assert.equal(hosts(files), { 'm-other-t': 'x', 'm-web-t': host }, name);
  }
});

test('a generated resource is found by each name before its hash, and gives the name with it', () => {
  for (const [fields, name] of [
    [{}, 'env'],
    [{ namePrefix: 'p-' }, 'env'],
    [{ namePrefix: 'p-' }, 'p-env'],
  ]) {
    const [generated, { spec }] = build(
      {
        ...overlay('top', ['pod.yaml'], { configMapGenerator: [{ name: 'env', literals: ['a=1'] }], ...fields }),
        'top/pod.yaml': pod('web'),
        'last.yaml': writing({ source: { kind: 'ConfigMap', name } }),
      },
      ['last.yaml'],
    );
    assert.match(spec.host, /env-\w{10}$/);
    assert.is(spec.host, generated.metadata.name);
  }
});

test('a local-config resource is a source, to the last digit, and is left out', () => {
  const { stdout } = succeeded(
    run({
      ...overlay('top', ['values.yaml', 'pod.yaml', 'config.yaml'], { namePrefix: 'p-' }),
      'top/values.yaml':
        'apiVersion: a/v1\nkind: Values\nmetadata: {name: v, annotations: {config.kubernetes.io/local-config: "true"}}\nid: 12345678901234567891\n',
      'top/pod.yaml': pod('web'),
      'top/config.yaml': {
        ...config(
          writing({ source: { annotationSelector: 'config.kubernetes.io/local-config=true', fieldPath: 'id' } }),
        ),
        metadata: { name: 'config', annotations: { 'config.kubernetes.io/local-config': 'true' } },
      },
    }),
  );
  assert.equal(objectsIn(stdout), [pod('p-web', { host: '12345678901234567891' })]);
});

test("a Component's config works on the kustomization that uses it, and no further", () => {
  const files = {
    'part/kustomization.yaml': { ...COMPONENT, resources: ['config.yaml'] },
    'part/config.yaml': config(COPY_NAME),
    ...overlay('mid', ['app.yaml'], { components: ['../part'], namePrefix: 'm-' }),
    'mid/app.yaml': BASE['app.yaml'],
    ...overlay('top', ['../mid', 'pod.yaml']),
    'top/pod.yaml': pod('own'),
  };
  assert.equal(hosts(files), { 'm-web': 'm-api', own: 'unset' });
});

const TWICE = {
  ...inFolder('base', BASE),
  ...overlay('a', ['../base'], { namePrefix: 'a-' }),
  ...overlay('b', ['../base'], { namePrefix: 'b-' }),
  ...overlay('top', ['../a', '../b']),
};

test('each use of a base sees its own resources, however it is renamed', () => {
  const transformer = {
    apiVersion: 'builtin',
    kind: 'PrefixTransformer',
    metadata: { name: 'p' },
    prefix: 'b-',
    fieldSpecs: [{ path: 'metadata/name' }],
  };
  for (const files of [
    {},
    { ...overlay('b', ['../base'], { transformers: ['prefix.yaml'] }), 'b/prefix.yaml': transformer },
    { ...overlay('b', ['../base'], { transformers: [JSON.stringify(transformer)] }) },
    {
      ...overlay('b', ['../base'], { components: ['../part'] }),
      'part/kustomization.yaml': { ...COMPONENT, namePrefix: 'b-' },
    },
    {
      ...inFolder('base', BASE_WITH_VAR),
      ...overlay('b', ['../base'], {
        namePrefix: 'b-',
        patches: [{ target: { kind: 'Pod' }, patch: '- {op: add, path: /metadata/annotations, value: {a: b}}' }],
      }),
    },
  ]) {
    assert.equal(hosts({ ...TWICE, ...files }), { 'a-web': 'a-api', 'b-web': 'b-api' });
  }
  assert.equal(hosts({ ...TWICE, ...overlay('top', ['../a', '../base']) }), { 'a-web': 'a-api', web: 'api' });
});

test('a sibling with the same names is neither target nor source, unless the source is only there', () => {
  const files = { ...TWICE, ...overlay('b', ['app.yaml'], { namePrefix: 'b-' }), 'b/app.yaml': BASE['app.yaml'] };
  assert.equal(hosts(files), { 'a-web': 'a-api', 'b-web': 'unset' });
  assert.equal(hosts({ ...files, 'base/app.yaml': pod('web') }), { 'a-web': 'b-api', 'b-web': 'unset' });
});

test('in random trees, a config writes exactly the resources below its kustomization', () => {
  forSeeds(12, (random) => {
    const files = {};
    const folders = [];
    // Each Pod ends up with the suffixes of its route, which is the oracle for where it came from.
    const add = (name, depth) => {
      const bases = random.some(depth === 0 ? 2 : 0, depth < 2 ? 2 : 0, (index) => {
        const base =
          folders.length > 0 && random.chance(0.5) ? random.pick(folders) : add(`${name}${index}`, depth + 1);
        Object.assign(files, overlay(`use${name}${index}`, [`../${base}`], { nameSuffix: `-u${name}${index}` }));
        return `../use${name}${index}`;
      });
      const hasConfig = random.chance(0.6);
      const marking = {
        sourceValue: name,
        targets: [{ select: { kind: 'Pod' }, fieldPaths: ['spec.by'], options: { mode: 'append' } }],
      };
      Object.assign(
        files,
        overlay(name, ['pod.yaml', ...bases, ...(hasConfig ? ['config.yaml'] : [])], { nameSuffix: `-${name}` }),
      );
      files[`${name}/pod.yaml`] = pod('web', { by: [] });
      if (hasConfig) files[`${name}/config.yaml`] = config({ replacements: [marking] });
      folders.push(name);
      return name;
    };
    add('top', 0);
    for (const { metadata, spec } of build(files)) {
      assert.equal(
        spec.by,
        metadata.name.split('-').filter((part) => `${part}/config.yaml` in files),
        metadata.name,
      );
    }
  });
});

test('configs run innermost first, CONFIG last, and a kustomization can patch its own', () => {
  const appending = (text) => writing({ sourceValue: text }, { options: { delimiter: '.', index: 99 } });
  const patch = '- {op: replace, path: /replacements/0/sourceValue, value: patched}';
  const files = {
    ...inFolder('base', { ...BASE, 'config.yaml': config(appending('base')) }),
    ...overlay('base', ['app.yaml', 'config.yaml'], { patches: [{ target: { name: 'config' }, patch }] }),
    ...overlay('top', ['z.yaml', 'a.yaml', '../base']),
    'top/z.yaml': config(appending('z'), 'z'),
    'top/a.yaml': config(appending('a'), 'a'),
    'last.yaml': appending('last'),
  };
  assert.equal(hosts(files, ['last.yaml']), { web: 'unset.patched.z.a.last' });
});

test("a config's renames are followed everywhere, once, and later configs know the earlier names", () => {
  const account = (name) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name } });
  const files = {
    ...overlay('base', ['app.yaml', 'config.yaml']),
    'base/app.yaml': toStream([account('a'), account('x-a'), pod('web', { serviceAccountName: 'a' })]),
    'base/config.yaml': config({ nameSuffix: '-c' }),
    ...overlay('top', ['../base', 'pod.yaml'], { namePrefix: 'x-' }),
    'top/pod.yaml': pod('own', { serviceAccountName: 'x-a' }),
    'last.yaml': {
      steps: [
        writing({ sourceValue: 'hit' }, { select: { name: 'x-web' } }),
        { namePrefix: 'l-', select: { kind: 'Pod' } },
      ],
    },
  };
  assert.equal(build(files, ['last.yaml']), [
    account('x-a-c'),
    account('x-x-a-c'),
    pod('l-x-own', { serviceAccountName: 'x-x-a-c' }),
    pod('l-x-web-c', { host: 'hit', serviceAccountName: 'x-a-c' }),
  ]);
});

test("pathGlob sees each resource's file, also after one of kustomize's replacements renamed it", () => {
  const renaming = {
    source: { kind: 'Pod', name: 'web', fieldPath: 'spec.host' },
    targets: [{ select: { name: 'web' } }],
  };
  for (const [fields, name] of [
    [{}, 'web'],
    [{ replacements: [renaming] }, 'unset'],
  ]) {
    for (const pathGlob of ['base/a.yaml', '../base/a.yaml']) {
      const files = {
        ...overlay('base', ['a.yaml', 'b.yaml'], fields),
        'base/a.yaml': pod('web'),
        'base/b.yaml': pod('other'),
        ...overlay('top', ['../base']),
        'last.yaml': writing({ sourceValue: 'x' }, { select: { pathGlob } }),
      };
      assert.equal(hosts(files, ['last.yaml']), { [name]: 'x', other: 'unset' });
    }
  }
});

test("a chart's resources are those of its kustomization, as is a ConfigMap that an overlay replaces", () => {
  const charted = (name, resources, fields) => ({
    ...overlay(name, resources, { helmCharts: [{ name: 'shop', releaseName: name }], ...fields }),
    ...inFolder(`${name}/charts/shop`, { ...CHART, 'values.yaml': '{}' }),
  });
  const files = {
    ...charted('base', ['config.yaml'], {
      configMapGenerator: [{ name: 'env' }],
      generatorOptions: { disableNameSuffixHash: true },
    }),
    'base/config.yaml': config({ assert: [{ fieldPaths: ['metadata.name'], matches: 'none' }] }),
    ...charted('top', ['../base'], {
      configMapGenerator: [{ name: 'env', behavior: 'replace', options: { disableNameSuffixHash: true } }],
    }),
  };
  const { stderr } = run(files, ['--', '--enable-helm']);
  assert.equal(stderr.match(/(?:ConfigMap|Service) \w+/g), ['ConfigMap env', 'Service base']);
});

test('a base behind a link is placed', () => {
  const cwd = folderWith({ ...TWICE, ...overlay('b', ['link'], { namePrefix: 'b-' }) });
  symlinkSync('../base', join(cwd, 'b/link'));
  assert.match(succeeded(krmReplace(['-k', 'top'], { cwd })).stdout, /host: a-api[^]*host: b-api/);
});

test('a resource that cannot be placed stops only a config that would change it', () => {
  const patches = [{ target: { kind: 'Pod' }, patch: '- {op: add, path: /metadata/annotations, value: {a: b}}' }];
  const files = { ...TWICE, ...inFolder('base', BASE_WITH_VAR), ...overlay('top', ['../a', '../b'], { patches }) };
  assertFails(run(files), 'Pod a-web', "cannot tell whether this resource is the config's");
  const inService = toStream([{ ...service('api'), spec: { name: '$(API)' } }, pod('web')]);
  const services = build({ ...files, 'base/app.yaml': inService }).slice(0, 2);
  assert.equal(
    services.map(({ spec }) => spec.name),
    ['a-api', 'b-api'],
  );
});

test('a config in a remote base has its own resources there, and reads no variable and no file', () => {
  const using = (fields) => {
    const url = repositoryWith({
      ...TWICE,
      'base/config.yaml': config(fields),
      ...overlay('b', ['app.yaml'], { namePrefix: 'b-' }),
      'b/app.yaml': BASE['app.yaml'],
    });
    return {
      url,
      files: {
        ...overlay('top', [`${url}//top?ref=main`, 'pod.yaml'], { nameSuffix: '-t' }),
        'top/pod.yaml': pod('own'),
        'value.txt': 'private',
      },
    };
  };
  const { url, files } = using(COPY_NAME);
  assert.equal(hosts(files), { 'a-web-t': 'a-api-t', 'b-web-t': 'unset', 'own-t': 'unset' });
  assert.match(succeeded(krmReplace(['-k', `${url}//a`])).stdout, 'host: a-api');
  for (const fields of [
    writing({ source: { env: 'VALUE', default: 'x' } }),
    writing({ source: { file: 'value.txt' } }),
    { replacements: [{ path: 'value.txt' }] },
    { substitute: { env: true }, ...writing({ sourceValue: '${VALUE}' }) },
  ]) {
    const outcome = run(using(fields).files, [], { VALUE: 'private' });
    assertFails(outcome, '//base/config.yaml', 'may read no variable and no file');
    assert.not.match(outcome.stderr, 'private');
  }
});

test('a remote base may be the root of its repository', () => {
  const files = (url) => ({ ...overlay('top', [url, 'pod.yaml'], { nameSuffix: '-t' }), 'top/pod.yaml': pod('own') });
  const url = repositoryWith(BASE);
  for (const spelling of [url, `${url}/`, `${url}//.`, `${url}?ref=main`]) {
    assert.equal(hosts(files(spelling)), { 'web-t': 'api-t', 'own-t': 'unset' }, spelling);
  }
  assert.match(succeeded(krmReplace(['-k', url])).stdout, 'host: api');
  const nested = repositoryWith({ ...TWICE, 'kustomization.yaml': { resources: ['a'] } });
  assert.equal(hosts(files(nested)), { 'a-web-t': 'a-api-t', 'own-t': 'unset' });
  const reading = repositoryWith({ ...BASE, 'config.yaml': config(writing({ source: { env: 'VALUE' } })) });
  assertFails(run(files(reading), [], { VALUE: 'private' }), `${reading}//config.yaml`, 'may read no variable');
});

test('a local config tells two bases of one repository apart, and reads variables and files beside it', () => {
  const url = repositoryWith({
    ...overlay('a', ['pod.yaml']),
    'a/pod.yaml': pod('a'),
    ...overlay('b', ['pod.yaml']),
    'b/pod.yaml': pod('b'),
  });
  const files = {
    ...overlay('mid', [`${url}//a`, 'config.yaml']),
    'mid/config.yaml': config(
      writing({ sources: { a: { env: 'VALUE' }, b: { file: 'value.txt' } }, template: '${a}-${b}' }),
    ),
    'mid/value.txt': 'file',
    ...overlay('top', ['../mid', `${url}//b`]),
  };
  assert.equal(hosts(files, [], { VALUE: 'env' }), { a: 'env-file', b: 'unset' });
});

test('a local config that a remote Component has patched reads no variable either', () => {
  const patch = '- {op: add, path: /substitute/env, value: true}';
  const url = repositoryWith({
    'kustomization.yaml': { ...COMPONENT, patches: [{ target: { name: 'config' }, patch }] },
  });
  const files = {
    ...inFolder('base', {
      ...BASE_WITH_VAR,
      'app.yaml': pod('web', { host: '${VALUE}' }),
      'config.yaml': config({ substitute: {} }),
    }),
    ...overlay('top', ['../base'], { components: [url] }),
  };
  assertFails(run(files, [], { VALUE: 'private' }), 'may read no variable');
});

test('messages name the config, its line and which use of it, and the file of the resource', () => {
  const wrong = config(writing({ sourceValue: 'x' }, { fieldPaths: ['spec.absent'] }));
  assertFails(
    run({ ...TWO_OVERLAYS, 'base/config.yaml': wrong }),
    /^error: base\/config.yaml:\d+: .*Pod m-web-t \(base\/app.yaml:6\)/,
  );
  assertFails(run({ ...TWICE, 'base/config.yaml': wrong }), 'base/config.yaml (by way of a)');
  assertFails(
    run({ ...TWO_OVERLAYS, 'base/config.yaml': config({ namePrefx: 'a' }) }),
    'base/config.yaml:5',
    'did you mean',
  );
  assertFails(run({ ...TWO_OVERLAYS, 'last.yaml': { namePrefx: 'a' } }, ['last.yaml']), 'last.yaml:1');
});

test('--set reaches the listed configs', () => {
  const files = {
    ...TWO_OVERLAYS,
    'base/config.yaml': config({ values: { host: 'default' }, ...writing({ source: { values: 'host' } }) }),
  };
  assert.equal(hosts(files, ['--set', 'host=given']), { 'm-web-t': 'given' });
});

test('--explain=TEXT finds one value among hundreds of replacements', () => {
  const names = Array.from({ length: 200 }, (_, index) => `web${index}x`);
  const replacements = names.flatMap(
    (name) => writing({ sourceValue: `to-${name}` }, { select: { name } }).replacements,
  );
  const files = {
    ...TWO_OVERLAYS,
    'base/app.yaml': toStream(names.map((name) => pod(name))),
    'base/config.yaml': config({ replacements }),
  };
  const { stderr } = succeeded(run(files, ['--explain=web77x']));
  assert.match(stderr, /base\/config.yaml[^]*to-web77x/);
  assert.equal([...new Set(stderr.match(/web\d+x/g))], ['web77x']);
});

test.run();
