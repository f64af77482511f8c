import { isDeepStrictEqual } from 'node:util';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import YAML from 'yaml';
import { editedInput, readCases } from '../../dev/testing/cases.js';
import { folderWith, objectsIn, program, succeeded, toStream } from '../../dev/testing/command.js';
import { runText } from '../../dev/testing/in-process.js';
import { builtIn, sortedObjects } from '../../dev/testing/kustomize.js';
import { randomLabelled, randomLabelling } from '../../dev/testing/random-labels.js';
import { randomConfig, randomResources } from '../../dev/testing/random-manifests.js';
import { forSeeds } from '../../dev/testing/random.js';
import { referenceSamples } from '../../dev/testing/reference-rows.js';
import { randomValue } from '../../dev/testing/styled-yaml.js';
import { renderDocument } from '../../yaml/render.js';
import { getIn } from '../../yaml/value.js';

test('random resources and configs give what kustomize gives, or fail as it does', () => {
  const tally = { agreed: 0, refused: 0 };
  forSeeds(400, (random) => {
    const [input, config] = [toStream(randomResources(random)), randomConfig(random)];
    const [theirs, ours] = [builtIn(config, input), runText(config, input)];
    const context = `${JSON.stringify(config)}\n${theirs.stderr}${ours.messages}`;
    assert.is(ours.text === undefined, theirs.exitCode !== 0, context);
    const expected = ours.text === undefined ? [] : sortedObjects(theirs.stdout);
    for (const [index, object] of sortedObjects(ours.text ?? '').entries()) {
      assert.equal(object, expected[index], context);
    }
    tally[ours.text === undefined ? 'refused' : 'agreed']++;
  });
  assert.ok(tally.agreed > 250 && tally.refused > 10, JSON.stringify(tally));
});

test('labels and commonAnnotations reach the fields that they reach in kustomize', () => {
  forSeeds(40, (random) => {
    const [input, config] = [toStream(randomLabelled(random)), randomLabelling(random)];
    const ours = runText(config, input);
    const context = `${JSON.stringify(config)}\n${ours.messages}`;
    // Random labels often part a selector from its pods, which kustomize does silently.
    assert.equal(
      ours.messages.filter((message) => !message.includes('no longer selects the pods')),
      [],
      context,
    );
    const theirs = sortedObjects(succeeded(builtIn(config, input)).stdout);
    assert.is(objectsIn(ours.text).length, theirs.length);
    sortedObjects(ours.text).forEach((object, index) => assert.equal(object, theirs[index], context));
  });
});

test('kustomize does get wrong each case that says so, and the cases of the rule right', () => {
  for (const each of readCases().filter(({ kustomize, title }) => kustomize || title.startsWith('rule-'))) {
    const cwd = folderWith({
      'kustomization.yaml': { resources: ['input.yaml'], ...YAML.parse(each.config) },
      'input.yaml': each.input,
    });
    // One case makes it recurse until its memory runs out.
    const { exitCode, stdout, stderr } = program('timeout', ['3', 'kustomize', 'build'], { cwd });
    const right = each.error
      ? exitCode === 1 && each.error.every((text) => stderr.includes(text))
      : exitCode === 0 && isDeepStrictEqual(sortedObjects(stdout), sortedObjects(each.output ?? editedInput(each)));
    assert.is(right, !each.kustomize, each.title);
  }
});

test('the reference table knows which rows kustomize follows', () => {
  const samples = referenceSamples().filter(
    ({ referrer }) => !/monitoring|argoproj|cert-manager|keda/.test(referrer.apiVersion),
  );
  const { stdout } = succeeded(
    builtIn({ namePrefix: 'p-' }, toStream(samples.flatMap(({ referent, referrer }) => [referent, referrer]))),
  );
  const built = new Map(objectsIn(stdout).map((object) => [object.metadata.name.replace(/^p-/, ''), object]));
  const wrong = samples.filter(
    ({ referrer, path, row }) =>
      getIn(built.get(referrer.metadata.name), path).startsWith('p-') !== row.knownToKustomize,
  );
  assert.equal(
    wrong.map(({ title }) => title),
    [],
  );
});

test('Go reads what we write as the values that we meant', () => {
  const objects = [];
  forSeeds(300, (random, seed) =>
    objects.push({
      apiVersion: 'orchard.example/v1',
      kind: 'Press',
      metadata: { name: `p${seed}` },
      spec: { value: randomValue(random, 3) },
    }),
  );
  const { stdout } = succeeded(
    program('kubectl', ['label', '--local', '--filename=-', '--output=json', 'absent-'], {
      input: objects.map(renderDocument).join('---\n'),
    }),
  );
  const read = stdout.split(/^(?=\{)/m).map((text) => JSON.parse(text).spec);
  assert.equal(
    objects.filter(({ spec }, index) => !isDeepStrictEqual(spec, read[index])),
    [],
  );
});

test.run();
