// Under real kpt and kustomize.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  filesIn,
  folderWith,
  krmReplace,
  objectsIn,
  program,
  succeeded,
  toYaml,
  writeInto,
} from '../dev/testing/command.js';
import { HEAD } from '../dev/testing/kustomize.js';

const kptfile = (name, ...mutators) =>
  toYaml({ apiVersion: 'kpt.dev/v1', kind: 'Kptfile', metadata: { name }, pipeline: { mutators } });
const SETTERS = { exec: 'krm-replace --as apply-setters', configPath: 'setters.yaml' };
const setters = (data) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: setters\n  annotations:\n    config.kubernetes.io/local-config: "true"\ndata:\n${data}`;
const app = ({
  name = 'app',
  region = 'nowhere',
  id = '0',
  zones = ' # kpt-set: ${zones}\n  - a',
  text = 'old',
}) => `# licence
apiVersion: example.com/v1
kind: Thing
metadata:
  name: ${name} # kpt-set: \${name}
spec:
  # why
  host: app.${region}.example # kpt-set: app.\${region}.example
  id: "${id}" # kpt-set: \${id}
  zones:${zones}
  text: | # kpt-set: \${text}
    ${text}
`;

const tryRender = (cwd) =>
  program('kpt', ['fn', 'render', cwd, '--allow-exec', '--truncate-output=false'], { cwd: '/' });

/** Renders twice, and checks that the second changes nothing. */
function render(cwd) {
  succeeded(tryRender(cwd));
  const files = filesIn(cwd);
  succeeded(tryRender(cwd));
  assert.equal(filesIn(cwd), files);
  return files;
}

test("apply-setters in nested packages: the parent's value wins, and a comment passes one down", () => {
  const inline = `${kptfile('inline').replace(
    ' []',
    '',
  )}  - exec: krm-replace --as apply-setters\n    configMap:\n      id: "7" # kpt-set: \${number}\n`;
  const cwd = folderWith({
    Kptfile: kptfile('top', SETTERS),
    'setters.yaml': setters('  region: north\n  number: 0123\n  team: shop\n  zones: |\n    - b\n    - c\n'),
    'app.yaml': app({}),
    'sub/Kptfile': kptfile('sub', SETTERS),
    'sub/setters.yaml': setters('  region: south\n  name: none # kpt-set: ${team}-sub\n  text: |\n    new\n'),
    'sub/app.yaml': app({}),
    'inline/Kptfile': inline,
    'inline/app.yaml': app({ name: 'other' }),
  });
  // A child runs before its parent, so it sees what was passed down on the next render.
  succeeded(tryRender(cwd));
  const files = render(cwd);
  const fromTop = { region: 'north', zones: ' # kpt-set: ${zones}\n  - b\n  - c' };
  assert.is(files['app.yaml'], app(fromTop));
  assert.is(files['sub/app.yaml'], app({ ...fromTop, name: 'shop-sub', text: 'new' }));
  assert.is(files['inline/app.yaml'], app({ ...fromTop, name: 'other', id: '0123' }));
  for (const zones of ['', '[d]', '[e]']) {
    writeInto(cwd, { 'setters.yaml': setters(`  zones: "${zones}"\n`) });
    assert.equal(objectsIn(render(cwd)['app.yaml'])[0].spec.zones, zones ? [zones[1]] : []);
  }
});

test('a changed setter reaches the names and references that a later config has prefixed', () => {
  const name = 'app # kpt-set: ${name}';
  const cwd = folderWith({
    Kptfile: kptfile('top', SETTERS, { exec: 'krm-replace', configPath: 'env.yaml' }),
    'env.yaml': { ...HEAD, metadata: { name: 'env' }, namePrefix: 'p-', strict: true },
    'account.yaml': `apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: ${name}\n`,
    'pod.yaml': `apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  serviceAccountName: ${name}\n`,
  });
  for (const value of ['one', 'two', 'three']) {
    const files = render(writeInto(cwd, { 'setters.yaml': setters(`  name: ${value}\n`) }));
    const [account, pod] = objectsIn(`${files['account.yaml']}---\n${files['pod.yaml']}`);
    assert.equal([account.metadata.name, pod.spec.serviceAccountName], [`p-${value}`, `p-${value}`]);
  }
});

test('an inline stand-in leaves the configs around it their names, and gives them no history', () => {
  const prefix = { exec: 'krm-replace', configMap: { namePrefix: 'p-' } };
  const setting = (name) => ({ exec: SETTERS.exec, configMap: { name } });
  const account = 'apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: app # kpt-set: ${name}\n';
  const cwd = folderWith({ Kptfile: kptfile('top', prefix), 'app.yaml': account });
  succeeded(tryRender(cwd));
  const labels = { exec: 'krm-replace --as set-labels', configMap: { a: 'b' } };
  for (const [step, name] of [
    [labels, 'p-app'],
    [setting('one'), 'p-one'],
    [setting('two'), 'p-two'],
  ]) {
    succeeded(tryRender(writeInto(cwd, { Kptfile: kptfile('top', step, prefix) })));
    assert.is(objectsIn(filesIn(cwd)['app.yaml'])[0].metadata.name, name);
  }
  const targets = [{ select: { kind: 'ServiceAccount' }, fieldPaths: ['note'] }];
  const files = render(
    folderWith({
      Kptfile: kptfile('top', setting('one'), { exec: 'krm-replace', configPath: 'env.yaml' }),
      'env.yaml': { ...HEAD, metadata: { name: 'env' }, replacements: [{ sourceValue: 'new', targets }] },
      'app.yaml': `${account}note: old\n`,
    }),
  );
  assert.is(files['app.yaml'], `${account.replace('app', 'one')}note: new\n`);
});

