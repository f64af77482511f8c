import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  filesIn,
  folderWith,
  krmReplace,
  objectsIn,
  program,
  succeeded,
  writeInto,
} from '../../dev/testing/command.js';
import { HEAD } from '../../dev/testing/kustomize.js';

const kptfile = (name, ...functions) => ({
  apiVersion: 'kpt.dev/v1',
  kind: 'Kptfile',
  metadata: { name },
  pipeline: { mutators: functions.map((each) => ({ exec: 'krm-replace', ...each })) },
});
const config = (name, rest) => ({ ...HEAD, metadata: { name }, ...rest });
const account = (name) => `apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: ${name} # who\n`;
const pod = (name, uses) =>
  `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\nspec:\n  serviceAccountName: ${uses}\n  hostname: 'unset'\n`;
const APP = { 'app.yaml': `${account('app')}---\n${pod('web', 'app')}` };
const toPods = (from, options) => [
  { ...from, targets: [{ select: { kind: 'Pod' }, fieldPaths: ['spec.hostname'], options }] },
];

const kpt = (cwd, ...args) => program('kpt', ['fn', ...args], { cwd });
const objectsOf = (cwd, file) => objectsIn(filesIn(cwd)[file]);
const namesIn = (cwd, file = 'app.yaml') =>
  objectsOf(cwd, file)
    .flatMap(({ metadata, spec }) => [metadata.name, ...(spec ? [spec.serviceAccountName] : [])])
    .join(' ');

/** Renders twice, from outside the package, and checks that the second changes nothing. */
function render(cwd) {
  const once = succeeded(kpt('/', 'render', cwd, '--allow-exec'));
  const files = filesIn(cwd);
  succeeded(kpt('/', 'render', cwd, '--allow-exec'));
  assert.equal(filesIn(cwd), files);
  return once;
}

test('render, a changed prefix, and a resource added later', () => {
  const settings = (namePrefix) => ({
    'env.yaml': config('env', {
      namePrefix,
      replacements: toPods({ source: { file: 'host.txt' } }, { delimiter: '.', index: -1 }),
    }),
  });
  const cwd = folderWith({
    ...APP,
    Kptfile: kptfile('shop', { configPath: 'env.yaml' }),
    'host.txt': 'barn',
    ...settings('dev-'),
  });
  render(cwd);
  assert.is(namesIn(cwd), 'dev-app dev-web dev-app');
  assert.match(filesIn(cwd)['app.yaml'], /name: dev-app # who\n.*hostname: 'barn.unset'/s);
  writeInto(cwd, { ...settings('prod-'), 'new.yaml': pod('new', 'app') });
  render(cwd);
  assert.equal(
    [namesIn(cwd), namesIn(cwd, 'new.yaml'), namesIn(cwd, 'env.yaml'), namesIn(cwd, 'Kptfile')],
    ['prod-app prod-web prod-app', 'prod-new prod-app', 'env', 'shop'],
  );
  assert.not.match(filesIn(cwd)['app.yaml'], 'config.kubernetes.io');
});

test('two functions, the second rejecting by original name', () => {
  const cwd = folderWith({
    ...APP,
    Kptfile: kptfile('shop', { configPath: 'first.yaml' }, { configPath: 'second.yaml' }),
    'first.yaml': { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'first' }, data: { namePrefix: 'a-' } },
    'second.yaml': config('second', { steps: [{ nameSuffix: '-b', reject: [{ name: 'web' }] }] }),
  });
  render(cwd);
  assert.equal([namesIn(cwd), namesIn(cwd, 'first.yaml')], ['a-app-b a-web a-app-b', 'first']);
});

test('a function that renames nothing still sees names as they are at its place in the pipeline', () => {
  const copying = {
    apiVersion: 'fn.kpt.dev/v1alpha1',
    kind: 'ApplyReplacements',
    metadata: { name: 'copy' },
    replacements: toPods({ source: { kind: 'ServiceAccount' } }),
  };
  for (const selectors of [undefined, [{ apiVersion: 'v1' }]]) {
    const cwd = folderWith({
      ...APP,
      Kptfile: kptfile('shop', { configPath: 'copy.yaml', selectors }, { configMap: { namePrefix: 'p-' } }),
      'copy.yaml': copying,
    });
    render(cwd);
    assert.equal(objectsOf(cwd, 'app.yaml')[1].spec, { serviceAccountName: 'p-app', hostname: 'app' });
  }
});

