import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace } from '../dev/testing/command.js';

test('a long stream comes through two pipes whole, wherever its wide characters fall', () => {
  const cwd = folderWith({ 'config.yaml': 'namePrefix: p-\n' });
  // Five code units to a repeat, so that a character lies across every kind of boundary.
  const text = 'é😀€x'.repeat(300_000);
  const withName = (name) => `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\n# ${text}\n`;
  const { stdout } = krmReplace(['config.yaml'], { cwd, input: withName('a') });
  assert.ok(stdout === withName('p-a'));
});

test.run();
