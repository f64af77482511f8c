// "Not affected" must never be wrong.
import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { krmReplace, writeInto } from '../../../dev/testing/command.js';
import { forSeeds } from '../../../dev/testing/random.js';
import { configMap, countingRuns, git, linkInto, repositoryWith } from '../../../dev/testing/repository.js';
import { FLAGS, kustomizationOf, MARK, WAYS, WAYS_OF_THE_ROOT } from '../../../dev/testing/ways-to-read.js';

const SINCE = ['-k', 'overlays', '--all', '--since=HEAD', '--format=names', '--', ...FLAGS];
const ALL_WAYS = { ...WAYS, ...WAYS_OF_THE_ROOT };

const lines = (text) => text.split('\n').filter(Boolean);
const merged = (trees, key) => Object.assign({}, ...trees.map((tree) => tree[key]));
const markedFiles = ({ files }) => Object.entries(files).filter(([, text]) => MARK.test(text));

function reset(cwd) {
  git(cwd, 'reset', '--quiet', '--hard');
  git(cwd, 'clean', '--quiet', '-dxf');
}

test('each file of each way to read one is known, so nothing is built until it changes', () => {
  const trees = Object.entries(ALL_WAYS).map(([name, way]) => ({
    name: `overlays/${name}`,
    ...kustomizationOf(`overlays/${name}`, [way(name.toLowerCase())]),
  }));
  const cwd = repositoryWith(merged(trees, 'files'), merged(trees, 'links'));
  writeInto(cwd, Object.fromEntries(trees.map(({ name }) => [`${name}/unused.yaml`, configMap('unused')])));
  const { exitCode, stdout, stderr, runs } = countingRuns(SINCE, { cwd });
  assert.equal({ exitCode, stdout, stderr, runs }, { exitCode: 0, stdout: '', stderr: '', runs: 0 });
  assert.ok(trees.every((tree) => markedFiles(tree).length > 0));
  for (let index = 0; trees.some((tree) => markedFiles(tree)[index]); index++) {
    const changed = trees.filter((tree) => markedFiles(tree)[index]);
    for (const [file, text] of changed.map((tree) => markedFiles(tree)[index])) {
      writeInto(cwd, { [file]: text.replace(MARK, 'v2') });
    }
    const outcome = krmReplace(SINCE, { cwd });
    assert.equal(lines(outcome.stdout), changed.map(({ name }) => name).toSorted());
    assert.is(outcome.exitCode, 3, outcome.stderr);
    reset(cwd);
  }
});

function randomTree(random) {
  let count = 0;
  const some = (ways) => random.some(1, 3, () => random.pick(Object.values(ways))(`n${count++}`));
  const bases = random.some(1, 2, (index) => `bases/b${index}`);
  const uses = () => ({
    fields: { resources: bases.filter(() => random.chance(0.6)).map((base) => `../../${base}`) },
    files: {},
  });
  const trees = [
    ...bases.map((base) => kustomizationOf(base, some(WAYS))),
    ...random.some(2, 3, (index) => kustomizationOf(`overlays/o${index}`, [uses(), ...some(ALL_WAYS)])),
  ];
  return { files: merged(trees, 'files'), links: merged(trees, 'links') };
}

/** Each changes one file, and says how. */
const CHANGES = {
  edit: (cwd, file, text) =>
    writeInto(cwd, { [file]: MARK.test(text) ? text.replace(MARK, 'v2') : `${text}\n# edited\n` }),
  spoil: (cwd, file) => writeInto(cwd, { [file]: '{' }),
  remove: (cwd, file) => rmSync(join(cwd, file)),
  rename: (cwd, file) => renameSync(join(cwd, file), join(cwd, dirname(file), 'renamed.yaml')),
  addBeside: (cwd, file, text) => writeInto(cwd, { [join(dirname(file), 'z.yaml')]: text.replace(MARK, 'v2') }),
  addIgnored: (cwd, file, text) => writeInto(cwd, { [join(dirname(file), 'ignored.yaml')]: text.replace(MARK, 'v2') }),
  addKustomization: (cwd, file) => writeInto(cwd, { [join(dirname(file), 'kustomization.yml')]: { namePrefix: 'p-' } }),
  replaceByLink(cwd, file, text) {
    rmSync(join(cwd, file));
    linkInto(writeInto(cwd, { 'elsewhere/file': text.replace(MARK, 'v2') }), { [file]: join(cwd, 'elsewhere/file') });
  },
};

/** Each overlay by itself, with no analysis. A failure is null. */
function buildEverything(cwd) {
  const folders = readdirSync(join(cwd, 'overlays')).map((name) => `overlays/${name}`);
  const isKustomization = (folder) =>
    ['yaml', 'yml'].some((end) => existsSync(join(cwd, folder, `kustomization.${end}`)));
  return new Map(
    folders.filter(isKustomization).map((folder) => {
      const { exitCode, stdout } = krmReplace(['-k', folder, '--', ...FLAGS], { cwd });
      return [folder, exitCode === 0 ? stdout : null];
    }),
  );
}

test('after a random change to a random tree, --since names the builds that differ when all are built twice', () => {
  let differing = 0;
  forSeeds(5, (random) => {
    const { files, links } = randomTree(random);
    const cwd = repositoryWith({ ...files, '.gitignore': 'ignored.yaml' }, links);
    const before = buildEverything(cwd);
    assert.not.ok([...before.values()].includes(null), 'a generated tree does not build');
    const overlays = [...before.keys()].flatMap((folder) => ['-k', folder]);
    for (let round = 0; round < 4; round++) {
      const [file, kind] = [
        random.pick([...Object.keys(files), ...Object.keys(links)]),
        random.pick(Object.keys(CHANGES)),
      ];
      if (file in links) rmSync(join(cwd, file));
      if (file in files) CHANGES[kind](cwd, file, files[file]);
      else linkInto(cwd, { [file]: join(cwd, random.pick(Object.keys(files))) });
      const after = buildEverything(cwd);
      const expected = [...before.keys()].filter((folder) => before.get(folder) !== after.get(folder));
      const { stdout, stderr, exitCode } = krmReplace([...overlays, ...SINCE.slice(3)], { cwd });
      assert.equal(lines(stdout), expected, `${kind} ${file}\n${stderr}`);
      assert.is(exitCode, [...after.values()].includes(null) ? 1 : expected.length > 0 ? 3 : 0, `${kind} ${file}`);
      differing += expected.length;
      reset(cwd);
    }
  });
  assert.ok(differing >= 5);
});

test.run();
