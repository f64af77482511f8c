import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { codesOf } from '../../yaml/js-yaml.js';
import { Tape, WIDTH } from '../../yaml/tape.js';
import { patchedParser, PATCHES } from '../patch-js-yaml.js';
import { forSeeds } from '../testing/random.js';
import { StyledYaml } from '../testing/styled-yaml.js';
import { LIKE_KUBECTL } from './like-kubectl.js';
import { ONTO_TAPE } from './onto-tape.js';
import { applyPatches } from './patch.js';

const load = (code) => import(`data:text/javascript,${encodeURIComponent(code)}`);
const parserWith = async (patches) => load(await patchedParser('node_modules/js-yaml/dist/js-yaml.mjs', patches));

function outcome({ parseEvents, YAMLException }, text) {
  const tape = new Tape(text.length);
  try {
    parseEvents(text, { maxDepth: 6, events: tape, codes: codesOf(text) });
    return JSON.stringify([[...tape.rows.subarray(0, tape.length * WIDTH)], tape.properties]);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return `${error.reason} at ${error.reason.startsWith('null byte') ? '' : error.mark.position}`;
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
  '',
];
const DEMO = readFileSync('testdata/demo/app.yaml', 'utf8').split('---\n');

test('the patches for speed change no event and no error, in sound text or damaged', async () => {
  const [plain, quick] = await Promise.all([parserWith([...LIKE_KUBECTL, ...ONTO_TAPE]), parserWith(PATCHES)]);
  let refused = 0;
  forSeeds(10_000, (random) => {
    let text = random.chance(0.2) ? random.pick(DEMO) : new StyledYaml(random).document();
    random.some(0, 3, () => {
      const at = random.below(text.length + 1);
      text = text.slice(0, at) + random.pick(DAMAGE) + text.slice(at + random.below(3));
    });
    const expected = outcome(plain, text);
    assert.is(outcome(quick, text), expected, JSON.stringify(text));
    if (!expected.startsWith('[')) refused++;
  });
  assert.ok(refused > 1000, `only ${refused} texts were refused`);
});

test('a patch that no longer fits is an error', () => {
  assert.throws(() => applyPatches('a a', [[/a/g, 'b', 1]]), /matches 2 times, not 1/);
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
