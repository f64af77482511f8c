import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, program } from '../dev/testing/command.js';
import { parseFilter } from './filters.js';

const apply = (filter, text) => parseFilter(filter).apply(text);
const TEXTS = ['main', 'Feature/ÄB_1', '--a--', '日本語', 'a'.repeat(33) + '-' + 'b'.repeat(40), "a b&c=d/é!*'()~%+"];

test('a slug is a DNS label of at most its length, and a slug of itself', () => {
  for (const text of TEXTS) {
    for (let length = 1; length <= 63; length++) {
      const slug = apply(`slug:${length}`, text);
      assert.match(slug, /^[a-z\d](?:[a-z\d-]*[a-z\d])?$/);
      assert.ok(slug.length <= length, slug);
      assert.is(apply(`slug:${length}`, slug), slug);
    }
  }
  assert.throws(() => apply('slug', ''), /empty/);
});

test('long names that begin alike get different slugs', () => {
  const [first, second] = ['1', '2'].map((end) => apply('slug', `${'a'.repeat(40)}${end}`));
  assert.is(first.length, 40);
  assert.is.not(first, second);
});

test('urlencode leaves nothing that a URL could take for syntax', () => {
  for (const text of TEXTS) {
    assert.match(apply('urlencode', text), /^[\w.~%-]+$/);
    assert.is(decodeURIComponent(apply('urlencode', text)), text);
  }
});

test('a variable or a --set that is not UTF-8 is refused', () => {
  const cwd = folderWith({
    'config.yaml': { substitute: { env: true } },
    'app.yaml': { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: { a: '${PW}' } },
  });
  const bytes = String.raw`PW=$'p\344ss'`;
  for (const command of [
    `${bytes} krm-replace config.yaml app.yaml`,
    `krm-replace config.yaml app.yaml --set ${bytes}`,
  ]) {
    const { exitCode, stderr } = program('bash', ['-c', command], { cwd });
    assert.is(exitCode, 1);
    assert.match(stderr, 'is not UTF-8');
  }
});

test.run();
