import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toStream } from '../../dev/testing/command.js';
import {
  assertSameResources,
  configOf,
  edited,
  freshRun,
  inProcess,
  objectsOf,
  withUid,
} from '../../dev/testing/in-place.js';
import { originalObjects } from '../../dev/testing/random-writes.js';
import { forSeeds } from '../../dev/testing/random.js';

const VALUES = ['north', 'south', 'nor', '30', '1.2', 'a-b'];
const into = (kind, path, options) => (sourceValue) => ({
  replacements: [
    { sourceValue, targets: [{ select: { kind }, fieldPaths: [path], options: { optional: true, ...options } }] },
  ],
});
/** Each writes a part of a field, so that an edit of the rest means the same in the original. */
const STEPS = [
  (value) => ({ values: { stage: value, pin: 'swordfish' }, substitute: {} }),
  (value) => ({ namePrefix: `x${value.replace('.', '')}-` }),
  into('Pod', 'spec.containers.*.image', { delimiter: '/', index: 0 }),
  into('Pod', 'spec.containers.*.image', { delimiter: '/', index: -1 }),
  into('Pod', 'spec.containers.*.args.*', { pattern: '\\$\\(API\\)' }),
  into('Pod', 'spec.containers.*.args', { mode: 'append' }),
  into('Pod', 'spec.containers.*.env.[name=URL].value', { pattern: 'HOST' }),
  into('ConfigMap', 'data.[app.properties]', { pattern: 'HOST' }),
  into('ConfigMap', 'data.[app.properties]', { pattern: 'false' }),
  into('ConfigMap', 'data.route', { delimiter: '/', index: 9 }),
  () => ({
    remove: [
      { select: { kind: 'Pod' }, fieldPaths: ['spec.containers.*.env.[name=DEBUG]'], options: { optional: true } },
    ],
  }),
];

const spec = (objects) => withUid(objects, 'web').spec;
const web = (objects) => spec(objects).containers.find(({ workingDir }) => workingDir === '/web');
const data = (objects) => withUid(objects, 'files').data;
const linesOf = (objects) => data(objects)['app.properties'].trimEnd().split('\n');
const hasKey = (key) => (line) => line.trimStart().startsWith(`${key}=`);
const apiArgument = (objects) => web(objects).args.find(hasKey('--api'));

function changeLines(objects, change) {
  data(objects)['app.properties'] = `${change(linesOf(objects)).join('\n')}\n`;
}

/**
 * Each is made in the written files, and alike in the originals. `written` is what the user sees and copies from. `key`
 * is that of a line.
 */
