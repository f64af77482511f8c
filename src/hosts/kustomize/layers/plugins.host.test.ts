import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { COMMAND, folderWith } from '../../../dev/testing/command.js';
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
import { repositoryWith } from '../../../dev/testing/random-kustomizations.js';

const BASE = { objects: [named('Service', 'api'), pod('web')], config: writing({ source: { kind: 'Service' } }) };
const [PLUGINS, EXEC] = ['--enable-alpha-plugins', '--enable-exec'];
const SHOUTING = '#!/bin/sh\ntouch "$RAN"\nsed "s/host: /host: loud-/"\n';
const asFunction = (text) => ({ name: 'f', annotations: { 'config.kubernetes.io/function': text } });
const withPlugin = (plugin) => ({
  ...overlaid(BASE, { namePrefix: 'p-', transformers: ['plugin.yaml'] }),
  'top/plugin.yaml': { apiVersion: 'example.com/v1', kind: 'Shout', metadata: { name: 'f' }, ...plugin },
  'top/shout': SHOUTING,
});

function assertNeeds(flags, files, env = {}) {
  const RAN = join(folderWith(), 'ran');
  for (let count = 0; count < flags.length; count++) {
    assertFails(buildTop(files, ['--', ...flags.slice(0, count)], { ...env, RAN }), flags.at(-1));
    assert.not(existsSync(RAN));
  }
  assert.equal(hostsIn(buildTop(files, ['--', ...flags], { ...env, RAN })), { 'p-web': 'loud-p-api' });
}

test("a user's exec function runs with both of its flags, and is never skipped", () => {
  assertNeeds([PLUGINS, EXEC], withPlugin({ metadata: asFunction('exec: {path: ./shout}') }));
});

test("a user's legacy plugin runs from their own plugin folder, with its flag", () => {
  const home = folderWith({ 'kustomize/plugin/example.com/v1/shout/Shout': SHOUTING });
  chmodSync(join(home, 'kustomize/plugin/example.com/v1/shout/Shout'), 0o755);
  assertNeeds([PLUGINS], withPlugin({}), { XDG_CONFIG_HOME: home });
  assertNeeds([PLUGINS], withPlugin({}), { KUSTOMIZE_PLUGIN_HOME: join(home, 'kustomize/plugin') });
});

test('a config that is annotated as an exec function runs as one', () => {
  const annotated = {
    ...config(writing({ sourceValue: 'loud' }, { options: { delimiter: '-', index: -1 } })),
    metadata: asFunction('exec: {path: krm-replace}'),
  };
  assertNeeds([PLUGINS, EXEC], withPlugin(annotated));
});

test('what may hold another plugin needs the flag, and built-in transformers do not', () => {
  const container = { apiVersion: 'example.com/v1', kind: 'Shout', metadata: asFunction('container: {image: shout}') };
  const patches = [jsonPatch({ name: 'config' }, 'add', '/metadata', container.metadata)];
  const remote = repositoryWith(layer('far', { objects: [pod('far')] }));
  for (const files of [
    withPlugin(container),
    overlaid(BASE, { generators: [JSON.stringify(container)] }),
    overlaid(BASE, { validators: [JSON.stringify(container)] }),
    overlaid(BASE, { resources: ['../base', `${remote}//far`] }),
    { ...overlaid(BASE, { transformers: ['../configs'] }), ...layer('configs', { objects: [config({})], patches }) },
  ]) {
    assertFails(buildTop(files), `if you trust them, add "-- ${PLUGINS}"`);
  }
  const builtIn = {
    apiVersion: 'builtin',
    kind: 'PrefixTransformer',
    prefix: 'b-',
    fieldSpecs: [{ path: 'metadata/name' }],
  };
  assert.equal(hostsIn(buildTop(withPlugin(builtIn))), { 'b-p-web': 'b-p-api' });
});

/** Stands in for kustomize, and does something else in one of its runs. */
const inRun = (number, command) =>
  `#!/bin/sh\nprintf x >> runs\n[ "$(wc -c < runs)" -lt ${number} ] || { ${command}; }\nexec kustomize "$@"\n`;
const TWO_PASSES = overlaid(BASE, { namePrefix: 'p-' });

test('a failure in any pass gives its message and no output', () => {
  for (const number of [1, 2]) {
    const files = { ...TWO_PASSES, failing: inRun(number, 'echo out of luck >&2; exit 1') };
    assertFails(buildTop(files, ['--kustomize', './failing']), 'could not build top', 'out of luck');
  }
  assertFails(
    buildTop({ ...TWO_PASSES, closing: inRun(1, 'exec 3>&-') }, ['--kustomize', './closing']),
    'descriptor 3',
  );
  const creating = writing({ source: { kind: 'Absent' } }, { fieldPaths: ['spec.new.a'], options: { create: true } });
  const patches = [jsonPatch({ kind: 'Pod' }, 'add', '/spec/new/b', 'b')];
  assertFails(
    buildTop(overlaid({ ...BASE, config: creating }, { patches })),
    /matches no resource[^]*could not build top/,
  );
});

test('an interrupt in any pass leaves no output and no temporary file', async () => {
  for (const number of [1, 2]) {
    const cwd = folderWith({ ...TWO_PASSES, slow: inRun(number, 'kustomize "$@"; touch started; exec sleep 30') });
    chmodSync(join(cwd, 'slow'), 0o755);
    const TMPDIR = folderWith();
    const running = execa(COMMAND, ['-k', 'top', '--kustomize', './slow'], { cwd, env: { TMPDIR }, reject: false });
    while (!existsSync(join(cwd, 'started')) && running.exitCode === null) await setTimeout(20);
    running.kill('SIGINT');
    const { exitCode, stdout, stderr } = await running;
    assert.equal(
      [exitCode, stdout, stderr, readdirSync(TMPDIR)],
      [1, '', 'error: interrupted by SIGINT before the build was done', []],
    );
  }
});

test.run();
