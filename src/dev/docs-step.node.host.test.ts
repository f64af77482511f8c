// Follows "Add a step" of CONTRIBUTING.md in a copy of the project.
import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { freshClone, shell } from './testing/clone.js';
import { runExamples } from './testing/examples.js';

test('the step that CONTRIBUTING.md adds type-checks, and passes its case', () => {
  const cwd = freshClone();
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
  for (const file of readdirSync(join(cwd, 'testdata/cases'))) rmSync(join(cwd, 'testdata/cases', file));
  runExamples('docs/CONTRIBUTING.md', { cwd });
  assert.is(readdirSync(join(cwd, 'testdata/cases')).length, 1);
  const list = join(cwd, 'src/config/steps.ts');
  const listed = readFileSync(list, 'utf8').replace('STEPS = {', 'STEPS = { priorityClass,');
  writeFileSync(list, `import { priorityClass } from './priority-class.js';\n${listed}`);

  const { stdout } = shell(cwd, 'npm run typecheck && npm run build && npx tsx src/dev/run-tests.ts cli/cases.test');
  assert.match(stdout, 'ok   cli/cases.test.ts');
});

test.run();
