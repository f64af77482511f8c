import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn, toStream } from '../../dev/testing/command.js';
import { runText } from '../../dev/testing/in-process.js';
import { HAND_EDITS, originalObjects, randomRenames, WRITES } from '../../dev/testing/random-writes.js';
import { forSeeds } from '../../dev/testing/random.js';

/** The ways in which a run may say that it cannot know. */
const DOUBTS =
  /taken as written|nothing says which|taken to run|under that old name|may still hold|no record can make it|run that config again/;
const MISSES = /no container has|does not match|cannot find|selects nothing|is unused/;

function withoutHistory(text) {
  return objectsIn(text).map(({ metadata: { annotations = {}, ...metadata }, ...rest }) => {
    const { 'krm-replace/history': _, ...own } = annotations;
    return { ...rest, metadata: Object.keys(own).length > 0 ? { ...metadata, annotations: own } : metadata };
  });
}

function sorted(value) {
  if (typeof value !== 'object' || value === null) return value;
  return Array.isArray(value)
    ? value.map(sorted)
    : Object.fromEntries(
        Object.keys(value)
          .toSorted()
          .map((key) => [key, sorted(value[key])]),
      );
}

function configOf(name, entries) {
  const values = Object.assign({}, ...entries.map((entry) => entry.values));
  return { metadata: { name }, values, steps: entries.map((entry) => ({ ...entry, values: undefined })) };
}

function runAll(configs, input, history, isListed) {
  const pipeline = isListed ? configs : undefined;
  const messages = [];
  const text = configs.reduce((current, config) => {
    const ran = current === undefined ? { messages: [] } : runText(config, current, history, { pipeline });
    messages.push(...ran.messages);
    return ran.text;
  }, input);
  return { text, messages: messages.join('\n') };
}

function checkLaws(rounds, { sharesFields }) {
  const tally = { states: 0, doubts: 0, recorded: 0 };
  forSeeds(rounds, (random) => {
    const chosen = random.some(1, 6, () => random.pick(WRITES)(random));
    const writes = sharesFields ? chosen : [...new Map(chosen.map((write) => [write.field, write])).values()];
    const split = random.chance(0.5) ? writes.length : random.below(writes.length + 1);
    const isListed = random.chance(0.5);
    let renames = randomRenames(random);
    const steps = writes.map(({ draw }) => draw(random));
    const original = originalObjects();
    let text = toStream(original);
    const log = [];
    // A later config's write that needs no record may take away what an earlier one looks for. That run then says so.
    const mayHide = writes
      .slice(split)
      .some((later) => writes.slice(0, split).some(({ field }) => field === later.field));
    const isInDoubt = (ran, fresh) =>
      DOUBTS.test(ran.messages) || (mayHide && MISSES.test(ran.messages) && !MISSES.test(fresh.messages));
    for (let state = 0; state < 5; state++) {
      const configs = [configOf('first', [renames, ...steps.slice(0, split)]), configOf('second', steps.slice(split))];
      log.push(...configs.map((config) => JSON.stringify(config)));
      const fresh = runAll(configs, toStream(original), 'strip');
      if (state > 0 && random.chance(0.3)) {
        // A run that was killed has replaced only some of the files.
        const [before, whole] = [objectsIn(text), runAll(configs, text, 'keep', isListed)];
        if (isInDoubt(whole, fresh)) return void tally.doubts++;
        if (whole.text) {
          text = toStream(objectsIn(whole.text).map((each, index) => (random.chance(0.5) ? each : before[index])));
        }
      }
      const ran = runAll(configs, text, 'keep', isListed);
      const context = `state ${state}, listed ${isListed}\n${log.join('\n')}\n${ran.messages}`;
      if (isInDoubt(ran, fresh)) return void tally.doubts++;
      assert.is(ran.text === undefined, fresh.text === undefined, `${context}\n${fresh.messages}`);
      if (ran.text !== undefined) {
        assert.fixture(
          toStream(withoutHistory(ran.text).map(sorted)),
          toStream(objectsIn(fresh.text).map(sorted)),
          context,
        );
        assert.not.match(ran.messages, /edited or moved/, context);
        const again = runAll(configs, ran.text, 'keep', isListed);
        if (isInDoubt(again, fresh)) return void tally.doubts++;
        assert.fixture(again.text ?? again.messages, ran.text, context);
        text = ran.text;
        tally.states++;
        if (text.includes('"writes"')) tally.recorded++;
      }
      for (const [index, { draw }] of writes.entries()) if (random.chance(0.6)) steps[index] = draw(random);
      if (random.chance(0.4)) renames = randomRenames(random);
      if (random.chance(0.5)) {
        const [edit, objects] = [random.pick(HAND_EDITS), objectsIn(text)];
        edit(objects);
        edit(original);
        text = toStream(objects);
        log.push(String(edit));
      }
    }
  });
  return tally;
}

test('after each change, the files are what a fresh run on the original gives, and a second run changes nothing', () => {
  const { states, doubts, recorded } = checkLaws(120, { sharesFields: false });
  assert.ok(recorded > states / 2 && doubts < states / 25, JSON.stringify({ states, doubts, recorded }));
});

test('so they are where several writes go into one field', () => {
  const { states, doubts, recorded } = checkLaws(120, { sharesFields: true });
  assert.ok(recorded > states / 2 && doubts < states / 15, JSON.stringify({ states, doubts, recorded }));
});

test.run();
