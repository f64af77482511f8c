import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filter, toStream, toYaml } from '../../dev/testing/command.js';

const resource = (kind, rest) => ({ apiVersion: 'v1', kind, metadata: { name: 'a' }, ...rest });
const map = (text) => resource('ConfigMap', { data: { a: text } });
const secret = (text) => resource('Secret', { stringData: { a: text } });
const errors = (notMatches, ...objects) => filter({ assert: [{ notMatches }] }, toStream(objects)).stderr;
const [BEFORE, AFTER] = ['x'.repeat(200), 'y'.repeat(200)];

test('a long string is shown around its first match', () => {
  assert.match(errors('FILL', map(`${BEFORE}FILL${AFTER}FILL`)), /: "…x{30}FILLy{30}…" matches "FILL"/);
  assert.match(errors('FILL', map(`${'x\r\n'.repeat(99)}FILL`)), /: "…(x\\r\\n){10}FILL" matches/);
  assert.match(errors('FILL', map(`FILL${AFTER}`)), /: "FILLy{30}…" matches/);
});

test('no piece of a secret is shown, wherever the cut falls', () => {
  const password = 'Q1Q2Q3Q4Q5Q6Q7Q8Q9';
  const gap = '.'.repeat(20);
  const cut = errors('FILL', secret(password), map([BEFORE, password, gap, 'FILL', gap, password, AFTER].join('')));
  assert.match(cut, `"…(hidden)${gap}FILL${gap}(hidden)…"`);
  for (const objects of [
    [secret(BEFORE + password + AFTER)],
    [secret(password), map(BEFORE + password + AFTER)],
    [map(toYaml(secret(BEFORE + password + AFTER)))],
  ]) {
    const stderr = errors('[P-R]4', ...objects);
    assert.match(stderr, '(hidden)');
    assert.not.match(stderr, /Q\d/);
  }
});

test.run();
