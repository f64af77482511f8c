import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn } from '../../dev/testing/command.js';
import { runText } from '../../dev/testing/in-process.js';

const HEAD = 'apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\n';
const run = (values, text) => runText({ values, setters: {} }, text);
const A = '# kpt-set: ${a}';

/**
 * Each row is a text, the setters, and the text that results. A regex is what the run must say as it fails, and without
 * a third entry the text stays. Every result is also run again, and with CRLF.
 */
function table(title, rows) {
  for (const [before, values, after = before] of rows) {
    test(`${title}: ${JSON.stringify(before)} with ${JSON.stringify(values)}`, () => {
      const { text, messages } = run(values, `${HEAD}${before}\n`);
      if (after instanceof RegExp) {
        assert.is(text, undefined);
        return assert.match(messages.join('\n'), after);
      }
      assert.is(text, `${HEAD}${after}\n`, messages.join('\n'));
      assert.is(run(values, text).text, text);
      const crlf = (each) => `\ufeff${each.replaceAll('\n', '\r\n')}`;
      assert.is(run(values, crlf(`${HEAD}${before}\n`)).text.replace('\ufeff', ''), crlf(text).slice(1));
    });
  }
}

const a = { a: 'new' };

table('the comment', [
  [`k: old   ${A}  `, a, `k: new   ${A}  `],
  ['k: old # kpt-set: ${a b/c.d}', { 'a b/c.d': 'new' }, 'k: new # kpt-set: ${a b/c.d}'],
  ['k: old # kpt-set: $${a}-${a:=x}', { a: 'new', 'a:=x': 'too' }, 'k: $new-too # kpt-set: $${a}-${a:=x}'],
  ['k: old # kpt-set: "${a}" # note', a, `k: '"new" # note' # kpt-set: "\${a}" # note`],
  ['k: old #kpt-set: ${a}', a],
  ['k: old # kpt-set:${a}', a],
  ['k: old #  kpt-set: ${a}', a],
  [`k: old # note ${A}`, a],
  ['k: old # kpt-set: text', a],
]);

table('where it counts', [
  [`k:\n- old ${A}\n- other`, a, `k:\n- new ${A}\n- other`],
  [`k: null ${A}\nl: ~ ${A}`, a, `k: new ${A}\nl: new ${A}`],
  [`k: one\n  two ${A}`, a, `k: new ${A}`],
  [`k: ${A}\n  old`, a, `k: ${A}\n  new`],
  [`k: | ${A}\n  old\nl: m`, { a: 'x\ny\n' }, `k: | ${A}\n  x\n  y\nl: m`],
  [`k:\n- >- ${A}\n  old`, a, `k:\n- >- ${A}\n  new`],
  [`k: [\n  old, ${A}\n  other,\n]`, a, `k: [\n  new, ${A}\n  other,\n]`],
  [`e:\nk: &x old ${A}`, a, `e:\nk: &x new ${A}`],
]);

table('where it is ignored', [
  [`${A}\nk: old\n${A}\nl: old`, a],
  [`k:\n  ${A}\n  old`, a],
  [`k: |\n  l: old ${A}`, a],
  [`k: "old ${A}"`, a],
  [`k: ${A}\nl: old`, a],
  [`k: ${A}\n  l: old`, a],
  [`k: {l: old} ${A}`, a],
  [`k: &x old\nl: *x ${A}`, a],
  [`k:\n- [old] ${A}`, { a: '[new]' }],
  [`k: ${A}\n  [old]`, { a: '[new]' }],
]);

table('an alias follows its anchor', [
  [`k: &x old ${A}\nl: *x`, a, `k: &x new ${A}\nl: *x`],
  [`k: &x old ${A}\nl: *x`, { a: 'x\ny' }, `k: &x |- ${A}\n  x\n  y\nl: *x`],
  [`k: &x\n  l: old ${A}\nm: *x\nn:\n  <<: *x\n  o: p`, a, `k: &x\n  l: new ${A}\nm: *x\nn:\n  <<: *x\n  o: p`],
  [`k: &x ${A}\n- old\nl: *x`, { a: '[new]' }, `k: &x ${A}\n- new\nl: *x`],
]);