test('a field that cannot be set is named by its file and line, and nothing is written', () => {
  const cwd = folderWith({
    Kptfile: kptfile('top', SETTERS),
    'setters.yaml': setters('  region: north\n  zones: none\n'),
    'sub/app.yaml': `${app({ name: 'first', zones: ' []' })}---\n${app({})}`,
  });
  const before = filesIn(cwd);
  const { exitCode, stderr } = tryRender(cwd);
  assert.is(exitCode, 1);
  assert.match(stderr, /sub\/app.yaml:23: .*spec.zones/);
  assert.equal(filesIn(cwd), before);
});

test('set-labels with an inline configMap', () => {
  const service = 'apiVersion: v1\nkind: Service\nmetadata:\n  name: web # kept\nspec:\n  selector:\n    app: web\n';
  const cwd = folderWith({
    Kptfile: kptfile('top', { exec: 'krm-replace --as set-labels', configMap: { env: 'no' } }),
    'app.yaml': service,
  });
  assert.is(render(cwd)['app.yaml'], `${service.replace('spec:', '  labels:\n    env: "no"\nspec:')}    env: "no"\n`);
});

test("from and sources look in the config's own package first, and then below it", () => {
  const target = { select: { kind: 'Thing' }, fieldPaths: ['copied'], options: { create: true } };
  const pack = (folder, name) => ({
    [`${folder}Kptfile`]: kptfile(name, { exec: 'krm-replace', configPath: 'fill.yaml' }),
    [`${folder}fill.yaml`]: {
      ...HEAD,
      metadata: { name: 'fill' },
      replacements: [{ source: { name: 'setters', fieldPath: 'data.region' }, targets: [target] }],
      substitute: { from: [{ name: 'setters' }, { name: 'below' }] },
    },
    [`${folder}setters.yaml`]: setters(`  region: ${name}\n`),
    [`${folder}app.yaml`]: {
      apiVersion: 'example.com/v1',
      kind: 'Thing',
      metadata: { name },
      filled: '${region}-${deep}',
    },
  });
  const below = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'below' }, data: { deep: 'x' } };
  const files = render(folderWith({ ...pack('', 'top'), ...pack('sub/', 'sub'), 'sub/below.yaml': below }));
  const [top, sub] = ['app.yaml', 'sub/app.yaml'].map((file) => objectsIn(files[file])[0]);
  assert.equal([top.filled, top.copied, sub.filled], ['top-x', 'top', 'sub-x']);
});

test('under kpt, a placeholder becomes a list and a scalar again, and comments stay', () => {
  const config = (gateways) => ({
    'env.yaml': { ...HEAD, metadata: { name: 'env' }, values: { gateways }, substitute: {} },
  });
  const cwd = folderWith({
    Kptfile: kptfile('top', { exec: 'krm-replace', configPath: 'env.yaml' }),
    'app.yaml': '# top\napiVersion: example.com/v1\nkind: Thing\nmetadata:\n  name: a # kept\ngateways: ${gateways}\n',
  });
  for (const gateways of [['inner', 'outer'], 'one']) {
    const text = render(writeInto(cwd, config(gateways)))['app.yaml'];
    assert.equal(objectsIn(text)[0].gateways, gateways);
    assert.match(text, /^# top\n[^]*name: a # kept/);
  }
});

test('under -k, a --set counts as read if any config of the build reads it', () => {
  const config = (name, rest) => ({ ...HEAD, metadata: { name }, ...rest });
  const cwd = folderWith({
    'base/kustomization.yaml': { resources: ['app.yaml'], transformers: ['config.yaml'] },
    'base/app.yaml': 'apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: ${a}\n',
    'base/config.yaml': config('base', { substitute: {} }),
    'kustomization.yaml': { resources: ['base', 'config.yaml'] },
    'config.yaml': config('top', { namespace: '${b}' }),
    'last.yaml': { nameSuffix: '-${c}' },
  });
  const build = (...more) =>
    krmReplace(['-k', '.', 'last.yaml', '--strict', '--set=a=x', '--set=b=y', '--set=c=z', ...more], { cwd });
  assert.equal(objectsIn(succeeded(build()).stdout)[0].metadata, { name: 'x-z', namespace: 'y' });
  for (const more of [[], ['--all']]) {
    const { exitCode, stdout, stderr } = build('--set=typo=1', ...more);
    assert.equal([exitCode, stdout, stderr.match(/--set \w+/g)], [1, '', ['--set typo']]);
  }
});

test('under -k, a placeholder has the quotes that its file gives it', () => {
  const thing = (spec) => `apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\nspec:\n${spec}`;
  const build = (list, spec) => {
    const cwd = folderWith({
      'kustomization.yaml': {
        resources: ['app.yaml'],
        [list]: ['app.yaml', 'config.yaml'].slice(list === 'resources' ? 0 : 1),
        patches: [{ patch: thing(`  patched: '\${n}'\n`) }],
      },
      'app.yaml': thing(spec),
      'config.yaml': { ...HEAD, metadata: { name: 'fill' }, values: { n: '123', m: '4' }, substitute: {} },
    });
    return krmReplace(['-k', cwd]);
  };
  for (const list of ['resources', 'transformers']) {
    const { stdout } = succeeded(build(list, '  plain: ${m} # not "${m}"\n  quoted: "${n}"\n  list: ["${n}"]\n'));
    assert.equal(objectsIn(stdout)[0].spec, { plain: 4, quoted: '123', list: ['123'], patched: '123' });
    assert.match(build(list, '  tag: ${n}\n').stderr, 'both with and without them');
  }
});

test.run();
