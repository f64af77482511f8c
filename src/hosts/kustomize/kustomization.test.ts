// What is read from the kustomization files alone, with no kustomize.
import { basename, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith } from '../../dev/testing/command.js';
import { config, layer, named, overlaid, pod, writing } from '../../dev/testing/layers.js';
import { COMPONENT } from '../../dev/testing/random-kustomizations.js';
import { checkPlacement } from './at-end/placement.js';
import { Build } from './build.js';
import { readKustomization } from './kustomization.js';
import { nextInChain } from './layers/chain.js';
import { declaredPlugins } from './layers/declared.js';
import { checkOtherPlugins } from './layers/other-plugins.js';
import { findUnrecordedIds } from './origins/unrecorded-ids.js';
import { valuesAbove } from './overlay-values.js';
import { Kustomize } from './program.js';

const nameOf = ({ folder }) => basename(folder);
const topOf = (files) => join(folderWith(files), 'top');
const find = (root, name) => root.all.find((each) => nameOf(each) === name);
const part = (name, fields = {}) => layer(name, { ...COMPONENT, config: {}, ...fields });
const TREE = {
  ...overlaid({ components: ['../a', '../b'] }, { components: ['../c'] }),
  ...part('a'),
  ...part('b', { components: ['../inner'] }),
  ...part('inner'),
  ...part('c'),
};

test('later kustomizations come in the order in which they transform, and only overlays give values', () => {
  const a = find(readKustomization(topOf(TREE)), 'a');
  assert.equal(a.later.map(nameOf), ['inner', 'b', 'base', 'c', 'top']);
  assert.equal(
    valuesAbove(a, (each) => [nameOf(each)]),
    ['base', 'c', 'top'],
  );
});

async function declare(files, flags = []) {
  const build = new Build(topOf(files), new Kustomize(undefined, { flags }), undefined);
  return { build, declared: await declaredPlugins(build) };
}

test('resources wait for the next config only where kustomize would do nothing to them', async () => {
  const nextAfter = async (name, files = {}) => {
    const { build, declared } = await declare({ ...TREE, ...files });
    const lister = find(build.root, name);
    const next = nextInChain({ lister, plugin: declared.get(lister.target).plugins[0] }, declared);
    return next && nameOf(next.lister);
  };
  assert.equal([await nextAfter('a'), await nextAfter('inner'), await nextAfter('b')], ['inner', 'b', undefined]);
  assert.is(await nextAfter('a', part('inner', { objects: [pod('web')], secretGenerator: [{ name: 's' }] })), 'inner');
  assert.is(await nextAfter('a', part('inner', { namePrefix: 'p-' })), undefined);
  const merging = { components: ['../inner'], secretGenerator: [{ name: 's', behavior: 'merge' }] };
  assert.is(await nextAfter('a', part('b', merging)), undefined);
  const builtIn = JSON.stringify({ ...named('PrefixTransformer', 'p'), apiVersion: 'builtin' });
  assert.is(await nextAfter('a', part('inner', { transformers: [builtIn, 'config.yaml'] })), undefined);
});

test("another plugin, or a place that may hold one, needs the user's flags", async () => {
  const complaint = async (top, ...flags) => {
    const { build, declared } = await declare(overlaid({ config: {} }, top), flags);
    try {
      checkOtherPlugins([...declared.values()], build.kustomize);
      return 'none';
    } catch (error) {
      return error.message;
    }
  };
  const plugin = (annotations, apiVersion = 'example.com/v1') => ({
    transformers: [JSON.stringify({ apiVersion, kind: 'Shout', metadata: { name: 'a', annotations } })],
  });
  const exec = plugin({ 'config.kubernetes.io/function': 'exec:\n  path: ./shout' });
  const [PLUGINS, EXEC] = ['--enable-alpha-plugins', '--enable-exec'];
  assert.is(await complaint(plugin({}, 'builtin')), 'none');
  assert.match(await complaint(plugin({})), 'has the plugin Shout');
  assert.match(await complaint(plugin({}), `${PLUGINS}=false`), 'has the plugin Shout');
  assert.is(await complaint(plugin({}), PLUGINS), 'none');
  assert.match(
    await complaint(plugin({ 'config.kubernetes.io/function': 'container: {}' }, 'builtin')),
    'has the plugin',
  );
  assert.match(await complaint(exec, PLUGINS), 'is an exec function');
  assert.is(await complaint(exec, PLUGINS, EXEC), 'none');
  assert.match(
    await complaint({ components: ['ssh://token@example.com/a.git'] }),
    /^ssh:\/\/example.com\/a.git may have/,
  );
  assert.match(await complaint({ transformers: ['https://example.com/a.yaml'] }), 'may have plugins');
});

test('a config under resources may stand only below kustomizations that list and rename', () => {
  const checking =
    (top, fields = writing({ sourceValue: 'x' })) =>
    () =>
      checkPlacement({ object: config(fields), lister: find(readKustomization(topOf(overlaid({}, top))), 'base') });
  checking({ namePrefix: 'p-', namespace: 'n', images: [], config: { values: { a: 1 } } })();
  checking({ images: [{ name: 'a' }] }, { substitute: {}, replacements: [] })();
  assert.throws(checking({ Images: [{ name: 'a' }] }), /could undo the Images/);
  assert.throws(checking({ images: [{ name: 'a' }] }, { steps: [{ namespace: 'n' }] }), /could undo the images/);
  assert.throws(checking({ secretGenerator: [{ behavior: 'merge' }] }), /could undo the secretGenerator/);
  assert.throws(checking({ config: { namePrefix: 'p-' } }), /could undo the transformers/);
});

test('a listed id that no resource has belongs to the resource whose id no file has', () => {
  const renaming = writing({ sourceValue: 'new' }, { fieldPaths: ['metadata.name'] });
  const root = readKustomization(topOf(layer('top', { objects: [pod('web'), pod('db')], ...renaming })));
  const history = (name) => ({ ids: [{ kind: 'Pod', name, namespace: '' }], internal: {}, seenAs: [] });
  const found = (...names) =>
    findUnrecordedIds(names.map(history), root).map((ids) =>
      [ids.certain, ids.possible].map((each) => each.map(({ name }) => name).join()),
    );
  assert.equal(found('new', 'db'), [
    ['web', ''],
    ['', ''],
  ]);
  assert.equal(found('one', 'two'), [
    ['', 'web,db'],
    ['', 'web,db'],
  ]);
});

test.run();
