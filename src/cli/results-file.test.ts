import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace } from '../dev/testing/command.js';

const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' }, stringData: { a: 'swordfish' } };
const writing = (target) => ({ replacements: [{ sourceValue: 'swordfish', targets: [target] }] });

function resultsOf(config, earlier) {
  const cwd = folderWith({ 'c.yaml': config, 'in.yaml': secret, ...(earlier && { 'out.json': earlier }) });
  const { exitCode, stderr } = krmReplace(['c.yaml', 'in.yaml', '--results', 'out.json'], { cwd });
  const results = JSON.parse(filesIn(cwd)['out.json']);
  assert.is(results.map(({ severity, message }) => `${severity}: ${message}\n`).join(''), stderr);
  return [exitCode, results];
}

test('--results holds every message, also of a run that fails, and replaces earlier results', () => {
  assert.equal(resultsOf({ namePrefix: 'a-' }, '[{"severity": "error"}]'), [0, []]);
  assert.is(resultsOf(writing({ select: { kind: 'Pod' } }))[1][0].severity, 'warning');
  assert.is(resultsOf({ namePrefx: 'a-' })[1][0].file.path, 'c.yaml');
  const [exitCode, results] = resultsOf(writing({ select: {}, fieldPaths: ['spec.absent'] }));
  assert.equal([exitCode, results[0].resourceRef.name, results[0].file.path], [1, 'key', 'in.yaml']);
  assert.not.match(JSON.stringify(results), 'swordfish');
});

test('--results overwrites nothing else, and a file that it cannot write stops the run', () => {
  const cwd = folderWith({ 'c.yaml': { namePrefix: 'a-' }, 'in.yaml': secret });
  const before = filesIn(cwd);
  for (const [file, complaint] of [
    ['in.yaml', 'would overwrite in.yaml'],
    ['absent/out.json', 'cannot write absent/out.json'],
  ]) {
    const { exitCode, stderr } = krmReplace(['c.yaml', 'in.yaml', '--write', '--results', file], { cwd });
    assert.is(exitCode, 1);
    assert.match(stderr, complaint);
    assert.equal(filesIn(cwd), before);
  }
});

test.run();
