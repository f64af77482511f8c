import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  filesIn,
  folderWith,
  krmReplace,
  objectsIn,
  program,
  succeeded,
  toStream,
} from '../../../dev/testing/command.js';
import { HEAD } from '../../../dev/testing/kustomize.js';
import { CHART, COMPONENT, inFolder } from '../../../dev/testing/random-kustomizations.js';

const service = (name) => ({ apiVersion: 'v1', kind: 'Service', metadata: { name }, spec: { ports: [{ port: 80 }] } });
const pod = (name, args, more = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name },
  spec: { containers: [{ name: 'c', args }], ...more },
});
const declared = (name) => ({ name, objref: { apiVersion: 'v1', kind: 'Service', name: 'api' } });

const VARS = `# Where the API is.
vars:
  - name: API # the final name
    objref: {apiVersion: v1, kind: Service, name: api}
  # As kubebuilder spells it.
  - name: PORT
    objref: {version: v1, kind: Service, name: api}
    fieldref:
      fieldpath: spec.ports[0].port
`;
const FILES = {
  'base/kustomization.yaml': `resources:\n  - app.yaml # all of it\n${VARS}# For every overlay.\nnameSuffix: -b\n`,
  'base/app.yaml': toStream([service('api'), pod('web', ['$(API):$(PORT)', '$(OTHER)'])]),
  'my top/kustomization.yaml': { resources: ['../base', 'pod.yaml'], namePrefix: 'p-', vars: [declared('TOP')] },
  'my top/pod.yaml': pod('own', ['$(API)', '$(TOP)']),
};

function migrate(cwd, ...args) {
  const TMPDIR = folderWith();
  const outcome = krmReplace(['-k', 'my top', '--migrate-vars', ...args], { cwd, env: { TMPDIR } });
  assert.equal(readdirSync(TMPDIR), []);
  assert.not.match(outcome.stderr, TMPDIR);
  return outcome;
}

function assertMigrates(cwd, ...flags) {
  const before = succeeded(program('kustomize', ['build', 'my top', ...flags], { cwd })).stdout;
  const { stderr } = succeeded(migrate(cwd, '--write', '--', ...flags));
  const after = succeeded(krmReplace(['-k', 'my top', '--', ...flags], { cwd }));
  assert.equal(objectsIn(after.stdout), objectsIn(before));
  assert.not.match(after.stderr, 'vars');
  return stderr;
}

function assertRefused(files, ...texts) {
  const cwd = folderWith(files);
  const before = filesIn(cwd);
  const { exitCode, stdout, stderr } = migrate(cwd, '--write');
  assert.equal([exitCode, stdout, filesIn(cwd)], [1, '', before]);
  for (const text of texts) assert.match(stderr, text);
}

test('the vars move with their comments, the build stays, and a second run changes nothing', () => {
  const cwd = folderWith(FILES);
  const said = assertMigrates(cwd);
  assert.match(said, "krm-replace -k 'my top'\n");
  assert.match(said, 'every other kustomization that uses base/kustomization.yaml');
  const files = filesIn(cwd);
  assert.fixture(
    files['base/kustomization.yaml'],
    'resources:\n  - app.yaml # all of it\n  - krm-replace.yaml\n# For every overlay.\nnameSuffix: -b\n',
  );
  assert.fixture(
    files['base/krm-replace.yaml'],
    `apiVersion: krm-replace/v1\nkind: ReplacementTransformer\nmetadata:\n  name: vars-api\n${VARS}`,
  );
  assert.match(succeeded(migrate(cwd, '--write')).stderr, 'no vars to move');
  assert.equal(filesIn(cwd), files);
});

test('by default it prints a patch that gives the same files, and writes nothing', () => {
  const [cwd, written] = [folderWith(FILES), folderWith(FILES)];
  const before = filesIn(cwd);
  const { stdout, stderr } = succeeded(migrate(cwd));
  assert.match(stderr, 'add --write');
  assert.is(migrate(cwd, '--check').exitCode, 3);
  assert.equal(filesIn(cwd), before);
  succeeded(program('git', ['apply'], { cwd, input: stdout }));
  succeeded(migrate(written, '--write'));
  assert.equal(filesIn(cwd), filesIn(written));
});

test('CRLF, JSON, anchors, a Component and a config that is there already', () => {
  const resources = ['app.yaml'];
  const vars = [declared('API'), { ...declared('PORT'), fieldref: { fieldPath: 'spec.ports[0].port' } }];
  const crlf = folderWith({
    ...FILES,
    'base/kustomization.yaml': FILES['base/kustomization.yaml'].replaceAll('\n', '\r\n'),
  });
  assertMigrates(crlf);
  assert.not.match(filesIn(crlf)['base/krm-replace.yaml'], /[^\r]\n/);
  for (const files of [
    { 'base/kustomization.yaml': JSON.stringify({ resources, vars }, null, 2) },
    {
      'base/kustomization.yaml': `${'namespace: &name api\nresources: [app.yaml]\n'}${VARS.replaceAll('name: api', 'name: *name').trimEnd()}`,
    },
    {
      'base/kustomization.yaml': { resources, components: ['../part'] },
      'part/kustomization.yaml': { ...COMPONENT, vars },
    },
  ]) {
    assertMigrates(folderWith({ ...FILES, ...files }));
  }
  const cwd = folderWith({
    ...FILES,
    'base/kustomization.yaml': `resources: [app.yaml, krm-replace.yaml]\n${VARS}`,
    'base/krm-replace.yaml': { ...HEAD, metadata: { name: 'mine' }, replacements: [] },
  });
  succeeded(migrate(cwd, '--write'));
  assert.ok(filesIn(cwd)['base/krm-replace.yaml'].endsWith(`replacements: []\n${VARS}`));
});

