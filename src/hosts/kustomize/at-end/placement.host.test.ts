import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, succeeded } from '../../../dev/testing/command.js';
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
import { COMPONENT } from '../../../dev/testing/random-kustomizations.js';

const SETTING = writing({ sourceValue: 'base' });
const listing = (fields) => ({ objects: [pod('web'), config(fields)] });
const patches = [jsonPatch({ kind: 'Pod' }, 'add', '/spec/other', 1)];
const MOVE = 'move it from resources to transformers';

test('a config under resources stops where it could beat an overlay', () => {
  for (const top of [
    { patches },
    { images: [{ name: 'a', newTag: 'b' }] },
    { labels: [{ pairs: { a: 'b' } }] },
    { config: SETTING },
  ]) {
    assertFails(
      buildTop(overlaid(listing(SETTING), top)),
      'of top/kustomization.yaml',
      `in base/kustomization.yaml, ${MOVE}`,
    );
  }
  const part = layer('part', { ...COMPONENT, objects: [config(SETTING)] });
  assertFails(
    buildTop({ ...part, ...layer('top', { objects: [pod('web')], components: ['../part'], patches }) }),
    MOVE,
  );
});

test('it stays right in the root, below renames, and for the steps of the finished build', () => {
  assert.equal(hostsIn(buildTop(layer('top', { ...listing(SETTING), patches }))), { web: 'base' });
  const renaming = { namePrefix: 'p-', namespace: 'prod', configMapGenerator: [{ name: 'env' }], patches: [] };
  assert.equal(hostsIn(buildTop(overlaid(listing(SETTING), renaming))), { 'p-web': 'base' });
  for (const fields of [
    { substitute: {} },
    { steps: [{ checksum: {} }, { assert: [{ notMatches: 'x' }] }] },
    { followKustomize: true },
  ]) {
    succeeded(buildTop(overlaid(listing(fields), { patches })));
  }
});

test("it may not take an overlay's namespace or prefix away", () => {
  assertFails(buildTop(overlaid(listing({ namespace: 'dev' }), { namespace: 'prod' })), 'undoes the namespace', MOVE);
  const naming = writing({ sourceValue: 'other' }, { fieldPaths: ['metadata.name'] });
  assertFails(buildTop(overlaid(listing(naming), { namePrefix: 'p-' })), 'undoes the namePrefix', MOVE);
});

test("an overlay's values lie over its own", () => {
  const reading = { values: { host: 'base' }, ...writing({ source: { values: 'host' } }) };
  const top = { objects: [config({ values: { host: 'top' } }, 'top')] };
  assert.equal(hostsIn(buildTop(overlaid(listing(reading), top))), { web: 'top' });
});

test("kustomize's own ReplacementTransformer is not printed among resources", () => {
  const builtIn = { ...config(SETTING), apiVersion: 'builtin' };
  assertFails(buildTop(overlaid({ objects: [pod('web'), builtIn] })), 'apiVersion builtin is listed under resources');
  assert.match(succeeded(buildTop(layer('top', { objects: [builtIn] }))).stdout, 'apiVersion: builtin');
});

test('--explain says so if no config did it', () => {
  const replicas = [{ name: 'web', count: 9 }];
  const objects = [{ ...named('Deployment', 'web'), apiVersion: 'apps/v1' }];
  assert.match(
    succeeded(buildTop(layer('top', { objects, replicas }), ['--explain=replicas'])).stderr,
    'has no config',
  );
  assert.match(
    succeeded(buildTop(layer('top', { objects, replicas, config: {} }), ['--explain=replicas'])).stderr,
    'mentions that',
  );
});

test("a base's var that only an overlay uses does not fail --strict once it is moved", () => {
  const vars = [{ name: 'API', objref: { apiVersion: 'v1', kind: 'Service', name: 'api' } }];
  const using = pod('web', { containers: [{ name: 'web', args: ['$(API)'] }] });
  const base = { objects: [named('Service', 'api')], vars, transformers: ['krm-replace.yaml'] };
  const cwd = folderWith({ ...overlaid(base, { objects: [using] }), 'base/krm-replace.yaml': config({}) });
  succeeded(krmReplace(['-k', 'top', '--migrate-vars', '--write'], { cwd }));
  assert.match(filesIn(cwd)['base/krm-replace-vars.yaml'], 'name: API');
  assert.match(succeeded(krmReplace(['-k', 'base', '--strict'], { cwd })).stderr, /^info: .*unused/);
});

test.run();
