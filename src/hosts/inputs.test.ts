import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, filter, folderWith, krmReplace, objectsIn, program, succeeded } from '../dev/testing/command.js';

const map = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
const TEMPLATE = '{{- if .Values.on }}\nkind: Pod\n{{- end }}\n';
const PREFIX = { namePrefix: 'qa-' };

/** Each of the paths holds a resource that is named after it. */
const folderOf = (paths, files = {}) =>
  folderWith({ 'config.yaml': '[]', ...Object.fromEntries(paths.map((path) => [path, map(path)])), ...files });
const run = (cwd, ...args) => krmReplace(['config.yaml', ...args], { cwd });
const read = (cwd, ...args) =>
  objectsIn(succeeded(run(cwd, ...args)).stdout).flatMap((each) => each.metadata?.name ?? []);

test("a folder leaves out hidden files and a chart's templates, unless they are named", () => {
  const cwd = folderOf(['k/.a.yaml', 'k/chart/crds/b.yaml', 'k/chart/templates/c.yaml', 'k/templates/d.yaml'], {
    'k/chart/Chart.yaml': 'name: shop\n',
    'k/chart/charts/inner/Chart.yaml': 'name: inner\n',
    'k/chart/charts/inner/templates/pod.yaml': TEMPLATE,
  });
  assert.equal(read(cwd, 'k'), ['k/chart/crds/b.yaml', 'k/templates/d.yaml']);
  assert.equal(read(cwd, 'k/chart'), ['k/chart/crds/b.yaml']);
  assert.equal(read(cwd, 'k/.a.yaml', 'k/chart/templates'), ['k/.a.yaml', 'k/chart/templates/c.yaml']);
});

test('.krmignore files leave out what git would for the same .gitignore files', () => {
  const paths = ['a.yaml', 'A.yaml', 'b.yaml', 'x.gen.yaml', 'keep.gen.yaml'].flatMap((name) =>
    ['k', 'k/vendor', 'k/sub', 'k/sub/deep', 'k/sub/vendor'].map((folder) => `${folder}/${name}`),
  );
  const rules = {
    '.': '*.gen.yaml\r\n/k/vendor/\r\n',
    k: '\ufeff/a.yaml\n# b.yaml\n!keep.*\n',
    'k/sub': 'deep\nA.yaml\n!x.*',
  };
  const ignoreFiles = Object.entries(rules).flatMap(([folder, text]) =>
    ['.krmignore', '.gitignore'].map((name) => [`${folder}/${name}`, text]),
  );
  const cwd = folderOf(paths, Object.fromEntries(ignoreFiles));
  succeeded(program('git', ['init', '-q'], { cwd }));
  for (const folder of ['k', 'k/sub']) {
    const kept = program('git', ['ls-files', '-o', '--exclude-standard', `${folder}/*.yaml`], { cwd }).stdout;
    assert.equal(read(cwd, folder).toSorted(), kept.trim().split('\n').toSorted());
  }
  assert.equal(read(cwd, 'k/a.yaml'), ['k/a.yaml']);
  assert.ok(read(cwd, 'k/vendor').includes('k/vendor/b.yaml'));
});

test('a .krmignore does not hide the files that a config names', () => {
  const cwd = folderOf(['a.yaml'], {
    'config.yaml': { replacements: [{ path: 'parts' }] },
    'parts/name.yaml': { sourceValue: 'new', targets: [{ select: {} }] },
    '.krmignore': 'name.yaml',
  });
  assert.equal(read(cwd, '.'), ['new']);
});

test('--exclude takes a path as given, below its folder, or by its last part', () => {
  const cwd = folderOf(['k/a.yaml', 'k/old/a.yaml', 'k/old/b.yaml']);
  for (const glob of [
    'old',
    'old/',
    'k/old',
    './k/old/*',
    'old/**',
    '**/old/*.yaml',
    join(cwd, 'k/old'),
    join(cwd, 'k/*/*.yaml'),
  ]) {
    assert.equal(read(cwd, 'k', '--exclude', glob), ['k/a.yaml'], glob);
  }
  assert.equal(read(cwd, join(cwd, 'k'), '--exclude=k/a.yaml', '--exclude=b.*'), ['k/old/a.yaml']);
  assert.equal(read(cwd, 'k/a.yaml', 'k/old/b.yaml', '--exclude=a.yaml'), ['k/old/b.yaml']);
});