test('a chart outside the kustomizations, and a base behind an absolute link, are built as they stand', () => {
  const cwd = folderWith({
    ...FILES,
    ...inFolder('charts/shop', { ...CHART, 'values.yaml': '{}' }),
    'my top/kustomization.yaml': {
      resources: ['link', 'pod.yaml'],
      helmGlobals: { chartHome: '../charts' },
      helmCharts: [{ name: 'shop', releaseName: 'shop' }],
    },
  });
  symlinkSync(join(cwd, 'base'), join(cwd, 'my top/link'));
  const said = assertMigrates(cwd, '--enable-helm', '--load-restrictor', 'LoadRestrictionsNone');
  assert.match(said, "'my top' -- --enable-helm --load-restrictor LoadRestrictionsNone");
});

test('placeholders that kustomize left unfilled are listed', () => {
  const cwd = folderWith({ ...FILES, 'my top/pod.yaml': pod('own', ['$(TOP)'], { hostname: 'x-$(API)' }) });
  assert.match(succeeded(migrate(cwd, '--write')).stderr, 'Pod p-own: spec.hostname: kustomize left $(API) unfilled');
  assert.match(succeeded(krmReplace(['-k', 'my top'], { cwd })).stdout, 'hostname: x-p-api-b');
});

test('nothing is written if the build would differ, fail, or lose a file', () => {
  assertRefused(
    { ...FILES, 'my top/pod.yaml': pod('own', ['$(TOP) $$HOME']) },
    'Pod p-own: spec.containers.0.args.0: "p-api-b $HOME" would become "p-api-b $$HOME"',
  );
  assertRefused(
    {
      ...FILES,
      'my top/kustomization.yaml': { resources: ['../base', '../side'] },
      'side/kustomization.yaml': { resources: ['pod.yaml'] },
      'side/pod.yaml': pod('side', ['$(API)']),
    },
    'Pod side',
    'would become "$(API)"',
  );
  assertRefused({ ...FILES, 'my top/pod.yaml': pod('own', ['$(TOP)', '$(PORT)']) }, '80 would become "80"');
  const patches = [{ target: { name: '.*' }, patch: '- {op: add, path: /spec/paused, value: true}' }];
  assertRefused(
    { ...FILES, 'my top/kustomization.yaml': { resources: ['../base'], patches } },
    'would fail once the vars are moved',
  );
  assertRefused({ ...FILES, 'base/krm-replace.yaml': 'mine: true\n' }, 'base/krm-replace.yaml, which exists');
});

test("a Secret's value stays out of the patch and of a refusal", () => {
  const withSecret = (...args) => ({
    ...FILES,
    'my top/kustomization.yaml': {
      resources: ['../base', 'pod.yaml'],
      secretGenerator: [{ name: 'login', literals: ['password=swordfish'] }],
      vars: [declared('TOP')],
    },
    'my top/pod.yaml': pod('own', args),
  });
  const { stdout } = succeeded(migrate(folderWith(withSecret('$(TOP)'))));
  const { stderr } = migrate(folderWith(withSecret('$(TOP) swordfish $$')));
  for (const text of [stdout, stderr]) assert.ok(text.includes('(hidden)') && !text.includes('swordfish'), text);
});

test('vars reach the kustomizations above, each use of a base has its own, and a doubt is an error', () => {
  const files = {
    'base/kustomization.yaml': { resources: ['app.yaml', 'config.yaml'] },
    'base/app.yaml': toStream([service('api'), pod('web', ['$(API)'])]),
    'base/config.yaml': { ...HEAD, metadata: { name: 'vars' }, vars: [declared('API')] },
    'a/kustomization.yaml': { resources: ['../base', 'pod.yaml'], namePrefix: 'a-' },
    'a/pod.yaml': pod('above', ['$(API)']),
    'b/kustomization.yaml': { resources: ['../base'], namePrefix: 'b-' },
    'top/kustomization.yaml': { resources: ['../a', '../b', 'pod.yaml'] },
    'top/pod.yaml': pod('top', []),
  };
  const pods = objectsIn(succeeded(krmReplace(['-k', 'top'], { cwd: folderWith(files) })).stdout).slice(2);
  assert.equal(pods, [pod('a-above', ['a-api']), pod('a-web', ['a-api']), pod('b-web', ['b-api']), pod('top', [])]);
  const { exitCode, stderr } = krmReplace(['-k', 'top'], {
    cwd: folderWith({ ...files, 'top/pod.yaml': pod('top', ['$(API)']) }),
  });
  assert.is(exitCode, 1);
  assert.match(stderr, '$(API) is declared by both base/config.yaml (by way of a) and base/config.yaml (by way of b)');
});

test.run();
