import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ALIAS, MAPPING, SCALAR, SEQUENCE } from '../../yaml/js-yaml.js';
import { Scanner } from '../../yaml/scanner.js';
import { PARENT, Tape, WIDTH } from '../../yaml/tape.js';
import { forSeeds } from '../testing/random.js';
import { StyledYaml } from '../testing/styled-yaml.js';
import { patchedParser, readHunks } from './patch.js';

const load = (code) => import(`data:text/javascript,${encodeURIComponent(code)}`);
const reasonsOf = ({ lines }) =>
  new Set(lines.flatMap((line) => /^\+\s*\/\/ (Dialect|Tape|Speed): /.exec(line)?.[1] ?? []));

/** The released parser gives objects, which go onto a tape one by one. */
function record(tape, { type, start, valueStart, valueEnd, style, chomping, indent, fast, ...ranges }) {
  const { anchorStart = -1, anchorEnd, tagStart = -1, tagEnd } = ranges;
  if (type === ALIAS) return tape.addAlias(anchorStart, anchorEnd);
  if (type === SCALAR) tape.addScalar(valueStart, valueEnd, style, chomping, indent, fast);
  else if (type === MAPPING || type === SEQUENCE) tape.addCollection(type, start, style);
  else tape.addMark(type);
  if (anchorStart >= 0 || tagStart >= 0) tape.setProperties(anchorStart, anchorEnd, tagStart, tagEnd);
}

function outcome({ parseEvents, YAMLException }, text) {
  const tape = new Tape(text.length);
  try {
    const events = parseEvents(text, { maxDepth: 6, events: tape, scanner: new Scanner(text), afterDocument() {} });
    if (events !== tape) for (const event of events) record(tape, event);
    const cells = [...tape.rows.subarray(0, tape.length * WIDTH)];
    return JSON.stringify(cells.map((cell, index) => (index % WIDTH === PARENT ? tape.properties[cell] : cell)));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return `${error.reason} at ${error.mark.position}`;
  }
}

const DAMAGE = [
  ...' \t\n\r:-#?"\'\\[]{},|>&*!%aZ_é\0\x01\x7f\x85\x9f\ufeff\ud800',
  ': ',
  '\n  ',
  '\n---\n',
  '\n...\n',
  'k: ',
  '😀',
  '\r\n',
  '\n---\n\ufeff',
  '\n? ',
  '\n: ',
  '&a ',
  '',
];
const DEMO = readFileSync('testdata/demo/app.yaml', 'utf8').split('---\n');

function damagedText(random) {
  let text = random.chance(0.2) ? random.pick(DEMO) : new StyledYaml(random).document();
  random.some(0, 3, () => {
    const at = random.below(text.length + 1);
    text = text.slice(0, at) + random.pick(DAMAGE) + text.slice(at + random.below(3));
  });
  return text;
}

test('each hunk gives a reason, and those for the dialect do nothing else', () => {
  for (const hunk of readHunks()) {
    const reasons = reasonsOf(hunk);
    assert.ok(reasons.has('Dialect') ? reasons.size === 1 : reasons.size > 0, hunk.lines.join('\n'));
  }
});

test('the hunks for the tape and for speed change no event and no error, in sound text or damaged', async () => {
  const dialect = await load(patchedParser(readHunks().filter((hunk) => reasonsOf(hunk).has('Dialect'))));
  const patched = await load(patchedParser());
  const long = ['w '.repeat(2500), `|\n${'  line\n'.repeat(2500)}`].map((value) => `a: ${value}\nb: c\n`);
  for (const text of long) assert.is(outcome(patched, text), outcome(dialect, text));
  let refused = 0;
  forSeeds(10_000, (random) => {
    const text = damagedText(random);
    const expected = outcome(dialect, text);
    assert.is(outcome(patched, text), expected, JSON.stringify(text));
    if (!expected.startsWith('[')) refused++;
  });
  assert.ok(refused > 1000, `only ${refused} texts were refused`);
});

/** A colon before a comma or a bracket, a colon in an alias, and a byte-order mark after `---`. */
const OTHERWISE_TO_KUBECTL = /:[,[\]{}]|\*\S*:|---\r?\n\ufeff/;

test('what the unpatched parser reads has the same events, unless kubectl reads it otherwise', async () => {
  const [released, patched] = await Promise.all([load(patchedParser([])), load(patchedParser())]);
  let compared = 0;
  forSeeds(5000, (random) => {
    const text = damagedText(random);
    const expected = outcome(released, text);
    if (!expected.startsWith('[') || OTHERWISE_TO_KUBECTL.test(text)) return;
    assert.is(outcome(patched, text), expected, JSON.stringify(text));
    compared++;
  });
  assert.ok(compared > 1000, `only ${compared} texts were compared`);
});

test('a hunk that no longer fits is an error', () => {
  const [first] = readHunks();
  assert.throws(() => patchedParser([{ ...first, lines: first.lines.map((line) => `${line};`) }]), /no longer fits/);
});

test('reading with a js-yaml that is not patched is an error', async () => {
  const { outputFiles } = await build({
    entryPoints: ['src/yaml/parse.ts'],
    bundle: true,
    format: 'esm',
    write: false,
  });
  const { parse } = await load(outputFiles[0].text);
  assert.throws(() => parse('a: 1'), /not patched/);
});

test.run();