test('a file that is not YAML stops the run if it looks like a manifest, or was named', () => {
  const others = { 'k/tsconfig.json': '{/* a: */ "b": [}', 'k/latin.yaml': Buffer.from('a: café', 'latin1') };
  const cwd = folderOf(['k/a.yaml'], others);
  const { stdout, stderr } = succeeded(run(cwd, 'k', '--strict'));
  assert.is(stdout, map('k/a.yaml'));
  assert.match(stderr, /^info: .*k\/latin.yaml, k\/tsconfig.json\n$/);
  for (const file of Object.keys(others)) assert.is(run(cwd, file).exitCode, 1);
  for (const text of [
    TEMPLATE,
    '{"apiVersion": "v1", "kind": "Pod"',
    Buffer.from(map('café'), 'latin1'),
    Buffer.from(map('c'), 'utf16le'),
  ]) {
    const failed = run(folderOf(['k/a.yaml'], { 'k/z.yaml': text }), 'k');
    assert.equal([failed.exitCode, failed.stdout], [1, '']);
    assert.match(failed.stderr, /^error: k\/z.yaml:\d.*--exclude/);
  }
});

test('a link that leads nowhere is an error of one line if it is named like a manifest, and else no matter', () => {
  for (const target of ['link', 'link.yaml', 'absent', 'a.yaml/below']) {
    const cwd = folderOf(['k/a.yaml']);
    symlinkSync(target, join(cwd, 'k/link'));
    assert.equal(read(cwd, 'k'), ['k/a.yaml']);
    symlinkSync(target, join(cwd, 'k/link.yaml'));
    assert.match(run(cwd, 'k').stderr, /^error: cannot read k\/link.yaml: .*--exclude.*\n$/);
    assert.match(run(cwd, 'k/link').stderr, /^error: cannot read k\/link: .*\n$/);
  }
});

test('an empty path, or a glob that cannot be compiled, is an error of one line', () => {
  const cwd = folderOf(['a.yaml']);
  assert.match(run(cwd, '', '--write').stderr, /^error: one of the paths is empty.*\n$/);
  assert.match(run(cwd, '.', '--exclude', 'a'.repeat(70_000)).stderr, /^error: --exclude: not a valid glob.*\n$/);
});

test('- is standard input, in its place among the paths', () => {
  const cwd = folderOf(['a.yaml', 'b.yaml']);
  const { stdout } = succeeded(krmReplace(['config.yaml', 'a.yaml', '-', 'b.yaml'], { cwd, input: map('piped') }));
  assert.is(stdout, ['a.yaml', 'piped', 'b.yaml'].map(map).join('---\n'));
});