table('scalars', [
  ['k: old # kpt-set: ${b}', a],
  ['k: anything # kpt-set: x/${a}:${b}', { a: 'new', b: '${a}' }, 'k: x/new:${a} # kpt-set: x/${a}:${b}'],
  [`k: old ${A}`, { a: ['x'] }, /the setter a is a list/],
  [`k: old ${A}`, { ...a, unused: { b: ['x'] } }, `k: new ${A}`],
]);

const AB = '# kpt-set: ${a}-${b}';
table('setters that the config lacks', [
  [`k: x-z ${AB}`, a, `k: new-z ${AB}`],
  [`k: x-z ${AB}`, { a: 'p-q' }, `k: p-q-z ${AB}`],
  [`k: x-y-z ${AB}`, { a: 'x' }],
  ['k: x.y.z # kpt-set: ${b}.${a}.${b}', a, 'k: z.new.z # kpt-set: ${b}.${a}.${b}'],
  [`k: x-y-z ${AB}`, a, /input:4: .*no value for \$\{b\}.* more than one way/],
  [`k: xz ${AB}`, a, /no value for \$\{b\}.* does not have the form/],
  [`k: -z ${AB}`, a, /does not have the form/],
  [`k: | ${AB}\n  x-y\n  z`, a, /does not have the form/],
  [`k: x- ${AB}`, a, /does not have the form/],
  ['k: more/app:x-z # kpt-set: app:${a}-${b}', a, /does not have the form/],
]);

const POOL = '# kpt-set: gke-${a}-${b}';
const B = '# kpt-set: ${b}';
table('an old value that can be split in several ways', [
  // Only the place of the given setter matters.
  ['k: x/p-q-r # kpt-set: ${a}/${b}-${c}', a, 'k: new/p-q-r # kpt-set: ${a}/${b}-${c}'],
  ['k: p-x-x-x-q # kpt-set: ${a}-${b}-${c}', { a: 'n', c: 'm' }, /more than one way/],
  ['k: x-y-z.w # kpt-set: ${b}-${c}.${a}', a, 'k: x-y-z.new # kpt-set: ${b}-${c}.${a}'],
  ['k: x-y-z.n.w # kpt-set: ${c}-${b}.${a}.${c}', a, /more than one way/],
  ['k: p-x-x-q # kpt-set: ${b}-${a}-${c}', a, /more than one way/],
  // Another field shows what one of the setters was.
  [`k: gke-us-west-main ${POOL}\nl: us-west ${A}`, a, `k: gke-new-main ${POOL}\nl: new ${A}`],
  [`k: gke-us-west-main ${POOL}\nl: main ${B}`, a, `k: gke-new-main ${POOL}\nl: main ${B}`],
  [
    `k: gke-us-big-pool ${POOL}\nl: x/us ${'# kpt-set: x/${a}'}`,
    a,
    `k: gke-new-big-pool ${POOL}\nl: x/new # kpt-set: x/\${a}`,
  ],
  [`k: gke-us-west-main ${POOL}\nl: other ${A}`, a, /more than one way/],
  [`k: gke-us-west-main ${POOL}\nl: us-west ${A}\nm: us ${A}`, a, /more than one way/],
  // The new value is the start of the old one, so the field only looks filled.
  [`k: gke-us-west-main ${POOL}\nl: us-west ${A}`, { a: 'us' }, `k: gke-us-main ${POOL}\nl: us ${A}`],
  [`k: gke-us-west-big-pool ${POOL}\nl: us-west ${A}\nm: pool ${B}`, { a: 'us-west' }],
]);