test('namesakes in a package and its subpackage are different configs, to kpt and to --write', () => {
  const inner = (namePrefix) => ({ 'sub/env.yaml': config('env', { namePrefix }) });
  const cwd = folderWith({
    ...APP,
    Kptfile: kptfile('shop', { configPath: 'env.yaml' }),
    'env.yaml': config('env', { namePrefix: 'top-' }),
    'sub/Kptfile': kptfile('sub', { configPath: 'env.yaml' }),
    'sub/app.yaml': account('db'),
    ...inner('sub-'),
  });
  render(cwd);
  assert.equal([namesIn(cwd), namesIn(cwd, 'sub/app.yaml')], ['top-app top-web top-app', 'top-sub-db']);
  render(`${writeInto(cwd, inner('new-'))}/sub`);
  assert.is(namesIn(cwd, 'sub/app.yaml'), 'top-new-db');
  for (const args of [
    ['env.yaml', '.'],
    ['env.yaml', 'sub'],
    ['sub/env.yaml', 'sub'],
  ]) {
    assert.is(krmReplace([...args, '--check'], { cwd }).stdout, '');
  }
  succeeded(kpt(cwd, 'eval', '.', '--exec', 'krm-replace', '--fn-config', 'env.yaml'));
  assert.is(namesIn(cwd, 'sub/app.yaml'), 'top-new-db');
});

test("kpt's selectors", () => {
  const cwd = folderWith({
    ...APP,
    Kptfile: kptfile('shop', { configMap: { namePrefix: 'p-' }, selectors: [{ kind: 'Pod' }] }),
  });
  render(cwd);
  assert.is(namesIn(cwd), 'app p-web app');
});

test('eval with key=value: the same rename does nothing, and another stacks', () => {
  const cwd = folderWith(APP);
  for (const prefix of ['a-', 'a-', 'b-', 'a-']) {
    succeeded(kpt(cwd, 'eval', '.', '--exec', 'krm-replace', '--', `namePrefix=${prefix}`));
  }
  assert.is(namesIn(cwd), 'b-a-app b-a-web b-a-app');
});

test('source, the command, and sink', () => {
  const cwd = folderWith({ 'in/app.yaml': APP['app.yaml'], 'config.yaml': config('env', { namePrefix: 'p-' }) });
  succeeded(
    program(
      'bash',
      [
        '-o',
        'pipefail',
        '-c',
        'kpt fn source in | krm-replace config.yaml | kpt fn sink out && kpt fn source out --fn-config config.yaml | krm-replace | kpt fn sink again',
      ],
      { cwd },
    ),
  );
  assert.equal(
    [namesIn(cwd, 'out/app.yaml'), filesIn(cwd)['again/app.yaml']],
    ['p-app p-web p-app', filesIn(cwd)['out/app.yaml']],
  );
});

test('a failure names the files, and leaves the package as it was', () => {
  const cwd = folderWith({
    ...APP,
    Kptfile: kptfile('shop', { configPath: 'env.yaml' }),
    'env.yaml': config('env', { namePrefix: 'p-', replacements: toPods({ sourceValue: 'x' }, { pattern: 'absent' }) }),
  });
  const before = filesIn(cwd)['app.yaml'];
  const { exitCode, stderr } = kpt(cwd, 'render', '--allow-exec');
  assert.equal([exitCode, filesIn(cwd)['app.yaml']], [1, before]);
  assert.match(stderr, /\[error\] v1\/Pod\/web spec.hostname: env.yaml, replacements.0.targets.0: .*app.yaml/);
});

test('copies get files of their own, which go when they are stale; checkCrds reads the package', () => {
  const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'Role', metadata: { name: 'r', namespace: 'root' } };
  const crd = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata: { name: 'a.b' } };
  const settings = (child) => ({
    'env.yaml': config('env', {
      propagate: { parents: { [child]: 'root' } },
      checkCrds: { baseline: 'released/*.txt' },
    }),
  });
  const cwd = folderWith({
    Kptfile: kptfile('shop', { configPath: 'env.yaml' }),
    'role.yaml': role,
    'released/crd.txt': crd,
    'crd.yaml': { ...crd, metadata: { name: 'c.d' } },
    ...settings('leaf'),
  });
  assert.match(render(cwd).stderr, 'missing from the input');
  assert.is(objectsOf(cwd, 'leaf/role_r.yaml')[0].metadata.namespace, 'leaf');
  render(writeInto(cwd, settings('twig')));
  assert.equal(
    Object.keys(filesIn(cwd)).filter((file) => file.includes('role')),
    ['role.yaml', 'twig/role_r.yaml'],
  );
});

test.run();
