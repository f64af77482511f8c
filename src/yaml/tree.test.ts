import { isDeepStrictEqual } from 'node:util';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { forSeeds } from '../dev/testing/random.js';
import { StyledYaml } from '../dev/testing/styled-yaml.js';
import { parse } from './parse.js';
import { child, isCollection, isList } from './value.js';

test('the value at a path is what the whole value has there', () => {
  forSeeds(1000, (random) => {
    const tree = parse(new StyledYaml(random).document());
    const [root] = tree.roots;
    const path = [];
    for (let value = tree.value(root); value !== undefined;) {
      const own = isList(value) ? [...value.keys()] : isCollection(value) ? Object.keys(value) : [];
      path.push(random.pick([...own, ...own, 'absent', 0]));
      value = child(value, path.at(-1));
      assert.ok(isDeepStrictEqual(tree.valueAt(root, path), value), JSON.stringify(path));
    }
  });
});

test.run();
