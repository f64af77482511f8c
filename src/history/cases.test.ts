import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readCases } from '../dev/testing/cases.js';
import { folderWith } from '../dev/testing/command.js';
import { runText } from '../dev/testing/in-process.js';

test('in place, every case gives what a plain run gives, and a second run changes nothing', () => {
  const cases = readCases().filter(({ args = [] }) => args.every((arg) => arg === '--explain'));
  const faults = cases.flatMap(({ title, config, input, files, env }) => {
    const setting = { env, folder: files && folderWith(files) };
    const [plain, first] = [runText(config, input, 'strip', setting), runText(config, input, 'keep', setting)];
    if (first.messages.some((message) => message.includes('cannot be undone'))) return [];
    if (plain.text === undefined || first.text === undefined) {
      return String(plain.messages) === String(first.messages) ? [] : [`${title}: ${first.messages}`];
    }
    if (runText([], first.text).text !== plain.text) return [`${title}: differs`];
    const second = runText(config, first.text, 'keep', setting);
    return second.text === first.text ? [] : [`${title}: changes again: ${second.messages}`];
  });
  assert.equal(faults, []);
  assert.ok(cases.length > 200);
});

test.run();
