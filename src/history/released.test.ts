// Release 0.3.0 made `written` from `original`, with --write of base.yaml and then of team.yaml.
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, succeeded } from '../dev/testing/command.js';

const [ORIGINAL, WRITTEN] = ['original', 'written'].map((name) => filesIn(`testdata/history/version-3/${name}`));

function afterBothConfigs(files, ...values) {
  const cwd = folderWith(files);
  succeeded(krmReplace(['base.yaml', 'app.yaml', 'sub', '--write', ...values], { cwd }));
  succeeded(krmReplace(['team.yaml', 'app.yaml', 'sub', '--write'], { cwd }));
  return filesIn(cwd);
}

test('the files of version 3 use every key that the manual lists', () => {
  const page = readFileSync('docs/reference/history-annotation.md', 'utf8');
  const keys = page.match(/^\| `.*?\|/gm).flatMap((cell) => cell.match(/\w+/g));
  const stored = Object.values(WRITTEN).join('');
  assert.ok(keys.length > 15);
  assert.equal(
    keys.filter((key) => !new RegExp(`^ {6,}(?:- )?${key}:`, 'm').test(stored)),
    [],
  );
});

test('they open, and stay as they are', () => {
  assert.equal(afterBothConfigs(WRITTEN), WRITTEN);
});

test('they take changed values as the originals do', () => {
  const values = ['--set=region=south', '--set=port=81', '--set=login=Kk27yLonger1'];
  const changed = afterBothConfigs(WRITTEN, ...values);
  assert.match(changed['app.yaml'], 'zone=south\n    zone=north');
  assert.equal(changed, afterBothConfigs(ORIGINAL, ...values));
});

test.run();
