import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { editedInput, readCases } from '../dev/testing/cases.js';
import { folderWith, krmReplace, objectsIn } from '../dev/testing/command.js';

for (const each of readCases()) {
  test(each.title, () => {
    const cwd = folderWith({ 'config.yaml': each.config, ...each.files });
    const { exitCode, stdout, stderr } = krmReplace(['config.yaml', ...(each.args ?? [])], {
      cwd,
      input: each.input,
      env: each.env,
    });
    assert.is(exitCode, each.error ? 1 : 0, stderr);
    for (const text of each.error ?? each.stderr ?? []) {
      assert.ok(stderr.includes(text), `"${text}" is not in: ${stderr}`);
    }
    for (const text of each.hides ?? []) assert.not.ok(stderr.includes(text), `"${text}" is in: ${stderr}`);
    assert.not.match(stderr, /\n\s+at /);
    if (each.error) return assert.is(stdout, '');
    if (!each.stderr) assert.is(stderr, '');
    if (each.output) assert.equal(objectsIn(stdout), objectsIn(each.output));
    else assert.fixture(stdout, editedInput(each));
  });
}

test('a case with a misspelt key is refused, as it would check nothing', () => {
  const folder = folderWith({ 'a.yaml': 'about: x\nconfig: []\nstdrr: [x]\n' });
  assert.throws(() => readCases(folder), /a\.yaml: case 1 has the unknown key "stdrr"/);
});

test.run();
