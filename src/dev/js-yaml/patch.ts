// Applies js-yaml.patch to the pinned release as it is bundled. A hunk that no longer fits fails the build.
import { readFileSync } from 'node:fs';
import { applyPatch, parsePatch, type StructuredPatchHunk } from 'diff';
import type { Plugin } from 'esbuild';

export const RELEASED_PARSER = 'node_modules/js-yaml/dist/js-yaml.mjs';

/** Only the parser is used; the rest would run at every start. */
const WANTED = /^\/\/#region src\/(?:common\/(?:snippet|exception)|parser\/(?:events|parser_scalar|parser))\.ts/;

export function readHunks(): StructuredPatchHunk[] {
  return parsePatch(readFileSync('src/dev/js-yaml/js-yaml.patch', 'utf8'))[0]!.hunks;
}

export function patchedParser(hunks = readHunks()): string {
  const patch = { oldFileName: RELEASED_PARSER, newFileName: RELEASED_PARSER, oldHeader: '', newHeader: '', hunks };
  const code = applyPatch(readFileSync(RELEASED_PARSER, 'utf8'), patch);
  if (code === false) throw new Error('js-yaml has changed, and js-yaml.patch no longer fits it');
  const regions = code.split(/^(?=\/\/#region )/m).filter((region) => WANTED.test(region));
  return `${regions.join('')}\nexport { YAMLException, getScalarValue, parseEvents };`;
}

export const patchJsYaml: Plugin = {
  name: 'patch-js-yaml',
  setup(build) {
    build.onLoad({ filter: /js-yaml\.mjs$/ }, () => ({ contents: patchedParser() }));
  },
};
