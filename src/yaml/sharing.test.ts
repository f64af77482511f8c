import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { forSeeds } from '../dev/testing/random.js';
import { StyledYaml } from '../dev/testing/styled-yaml.js';
import { parse } from './parse.js';

const valuesOf = (tree) => tree.roots.map((root) => tree.value(root));
const PADDING = `# ${'x'.repeat(60_000_000)}\n`;

test('in a long text, equal collections are one, and no value or order of keys changes', () => {
  const documents = ['a: {x: 1, z: 2}', 'a: {z: 2, x: 1}', 'a: {z: 2, x: 1}'];
  forSeeds(1000, (random) => documents.push(new StyledYaml(random).nestedMap()));
  const text = `${documents.join('\n---\n')}\n`;
  const shared = valuesOf(parse(PADDING + text));
  assert.is(shared[1], shared[2]);
  assert.ok(JSON.stringify(shared) === JSON.stringify(valuesOf(parse(text))));
});

test.run();