test('UTF-16 with a byte-order mark is read, in input and config, and written as UTF-8', () => {
  const text = `# café 🍐\r\n${map('c').replaceAll('\n', '\r\n')}`;
  const expected = text.replace('name: c', 'name: qa-c');
  const littleEndian = (content) => Buffer.from(`\ufeff${content}`, 'utf16le');
  for (const encode of [littleEndian, (content) => littleEndian(content).swap16()]) {
    const cwd = folderWith({ 'config.yaml': encode('namePrefix: qa-\r\n'), 'k/a.yaml': encode(text) });
    assert.is(krmReplace(['config.yaml'], { cwd, input: encode(text) }).stdout, expected);
    succeeded(run(cwd, 'k', '--write'));
    assert.match(filesIn(cwd)['k/a.yaml'], /^# café 🍐\r\n[^]*name: qa-c\r\n/);
    assert.match(filter(PREFIX, encode(text).subarray(0, -1)).stderr, /^error: input:5: not UTF-8/);
  }
});

test('input with no resource warns, unless it is a ResourceList', () => {
  for (const input of ['', '# nothing\n', 'a: b\n', '{kind: List, items: []}']) {
    assert.match(succeeded(filter(PREFIX, input)).stderr, /^warning: the input has no resource/);
    assert.is(filter(PREFIX, input, '--strict').exitCode, 1);
  }
  const list = 'apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems: []\n';
  assert.is(succeeded(filter(PREFIX, list, '--strict')).stderr, '');
});

test('a config warns if it is given as input, and not if it only lies in a folder', () => {
  for (const config of [
    { nameSuffix: '-b', metadata: { name: 'b' } },
    [{ sourceValue: 'x', targets: [{ select: {} }] }],
    { apiVersion: 'krm-replace/v1', kind: 'ReplacementTransformer', metadata: { name: 'b' }, nameSuffix: '-b' },
  ]) {
    const cwd = folderOf(['k/a.yaml'], { 'k/b.yaml': config });
    assert.match(run(cwd, 'k/b.yaml', 'k/a.yaml').stderr, /^warning: k\/b.yaml:1: this is a config/);
    assert.is(run(cwd, 'k').stderr, '');
  }
  const cwd = folderOf(['a.yaml'], { 'kustomization.yaml': PREFIX, 'values.yaml': { namespace: 'a', replicas: 2 } });
  assert.is(run(cwd, 'a.yaml', 'kustomization.yaml', 'values.yaml').stderr, '');
});

test('the running config warns if it is named as input too, and fails if it is the only input', () => {
  const cwd = folderOf(['a.yaml']);
  assert.match(run(cwd, 'config.yaml').stderr, /^error: config.yaml was given as input.*no other input/);
  const { stdout, stderr } = succeeded(run(cwd, 'a.yaml', './config.yaml'));
  assert.is(stdout, map('a.yaml'));
  assert.match(stderr, /^warning: config.yaml was given as input/);
  assert.is(run(cwd, 'a.yaml', 'config.yaml', '--strict').exitCode, 1);
  assert.is(run(cwd, '.').stderr + run(cwd, 'a.yaml', 'config.yaml', '--exclude=config.yaml').stderr, '');
});

const WEB = 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n';

function checkWith(kustomization, config = PREFIX, ...paths) {
  const files = { 'k/web.yaml': WEB, 'k/map.yaml': map('settings'), 'k/patch.yaml': WEB };
  const cwd = folderWith({ 'config.yaml': config, 'k/kustomization.yaml': kustomization, ...files });
  return run(cwd, ...(paths.length > 0 ? paths : ['k', '--check'])).stderr;
}

test('renaming in place what a kustomization names warns', () => {
  for (const [field, kustomization] of Object.entries({
    'patches.0.target': { patches: [{ target: { kind: 'Deployment', name: 'we.*' }, path: 'patch.yaml' }] },
    'patches.0': { patches: [{ patch: WEB }] },
    'patchesJson6902.0.target': { kind: 'Kustomization', patchesJson6902: [{ target: { name: 'web' } }] },
    'patchesStrategicMerge.0': { patchesStrategicMerge: [WEB] },
    'replacements.0.source': { replacements: [{ source: { name: 'web' } }] },
    'replacements.0.targets.0.reject.0': { replacements: [{ targets: [{ select: {}, reject: [{ name: 'web' }] }] }] },
    'vars.0.objref': { vars: [{ name: 'WEB', objref: { name: 'web' } }] },
    'replicas.0': {
      kind: 'Component',
      metadata: { name: 'c' },
      apiVersion: 'kustomize.config.k8s.io/v1alpha1',
      replicas: [{ name: 'web' }],
    },
    'configMapGenerator.0': { configMapGenerator: [{ name: 'settings', behavior: 'merge' }] },
  })) {
    assert.match(checkWith(kustomization), `warning: k/kustomization.yaml: ${field}: names `);
  }
  const byFile = { patches: [{ path: 'patch.yaml' }] };
  assert.match(
    checkWith(byFile, PREFIX, 'k', '--exclude=patch.yaml', '--write', '--strict'),
    /^error: .*names Deployment web, which this run makes Deployment qa-web/,
  );
  assert.match(checkWith({ patches: [{ patch: WEB }] }, { namespace: 'shop' }), 'makes Deployment shop/web');
});

test('it does not where the kustomization still finds the resource, or the run is not in place', () => {
  const byName = { patches: [{ target: { name: 'web' } }] };
  assert.is(checkWith(byName, PREFIX, 'k'), '');
  assert.is(checkWith(byName, { namespace: 'shop' }), '');
  assert.is(
    checkWith({ patches: [{ path: 'patch.yaml' }, { target: { name: '.*web' } }, { target: { name: '(' } }] }),
    '',
  );
  assert.is(checkWith({ configMapGenerator: [{ name: 'settings' }], patches: [{ path: '.' }, null, 'a: ['] }), '');
});

test.run();
