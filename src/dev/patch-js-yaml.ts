// Adapts js-yaml's parser as it is bundled. The version is pinned, and a patch that stops fitting fails the build.
import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';
import { CHEAPER_CODE } from './js-yaml/cheaper-code.js';
import { LIKE_KUBECTL } from './js-yaml/like-kubectl.js';
import { ONTO_TAPE } from './js-yaml/onto-tape.js';
import { applyPatches, type Patch } from './js-yaml/patch.js';
import { SHORTCUTS } from './js-yaml/shortcuts.js';

/** Only the parser is used; the rest would run at every start. */
const WANTED = /^\/\/#region src\/(?:common\/(?:snippet|exception)|parser\/(?:events|parser_scalar|parser))\.ts/;

/** In this order: each set is written for the code that those before it leave. */
export const PATCHES: readonly Patch[] = [...LIKE_KUBECTL, ...ONTO_TAPE, ...SHORTCUTS, ...CHEAPER_CODE];

export async function patchedParser(path: string, patches: readonly Patch[]): Promise<string> {
  const regions = (await readFile(path, 'utf8')).split(/^(?=\/\/#region )/m);
  const code = applyPatches(regions.filter((region) => WANTED.test(region)).join(''), patches);
  return `${code}\nexport { YAMLException, getScalarValue, parseEvents };`;
}

export const patchJsYaml: Plugin = {
  name: 'patch-js-yaml',
  setup(build) {
    build.onLoad({ filter: /js-yaml\.mjs$/ }, async ({ path }) => ({ contents: await patchedParser(path, PATCHES) }));
  },
};