table('types and quoting', [
  ...['5', '0.5', 'true', 'null'].map((text) => [`k: old ${A}`, { a: text }, `k: ${text} ${A}`]),
  [`k: old ${A}`, { a: '~' }, `k: null ${A}`],
  [`k: 5 ${A}`, a, `k: new ${A}`],
  [`k: "old" ${A}\nl: 'old' ${A}`, { a: 5 }, `k: "5" ${A}\nl: '5' ${A}`],
  [`k: !!str 1 ${A}\nl: !!int 1 ${A}`, { a: '5' }, `k: 5 ${A}\nl: 5 ${A}`],
  ...['a: b', '[a]', ' a', ''].map((text) => [`k: old ${A}`, { a: text }, `k: "${text}" ${A}`]),
  [`k: old ${A}`, { a: 'x\ny\n' }, `k: | ${A}\n  x\n  y`],
  ...['yes', '0123', '1.10', '12e3', '12345678901234567890'].map((text) => [
    `k: old ${A}`,
    { a: text },
    `k: "${text}" ${A}`,
  ]),
  [`k: 420 ${A}`, { a: '0644' }, `k: 0644 ${A}`],
  [`env:\n- name: a\n  value: old ${A}`, { a: '5' }, `env:\n- name: a\n  value: "5" ${A}`],
]);

table('lists', [
  [`k: ${A}\n- old # gone\n# too\n- other\nl: m`, { a: '[x, 1]' }, `k: ${A}\n- x\n- 1\nl: m`],
  [`k: ${A}\n  - old`, { a: '- name: x\n  port: 1\n' }, `k: ${A}\n  - name: x\n    port: 1`],
  [`k: [old] ${A}`, { a: '- x\n- z' }, `k: [x, z] ${A}`],
  [`k: [] ${A}`, { a: ['x'] }, `k: ${A}\n- x`],
  ...['', '[]'].map((text) => [`k: ${A}\n- old\nl: m`, { a: text }, `k: [] ${A}\nl: m`]),
  [`k: ${A}\n- old # kpt-set: \${b}`, { a: '[x]', b: 'z' }, `k: ${A}\n- x`],
  [`k: ${A}\n- old # kpt-set: \${b}`, { b: 'z' }, `k: ${A}\n- z # kpt-set: \${b}`],
  ['k: # kpt-set: ${b}-x\n- old', a],
  [`k: ${A}\${a}\n- old`, { a: '[x]' }, /must be one/],
  [`k: ${A}-x\n- old`, { a: '[x]' }, /must be one \$\{name\}/],
  ...['x', '{x: y}', '[x', '[x]\n---\n[y]', { x: 'y' }].map((value) => [
    `k: ${A}\n- old`,
    { a: value },
    /must be a YAML list/,
  ]),
]);

test('from gives setters as they are spelled, null is empty, and the values win', () => {
  const setters =
    'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: setters}\ndata: {a: 1.10, b: 0123, c: null, d: x}\n';
  const config = { values: { d: 'w' }, setters: { from: [{ name: 'setters' }] } };
  const { text } = runText(config, `${setters}---\n${HEAD}k: old # kpt-set: \${a}/\${b}/\${c}/\${d}\n`);
  assert.is(objectsIn(text)[1].k, '1.10/0123//w');
});

test('a mark stays with its item when an earlier step has moved it', () => {
  const steps = [{ remove: [{ select: { kind: 'Thing' }, fieldPaths: ['k.0'] }] }, { setters: {} }];
  const { text } = runText({ values: a, steps }, `${HEAD}k:\n- gone\n- old ${A}\n- other\n`);
  assert.equal(objectsIn(text)[0].k, ['new', 'other']);
});

test('a step that sets nothing says why', () => {
  assert.match(run(a, `${HEAD}k: old\n`).messages[0], /^warning: .*no field has a/);
  assert.match(run({}, `${HEAD}k: old ${A}\n`).messages[0], /^warning: .*names a setter that has a value/);
});

test.run();
