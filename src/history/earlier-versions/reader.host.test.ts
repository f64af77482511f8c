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

for (const version of ['version-1', 'version-2']) {
  for (const values of [['south'], ['north', 'south']]) {
    test(`packages that kpt rendered with ${version} take the values ${values.join(' and then ')}`, () => {
      const cwd = copyOf(version, 'original', 'written');
      for (const value of values) {
        const text = rendered(cwd, value);
        assertSameResources(text, rendered(copyOf(version, 'original'), value), text);
        assert.is(historiesIn(text).filter((history) => history.startsWith('version: 3\n')).length, 3);
      }
    });
  }
}

test.run();
