import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, program, succeeded, toStream, writeInto } from '../../dev/testing/command.js';
import { asFiles, assertSameResources, configOf, freshRun, inProcess, textIn } from '../../dev/testing/in-place.js';
import { originalObjects, WRITES } from '../../dev/testing/random-writes.js';
import { forSeeds } from '../../dev/testing/random.js';

const ORIGINALS = toStream(originalObjects());

/** Gives the merged text, with one side of each file that conflicts, and which files those were. */
function merged(base, ours, theirs, side) {
  const cwd = folderWith();
  const git = (command) =>
    program('sh', ['-ec', command.replaceAll('git ', 'git -c user.name=t -c user.email=t@example.com ')], { cwd });
  const commit = (text, next) => {
    writeInto(cwd, asFiles(text));
    return git(`git add -A; git commit -qm run --allow-empty; ${next}`);
  };
  succeeded(git('git init -qb ours'));
  succeeded(commit(base, 'git checkout -qb theirs'));
  succeeded(commit(theirs, 'git checkout -q ours'));
  const { stdout } = succeeded(
    commit(ours, `git merge -q theirs >&2 || { git diff --name-only --diff-filter=U; git checkout -q --${side} app; }`),
  );
  return { text: textIn(cwd), conflicts: stdout.split('\n').filter(Boolean) };
}

test('after two branches with different values are merged, a run gives both, and they can change again', () => {
  let merges = 0;
  forSeeds(25, (random) => {
    const writes = random.some(2, 6, () => random.pick(WRITES)(random));
    const split = random.below(writes.length) + 1;
    const draw = () => writes.map((write) => write.draw(random));
    const configsOf = (steps) =>
      [steps.slice(0, split), steps.slice(split)].map((each, index) => configOf(`c${index}`, each, { history: true }));
    const [old, changed] = [draw(), draw()];
    const branches = writes.map(() => random.pick(['ours', 'theirs']));
    const on = (branch) => old.map((step, index) => (branches[index] === branch ? changed[index] : step));
    const base = inProcess(configsOf(old), ORIGINALS).text;
    const [ours, theirs] = ['ours', 'theirs'].map((branch) => inProcess(configsOf(on(branch)), base).text);
    const side = random.pick(['ours', 'theirs']);
    let { text } = merged(base, ours, theirs, side);
    for (const steps of [changed, draw()]) {
      const [ran, fresh] = [inProcess(configsOf(steps), text), freshRun(configsOf(steps), ORIGINALS)];
      const context = `${[old, on('ours'), on('theirs'), steps].map((each) => JSON.stringify(configsOf(each))).join('\n')}\n${side}\n${ran.messages}`;
      assert.is(ran.failed, fresh.failed, context);
      if (!ran.failed) assertSameResources(ran.text, fresh.text, context);
      if (!ran.failed) merges++;
      ({ text } = ran);
    }
  });
  assert.ok(merges >= 25, `only ${merges} runs had no error`);
});

test('the history adds no conflict to branches that change different values', () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  const lines = (line) => names.map((name) => `${line(name)}\n# of ${name}\n`).join('');
  const originals = toStream([
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'files' },
      data: {
        text: lines((name) => `${name}=\${${name}}`),
        ...Object.fromEntries(
          names.flatMap((name) => [
            [name, `at-\${${name}}`],
            [`${name}-note`, 'none'],
          ]),
        ),
      },
    },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'web' },
      spec: { containers: [{ name: 'web', args: names.flatMap((name) => [`--${name}`, `\${${name}}.example`]) }] },
    },
  ]);
  forSeeds(8, (random) => {
    const branches = names.map(() => random.pick(['ours', 'theirs', 'neither']));
    const configsOn = (...changed) => {
      const values = names.map((name, index) => [
        name,
        changed.includes(branches[index]) ? `new${'-'.repeat(index)}${name}` : `old${name}`,
      ]);
      return [configOf('env', [{ namePrefix: 'dev-' }, { values: Object.fromEntries(values), substitute: {} }])];
    };
    const base = inProcess(configsOn(), originals).text;
    const [ours, theirs] = ['ours', 'theirs'].map((branch) => inProcess(configsOn(branch), base).text);
    const { text, conflicts } = merged(base, ours, theirs, 'ours');
    assert.equal(conflicts, []);
    assert.fixture(text, inProcess(configsOn('ours', 'theirs'), base).text);
    assertSameResources(text, freshRun(configsOn('ours', 'theirs'), originals).text, branches.join());
  });
});

test.run();
