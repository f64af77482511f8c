import { cpSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, program, succeeded, writeInto } from '../../dev/testing/command.js';
import { assertSameResources, historiesIn } from '../../dev/testing/in-place.js';

function rendered(cwd, value) {
  for (const file of ['top.yaml', 'sub/sub.yaml', 'Kptfile']) {
    writeInto(cwd, { [file]: filesIn(cwd)[file].replaceAll('north', value) });
  }
  succeeded(program('kpt', ['fn', 'render', '.', '--allow-exec', '--truncate-output=false'], { cwd }));
  const files = filesIn(cwd);
  return `${files['app.yaml']}---\n${files['sub/app.yaml']}`;
}

function copyOf(version, ...parts) {
  const cwd = folderWith();
  for (const part of parts) cpSync(`testdata/history/${version}/kpt/${part}`, cwd, { recursive: true });
  return cwd;
}

test('a name that version 1 gave in a subpackage cannot change before its references have been upgraded', () => {
  assert.throws(() => rendered(copyOf('version-1', 'original', 'written'), 'south'), /Render once with the names/);
});

for (const [version, ...values] of [
  ['version-1', 'north', 'south'],
  ['version-2', 'north', 'south'],
  ['version-2', 'south'],
]) {
  test(`packages that kpt rendered with ${version} take the values ${values.join(' and then ')}`, () => {
    const cwd = copyOf(version, 'original', 'written');
    for (const value of values) {
      const text = rendered(cwd, value);
      assertSameResources(text, rendered(copyOf(version, 'original'), value), text);
      assert.is(historiesIn(text).filter((history) => history.startsWith('version: 3\n')).length, 3);
    }
  });
}

test.run();
