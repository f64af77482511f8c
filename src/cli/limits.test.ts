import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, toStream } from '../dev/testing/command.js';

const HEAD = 'apiVersion: orchard.example/v1\nkind: Press\nmetadata: {name: cider}\n';
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const target = (path, options = {}) => [{ select: {}, fieldPaths: [path], options }];
const tree = (count, parentOf) => Object.fromEntries(times(count, (index) => [`n${index + 1}`, `n${parentOf(index)}`]));
const roles = (count) =>
  toStream(
    times(count, (index) => ({
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'Role',
      metadata: { name: `r${index}`, namespace: 'n0' },
    })),
  );

const PAST_A_LIMIT = [
  ['nesting', [], `${HEAD}spec: ${'['.repeat(100_000)}`],
  ['documents', [], '---\n'.repeat(1_100_000)],
  ['entries', [], `${HEAD}spec: [${'1,'.repeat(13_000_000)}]`],
  [
    'aliases that multiply',
    [],
    `${HEAD}a0: &a0 [x]\n${times(30, (index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}]\n`).join('')}`,
  ],
  [
    'aliases that nest',
    [],
    `${HEAD}a0: &a0 [x]\n${times(2000, (index) => `a${index + 1}: &a${index + 1} [*a${index}]\n`).join('')}`,
  ],
  [
    'a text that doubles',
    times(40, () => ({ sources: { a: { fieldPath: 'spec.a' } }, template: '${a}${a}', targets: target('spec.a') })),
    `${HEAD}spec: {a: x}\n`,
  ],
  [
    'a map that doubles',
    times(60, (index) => ({ source: { fieldPath: 'spec' }, targets: target(`spec.k${index}`, { create: true }) })),
    `${HEAD}spec: {a: x}\n`,
  ],
  [
    'a map that deepens',
    times(300, () => ({ source: { fieldPath: 'spec' }, targets: target('spec.a') })),
    `${HEAD}spec: {a: x}\n`,
  ],
  [
    'a pattern that multiplies',
    [{ source: { fieldPath: 'spec.a' }, targets: target('spec.a', { pattern: 'x' }) }],
    `${HEAD}spec: {a: ${'x'.repeat(100_000)}}\n`,
  ],
  ['a field path', [{ sourceValue: 'x', targets: target('a.'.repeat(10_000) + 'a', { create: true }) }], HEAD],
  ['copies', { propagate: { parents: tree(1000, () => 0) } }, roles(1000)],
  ['tree labels', { propagate: { parents: tree(20_000, (index) => index) } }, roles(1)],
];

function assertRefused({ exitCode, stdout, stderr }) {
  assert.equal([exitCode, stdout], [1, ''], stderr);
  assert.match(stderr, /^error: .* the limit of .*\n$/);
}

const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=1024' };

for (const [name, config, input] of PAST_A_LIMIT) {
  test(`past the limit: ${name}`, () =>
    assertRefused(
      krmReplace(['config.json'], {
        cwd: folderWith({ 'config.json': JSON.stringify(config) }),
        input,
        env: SMALL_HEAP,
      }),
    ));
}

test('past the limit: size, of a file and of a stream', () => {
  const cwd = folderWith({ 'config.yaml': '[]', 'huge.yaml': '' });
  truncateSync(join(cwd, 'huge.yaml'), 2 ** 30);
  assertRefused(krmReplace(['config.yaml', 'huge.yaml'], { cwd, env: SMALL_HEAP }));
  assertRefused(krmReplace(['config.yaml', '/dev/zero'], { cwd, env: SMALL_HEAP }));
  assertRefused(krmReplace(['config.yaml'], { cwd, input: Buffer.alloc(129 * 2 ** 20, '#'), env: SMALL_HEAP }));
});

test('what users do bring is within the limits', () => {
  const input = `${HEAD}base: &base {a: 1}\nuses:\n${'- *base\n'.repeat(10_000)}deep: ${'['.repeat(150)}${']'.repeat(150)}\nlong: ${'a'.repeat(100_000)}\n`;
  const config = [{ sourceValue: 'x', targets: target('long', { pattern: '(a+)+$b|^(a)', optional: true }) }];
  const { exitCode, stdout } = krmReplace(['config.yaml'], { cwd: folderWith({ 'config.yaml': config }), input });
  assert.equal([exitCode, stdout === input], [0, true]);
});

test.run();
