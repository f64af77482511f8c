import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { byLibrary, byWrite, inProcess } from '../../dev/testing/in-place.js';
import { checkChanges } from '../../dev/testing/random-changes.js';
import { forSeeds } from '../../dev/testing/random.js';

for (const [how, run, seeds] of [
  ['in process', inProcess, 30],
  ['through the library', byLibrary, 15],
  ['with --write', byWrite, 2],
] as const) {
  test(`after each change, a run ${how} gives what a fresh run gives, and a second changes nothing`, () => {
    let [states, lives] = [0, 0];
    forSeeds(seeds, (random) => {
      states += checkChanges(random, run);
      lives++;
    });
    assert.ok(states >= 2 * lives, `only ${states} states of ${lives} seeds ran without an error`);
  });
}

test.run();
