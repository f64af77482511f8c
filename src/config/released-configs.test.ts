import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { krmReplace, succeeded } from '../dev/testing/command.js';

const cwd = 'testdata/config-format';

for (const release of ['0.1.0', '0.2.0', '0.2.0-matcher']) {
  test(`the config ${release}.yaml gives what that release gave`, () => {
    const { stdout } = succeeded(krmReplace([`${release}.yaml`, 'input.yaml'], { cwd }));
    assert.fixture(stdout, readFileSync(`${cwd}/output-of-${release}.yaml`, 'utf8'));
  });
}

test.run();
