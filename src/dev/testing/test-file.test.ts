import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith } from './command.js';
import { runTestFile } from './test-file.js';

const FILES = [
  ['passes', '() => {}', 0],
  ['fails', "() => { throw new Error('no'); }", 1],
  ['never settles', '() => new Promise(() => {})', 1],
  ['never ends', '() => new Promise(() => setInterval(() => {}, 100))', 1],
];

for (const [name, body, failures] of FILES) {
  test(`a test that ${name} counts as ${failures} failed`, async () => {
    const folder = folderWith({
      'test.mjs': `import { test } from '${import.meta.resolve('uvu')}'; test('it', ${body}); test.run();`,
    });
    assert.is((await runTestFile(join(folder, 'test.mjs'), name === 'never ends' ? 1500 : 60_000)).failed, failures);
  });
}

test.run();
