import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runExamples } from './testing/examples.js';

// The library's page is run against the installed package, in install.host.test.ts.
for (const page of ['kustomize', 'kpt', 'helm', 'recipes']) {
  test(`the examples of ${page}.md give what it shows`, () => {
    const examples = runExamples(`docs/${page}.md`);
    for (const { command, actual, expected } of examples) assert.fixture(actual, expected, command);
    assert.ok(examples.length > 0);
  });
}

test.run();
