import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  assertFails,
  buildTop,
  config,
  hostsIn,
  jsonPatch,
  layer,
  overlaid,
  pod,
  writing,
} from '../../../dev/testing/layers.js';
import { repositoryWith } from '../../../dev/testing/random-kustomizations.js';

const PODS = [pod('web'), pod('db')];
const renaming = (from, to) => writing({ sourceValue: to }, { select: { name: from }, fieldPaths: ['metadata.name'] });
const rejecting = (name) => writing({ sourceValue: 'x' }, { reject: [{ name }] });

/** With the config under transformers, under resources, and on the command line. */
function outcomes(base, fields, files = {}, flags = []) {
  return [
    buildTop({ ...files, ...overlaid(base, { config: fields }) }, flags),
    buildTop({ ...files, ...overlaid(base, { objects: [config(fields)] }) }, flags),
    buildTop({ ...files, ...overlaid(base), 'last.yaml': fields }, ['last.yaml', ...flags]),
  ];
}

function assertHosts(expected, ...args) {
  for (const outcome of outcomes(...args)) assert.equal(hostsIn(outcome), expected);
}

test("reject goes by a name that one of kustomize's replacements or JSON patches took away", () => {
  const expected = { new: 'unset', db: 'x' };
  assertHosts(expected, { objects: PODS, ...renaming('web', 'new') }, rejecting('web'));
  const inFile = { 'base/renames.yaml': renaming('web', 'new').replacements };
  assertHosts(expected, { objects: PODS, replacements: [{ path: 'renames.yaml' }] }, rejecting('web'), inFile);
  const patchesJson6902 = [jsonPatch({ version: 'v1', kind: 'Pod', name: 'web' }, 'replace', '/metadata/name', 'new')];
  assertHosts(expected, { objects: PODS, patchesJson6902 }, rejecting('web'));
  assertHosts(
    { new: 'unset', 'p-db': 'x' },
    { objects: PODS, namePrefix: 'p-', ...renaming('web', 'new') },
    rejecting('p-web'),
  );
});

test("so it does by one that an earlier config's replacement took away", () => {
  assertHosts({ new: 'unset', db: 'x' }, { objects: PODS, config: renaming('web', 'new') }, rejecting('web'));
});

test('select does not, as in kustomize', () => {
  const fields = writing({ sourceValue: 'x' }, { select: { name: 'web|db' } });
  assertHosts({ new: 'unset', db: 'x' }, { objects: PODS, ...renaming('web', 'new') }, fields);
});

test('where two resources could have had the name, only a reject by it stops the run', () => {
  const replacements = [...renaming('web', 'one').replacements, ...renaming('db', 'two').replacements];
  const base = { objects: PODS, replacements };
  for (const outcome of outcomes(base, rejecting('web'))) {
    assertFails(outcome, 'cannot tell whether this is what was Pod web');
  }
  assertHosts({ one: 'unset', two: 'x' }, base, rejecting('one'));
});

test('each use of a base counts', () => {
  const files = {
    ...layer('low', { objects: PODS }),
    ...layer('a', { resources: ['../low'], nameSuffix: '-a' }),
    ...layer('b', { resources: ['../low'], ...renaming('web', 'new') }),
  };
  const expected = { 'web-a': 'unset', 'db-a': 'x', new: 'unset', db: 'x' };
  assertHosts(expected, { resources: ['../a', '../b'] }, rejecting('web'), files);
});

const BY_PATTERN = renaming('w.*', 'new');

test('a remote base is fetched to see what was renamed, in it or above it', () => {
  const far = (fields) => `${repositoryWith(layer('far', { objects: PODS, ...fields }))}//far`;
  const flags = ['--', '--enable-alpha-plugins'];
  for (const base of [{ resources: [far(BY_PATTERN)] }, { resources: [far({})], ...BY_PATTERN }]) {
    assertHosts({ new: 'unset', db: 'x' }, base, rejecting('web'), {}, flags);
  }
  assertHosts({ web: 'x', db: 'x' }, { resources: [far({})] }, rejecting('absent'), {}, flags);
});

test("a reject stops the run if a chart's resource may have had any name", () => {
  const chart = {
    'base/charts/shop/Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0' },
    'base/charts/shop/values.yaml': '{}',
    'base/charts/shop/templates/web.yaml': PODS[0],
  };
  const [helmCharts, flags] = [[{ name: 'shop', releaseName: 'shop' }], ['--', '--enable-helm']];
  for (const outcome of outcomes({ helmCharts, ...BY_PATTERN }, rejecting('web'), chart, flags)) {
    assertFails(outcome, 'cannot tell whether this is what was');
  }
  const moving = writing({ sourceValue: 'n' }, { fieldPaths: ['metadata.namespace'], options: { create: true } });
  assertHosts({ web: 'x' }, { helmCharts, ...moving }, rejecting('db'), chart, flags);
});

test.run();
