import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { needsHost, PAGES, runExamples } from './testing/examples.js';

// These are run against the installed package and the executable, by the tests of those.
const RUN_ELSEWHERE = ['docs/reference/library.md', 'docs/guides/deploying.md'];

function usesHost(page) {
  const commands = readFileSync(page, 'utf8').match(/(?<=^\$ ).*/gm) ?? [];
  return commands.some(needsHost);
}

for (const page of PAGES.filter((each) => usesHost(each) && !RUN_ELSEWHERE.includes(each))) {
  test(`the examples of ${page} give what it shows`, () => {
    const examples = runExamples(page);
    for (const { command, actual, expected } of examples) assert.fixture(actual, expected, command);
    assert.ok(examples.length > 0);
  });
}

test.run();
