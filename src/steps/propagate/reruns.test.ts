// Later runs on files: on all of a tree, on part of it, and with a changed config.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, succeeded, writeInto } from '../../dev/testing/command.js';
import { forSeeds } from '../../dev/testing/random.js';

const namespace = (name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
const under = (parent, name) => ({
  apiVersion: 'hnc.x-k8s.io/v1alpha2',
  kind: 'HierarchyConfiguration',
  metadata: { name: 'hierarchy', namespace: name },
  spec: { parent },
});
const policy = (inside, name = 'deny') => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'NetworkPolicy',
  metadata: { name, namespace: inside },
  spec: { from: inside },
});
const config = (step) => ({ 'c.yaml': { propagate: { kinds: ['NetworkPolicy'], ...step } } });
const write = (cwd, ...args) => krmReplace(['c.yaml', ...args, '--write'], { cwd });
const copies = (cwd) =>
  Object.entries(filesIn(cwd)).flatMap(([file, text]) => (text.includes('inherited-from') ? file : []));

function propagated(files, step) {
  const cwd = folderWith({ ...files, ...config(step) });
  succeeded(write(cwd, 'k', '--strict'));
  return cwd;
}

const TREE = {
  'k/top.yaml': namespace('top'),
  'k/deny.yaml': policy('top'),
  'k/mid/namespace.yaml': namespace('mid'),
  'k/mid/hierarchy.yaml': under('top', 'mid'),
  'k/mid/own.yaml': policy('mid', 'own'),
  'k/leaf/namespace.yaml': namespace('leaf'),
  'k/leaf/hierarchy.yaml': under('mid', 'leaf'),
};

test('no choice of files from a tree that is up to date changes or deletes any of them', () => {
  const before = filesIn(propagated(TREE));
  const files = Object.keys(before).filter((file) => file.startsWith('k/'));
  forSeeds(25, (random) => {
    const some = files.filter(() => random.chance(0.65));
    const cwd = folderWith(before);
    write(cwd, ...(some.length > 0 ? some : files));
    const after = filesIn(cwd);
    for (const file of files) assert.is(after[file], before[file], `${file}, after a run on ${some.join(' ')}`);
  });
});

test('a run on part of the tree says which copies it could not judge', () => {
  const cwd = propagated({ 'k/deny.yaml': policy('top') }, { parents: { dev: 'top' } });
  writeInto(cwd, config());
  assert.match(write(cwd, 'k/dev').stderr, /^warning: .*dev\/deny .*kept.*holds nothing of namespace top/);
  assert.match(write(cwd, 'k').stderr, 'no namespace has a parent');
  assert.is(write(cwd, 'k/dev', '--strict').exitCode, 1);
  assert.equal(copies(cwd), ['k/dev/networkpolicy_deny.yaml']);
});

test('on the whole tree, copies go with their source, their place in the tree, or the mode Remove', () => {
  const without = (file) => {
    const cwd = propagated(TREE);
    rmSync(join(cwd, file));
    succeeded(write(cwd, 'k', '--strict'));
    return copies(cwd);
  };
  assert.equal(without('k/deny.yaml'), ['k/leaf/networkpolicy_own.yaml']);
  assert.equal(without('k/leaf/hierarchy.yaml'), ['k/mid/networkpolicy_deny.yaml']);
  const cwd = writeInto(propagated(TREE), config({ kinds: [{ kind: 'NetworkPolicy', mode: 'Remove' }] }));
  succeeded(write(cwd, 'k', '--strict'));
  assert.equal(copies(cwd), []);
});

test("a mistyped child warns, and the real child's copies stay", () => {
  const declared = { 'k/top.yaml': namespace('top'), 'k/pond.yaml': namespace('pond') };
  for (const [others, typo] of [
    [declared, 'pnod'],
    [declared, 'lake'],
    [{ 'k/own.yaml': policy('pond', 'own') }, 'lake'],
    [{}, 'pnod'],
  ]) {
    const cwd = propagated({ 'k/deny.yaml': policy('top'), ...others }, { parents: { pond: 'top' } });
    const before = filesIn(join(cwd, 'k'));
    writeInto(cwd, config({ parents: { [typo]: 'top' } }));
    assert.is(write(cwd, 'k', '--strict').exitCode, 1);
    assert.equal(filesIn(join(cwd, 'k')), before);
    for (const _ of [1, 2]) assert.match(succeeded(write(cwd, 'k')).stderr, `the child ${typo} has neither`);
    assert.ok(copies(cwd).includes('k/pond/networkpolicy_deny.yaml'));
  }
});

test('copies of a kind that is no longer listed warn, unless it is ignored', () => {
  const cwd = writeInto(propagated(TREE), config({ kinds: [] }));
  assert.match(write(cwd, 'k').stderr, /^warning: [^\n]*NetworkPolicy is not listed[^\n]*\nchanged 0/);
  succeeded(write(writeInto(cwd, config({ kinds: [{ kind: 'NetworkPolicy', mode: 'Ignore' }] })), 'k', '--strict'));
  assert.is(copies(cwd).length, 3);
});

test('path places new copies, and leaves earlier ones where they are', () => {
  const cwd = propagated({ 'k/deny.yaml': policy('top', 'a:b') }, { parents: { dev: 'top' } });
  writeInto(cwd, config({ parents: { dev: 'top', qa: 'top' }, path: 'teams/${namespace}/${kind}_${name}.yaml' }));
  succeeded(write(cwd, 'k'));
  assert.equal(copies(cwd), ['k/dev/networkpolicy_a_b.yaml', 'k/teams/qa/networkpolicy_a_b.yaml']);
  assert.match(succeeded(write(cwd, 'k')).stderr, 'changed 0');
  assert.not.match(Object.values(filesIn(join(cwd, 'k'))).join(), 'teams');
});

test('a file that is excluded, ignored or unreadable is not taken for deleted', () => {
  const before = filesIn(propagated(TREE));
  for (const file of Object.keys(TREE)) {
    for (const [files, ...args] of [[{}, '--exclude', file], [{ '.krmignore': file }], [{ [file]: 'x: [' }]]) {
      const cwd = folderWith({ ...before, ...files });
      const given = filesIn(cwd);
      const { stderr } = write(cwd, 'k', ...args);
      assert.equal(filesIn(cwd), given, file);
      if (file === 'k/deny.yaml') {
        assert.match(stderr, /^warning: .*mid\/deny .*kept.*the run leaves out k\/deny.yaml/m);
      }
    }
  }
});

test('with a file left out, a copy still goes if its source is there and no longer reaches it', () => {
  const source = policy('top');
  source.metadata.annotations = { 'propagate.hnc.x-k8s.io/none': 'true' };
  const cwd = writeInto(propagated(TREE), { 'k/deny.yaml': source, 'k/vendor/a.yaml': policy('other') });
  succeeded(write(cwd, 'k', '--exclude=vendor', '--strict'));
  assert.equal(copies(cwd), ['k/leaf/networkpolicy_own.yaml']);
});

test.run();
