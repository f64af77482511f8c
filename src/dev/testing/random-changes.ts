// A random life of a folder that is run in place: its values, selectors, labels, steps and resources change.
import * as assert from 'uvu/assert';
import { toStream } from './command.js';
import {
  assertSameResources,
  configOf,
  edited,
  freshRun,
  hasEntries,
  objectsOf,
  withUid,
  type NamedConfig,
  type Runner,
} from './in-place.js';
import { originalObjects, pod, WRITES, type Objects, type RandomWrite } from './random-writes.js';
import type { Random } from './random.js';

const STATES = 5;
/** A fresh run of a later config knows no earlier names, so a name must fit with any prefix and suffix. */
const SELECTORS = [
  { labelSelector: 'track=stable' },
  { labelSelector: 'tier=back' },
  { kind: 'Pod', name: '.*web.*' },
  { fieldSelector: 'metadata.labels.track=canary' },
];
const ALWAYS_RECORDED = /"(?:namespace|namePrefix|nameSuffix|remove|substitute|vars|tagSuffix)":|"mode":/;

interface Step {
  readonly write: RandomWrite;
  value: object;
  scope: object;
}

function randomScope(random: Random): object {
  return random.chance(0.6) ? {} : { reject: [random.pick(SELECTORS)] };
}

function randomStep(random: Random): Step {
  const write = random.pick(WRITES)(random);
  return { write, value: write.draw(random), scope: randomScope(random) };
}

/** It is made alike in the originals and in the written files. */
function randomEdit(random: Random, state: number): [about: string, edit: (objects: Objects) => void] {
  const [uid, track] = [random.pick(['web', 'job']), random.pick(['stable', 'canary'])];
  return random.pick<ReturnType<typeof randomEdit>>([
    [
      `${uid} gets track=${track}`,
      (objects) => void (withUid(objects, uid) && (withUid(objects, uid).metadata.labels.track = track)),
    ],
    ['a Pod is added', (objects) => void objects.push(pod(`new${state}`, 'front'))],
    [
      'job is deleted',
      (objects) => void objects.splice(0, Infinity, ...objects.filter(({ metadata }) => metadata.uid !== 'job')),
    ],
    ['the resources are reversed', (objects) => void objects.reverse()],
  ]);
}

function changeSteps(random: Random, steps: Step[]): void {
  for (const step of steps) {
    if (random.chance(0.5)) step.value = step.write.draw(random);
    if (random.chance(0.2)) step.scope = randomScope(random);
  }
  if (random.chance(0.25)) steps.splice(random.below(steps.length), 1);
  if (random.chance(0.25)) steps.splice(random.below(steps.length + 1), 0, randomStep(random));
  if (random.chance(0.1)) steps.reverse();
}

/** After each change, the run must give what a fresh one gives, or fail as that does. Gives how many states ran. */
export function checkChanges(random: Random, run: Runner): number {
  const stepLists = random.some(1, 3, () => random.some(1, 4, () => randomStep(random)));
  const keys = random.chance(0.2) ? { history: true } : {};
  const log: string[] = [];
  let originals = toStream(originalObjects());
  let text = originals;
  let succeeded = 0;
  for (let state = 0; state < STATES; state++) {
    const configs = stepLists.map((steps, index) =>
      configOf(
        `c${index}`,
        steps.map(({ value, scope }) => ({ ...value, ...scope })),
        keys,
      ),
    );
    const first = configs[0]!;
    const isRecorded = 'history' in keys || ALWAYS_RECORDED.test(JSON.stringify(first.steps));
    log.push(`state ${state}:`, ...configs.map((config) => JSON.stringify(config)));
    if (isRecorded && random.chance(0.2)) text = interrupted(random, run, configs, text, log);
    const [ran, fresh] = [run(configs, text), freshRun(configs, originals)];
    const context = `${log.join('\n')}\n${ran.messages}`;
    assert.is(ran.failed, fresh.failed, `${context}\nThe fresh run:\n${fresh.messages}`);
    if (!ran.failed) {
      assertSameResources(ran.text, fresh.text, context);
      const again = run(configs, ran.text);
      assert.fixture(again.failed ? again.messages : again.text, ran.text, `${context}\nThe second run`);
      succeeded++;
    }
    // An ordinary edit counts as one by hand, so what it wrote belongs to the originals from now on.
    if (!isRecorded && (!ran.failed || ran.text !== text) && !hasEntries(ran.text, first.metadata.name)) {
      originals = freshRun([first], originals).text;
    }
    text = ran.text;
    for (const steps of stepLists) changeSteps(random, steps);
    if (random.chance(0.5)) {
      const [about, edit] = randomEdit(random, state);
      [originals, text] = [edited(originals, edit), edited(text, edit)];
      log.push(about);
    }
  }
  return succeeded;
}

/** A run that was killed has replaced only some of the files. */
function interrupted(
  random: Random,
  run: Runner,
  configs: readonly NamedConfig[],
  text: string,
  log: string[],
): string {
  const whole = objectsOf(run(configs, text).text);
  const objects = objectsOf(text).map((old) => (random.chance(0.5) && withUid(whole, old.metadata.uid)) || old);
  log.push(
    `killed after ${objects.filter((object) => whole.includes(object)).map(({ metadata }) => metadata.uid as string)}`,
  );
  return toStream(objects);
}
