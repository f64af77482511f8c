import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPlace } from '../../dev/testing/in-process.js';

test('a config that is known by its text is the same with its keys in any order, as kpt shuffles them', () => {
  const once = inPlace('apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n', { namePrefix: 'a-', nameSuffix: '-z' });
  assert.match(once, '\n  name: a-web-z\n');
  assert.fixture(inPlace(once, { nameSuffix: '-z', namePrefix: 'a-' }), once);
});

test.run();