const EDITS_TO_KEEP = {
  'bump a tag': (objects) => (web(objects).image = web(objects).image.replace(/:[^:]*$/, ':2.0')),
  'bump a port': (objects) => (web(objects).args = web(objects).args.map((each) => each.replace(/:80$/, ':81'))),
  'change a line that no step writes': (objects) =>
    changeLines(objects, (lines) => lines.map((line) => line.replace('metrics=true', 'metrics=off'))),
  'add a line': (objects) => changeLines(objects, (lines) => ['# a note', ...lines, 'more=1']),
  'add an argument': (objects) => web(objects).args.unshift('--verbose'),
  'reorder lines': (objects) => changeLines(objects, (lines) => lines.toReversed()),
  'reorder containers': (objects) => spec(objects).containers.reverse(),
  'reorder variables': (objects) => web(objects).env.reverse(),
  'copy a resource': (objects) => {
    const copy = structuredClone(withUid(objects, 'web'));
    Object.assign(copy.metadata, {
      uid: `copy${objects.length}`,
      name: `${copy.metadata.name.replace(/web$/, 'api')}${'abcdefghij'[objects.length % 10]}`,
    });
    objects.push(copy);
  },
  'delete a field': (objects) => delete data(objects).route,
  'delete a container': (objects) => (spec(objects).containers = [web(objects)]),
};
const EDITS_THAT_MAY_STOP = {
  'rename a container': (objects) => (web(objects).name = 'main'),
  'move a text to another key': (objects, written) => {
    if ('route' in data(written)) data(objects).path = data(written).route;
    delete data(objects).route;
  },
  'rename the key of a line': (objects, _, key) =>
    changeLines(objects, (lines) => lines.map((line) => (hasKey(key)(line) ? line.replace('=', '_old=') : line))),
  // In the place of one that was deleted, a copy is the same as a rename.
  'copy a container': (objects, written) =>
    spec(written).containers.length > 1 &&
    spec(objects).containers.push({
      ...structuredClone(web(written)),
      name: `copy${spec(written).containers.length}`,
      workingDir: '/copy',
      env: web(written).env.filter(({ name }) => !name.startsWith('HUB')),
    }),
  'reorder tolerations': (objects) => spec(objects).tolerations.reverse(),
  'add an equal line first': (objects, written, key) =>
    changeLines(objects, (lines) => [...linesOf(written).filter(hasKey(key)), ...lines]),
  'add an equal line last': (objects, written, key) =>
    changeLines(objects, (lines) => [...lines, ...linesOf(written).filter(hasKey(key))]),
  'add an equal argument': (objects, written) => web(objects).args.unshift(...[apiArgument(written) ?? []].flat()),
  'add a like line': (objects, written, key) =>
    changeLines(objects, (lines) => [
      ...lines,
      ...linesOf(written)
        .filter(hasKey(key))
        .map((line) => line.replace(key, 'retries')),
    ]),
  'delete a line': (objects, _, key) => changeLines(objects, (lines) => lines.filter((line) => !hasKey(key)(line))),
  'delete an argument': (objects) => (web(objects).args = web(objects).args.filter((each) => !hasKey('--api')(each))),
  'delete a toleration': (objects) => spec(objects).tolerations.shift(),
  'reindent the lines': (objects) => changeLines(objects, (lines) => lines.map((line) => `  ${line}`)),
};

function checkEdits(random, edits) {
  const stepLists = random.some(1, 2, () => []);
  for (const step of STEPS) if (random.chance(0.5)) random.pick(stepLists).push(step);
  const draw = () =>
    stepLists.map((steps, index) =>
      configOf(
        `c${index}`,
        steps.map((step) => step(random.pick(VALUES))),
        { history: true },
      ),
    );
  let originals = toStream(originalObjects());
  const first = draw();
  let { text, failed, messages } = inProcess(first, originals);
  assert.not(failed, messages);
  const log = first.map((config) => JSON.stringify(config));
  for (const name of new Set(random.some(1, 2, () => random.pick(Object.keys(edits))))) {
    const [written, key] = [objectsOf(text), random.pick(['name', 'host', 'tls'])];
    [originals, text] = [originals, text].map((each) => edited(each, (objects) => edits[name](objects, written, key)));
    log.push(`${name} (${key})`);
  }
  for (const configs of [random.chance(0.5) ? first : draw(), draw()]) {
    log.push(...configs.map((config) => JSON.stringify(config)));
    ({ text, failed, messages } = inProcess(configs, text));
    const context = `${log.join('\n')}\n${messages}`;
    if (failed) return context;
    assertSameResources(text, freshRun(configs, originals).text, context);
  }
  return undefined;
}

test('an edit beside what was written is kept, as if it had been made in the original', () => {
  forSeeds(60, (random) => {
    const stop = checkEdits(random, EDITS_TO_KEEP);
    assert.is(stop, undefined, stop);
  });
});

test('any other edit ends right, or stops and says how to go on', () => {
  forSeeds(100, (random) => {
    const stop = checkEdits(random, { ...EDITS_TO_KEEP, ...EDITS_THAT_MAY_STOP });
    if (stop) assert.match(stop, /--edits=/, stop);
  });
});

test.run();
