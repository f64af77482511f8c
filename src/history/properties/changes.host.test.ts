import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { byKpt } from '../../dev/testing/in-place.js';
import { checkChanges } from '../../dev/testing/random-changes.js';
import { forSeeds } from '../../dev/testing/random.js';

test('after each change, kpt renders what a fresh run gives, and a second render changes nothing', () => {
  let [states, lives] = [0, 0];
  forSeeds(3, (random) => {
    states += checkChanges(random, byKpt);
    lives++;
  });
  assert.ok(states >= 2 * lives, `only ${states} states of ${lives} seeds ran without an error`);
});

test.run();
