import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';

type Patch = readonly [find: RegExp, replacement: string, expectedMatches: number];

const PATCHES: readonly Patch[] = [
  // kustomize and kubectl read a `]` level with its key, and quoted text that is continued further left.
  [/throwError\(state, "deficient indentation"\)/g, 'void 0', 2],
  // Events go to the caller's Tape, not to an array.
  [/events: \[\]/g, 'events: options.events', 1],
  [/state\.events\[([\w.]+)\]/g, 'state.events.at($1)', 3],
];

/** Adapts js-yaml's parser as it is bundled. The version is pinned, and a patch that stops fitting fails the build. */
export const patchJsYaml: Plugin = {
  name: 'patch-js-yaml',
  setup(build) {
    build.onLoad({ filter: /js-yaml\.mjs$/ }, async ({ path }) => {
      // Only the parser is used; the rest would run at every start.
      const regions = (await readFile(path, 'utf8')).split(/^(?=\/\/#region )/m);
      const wanted = /^\/\/#region src\/(?:common\/(?:snippet|exception)|parser\/(?:events|parser_scalar|parser))\.ts/;
      let contents = regions.filter((region) => wanted.test(region)).join('');
      for (const [find, replacement, expected] of PATCHES) {
        const found = contents.match(find)?.length ?? 0;
        if (found !== expected) throw new Error(`js-yaml has changed: ${find} matches ${found} times, not ${expected}`);
        contents = contents.replace(find, replacement);
      }
      return { contents: `${contents}\nexport { CHOMPING_MODE, COLLECTION_STYLE, EVENT_ID, SCALAR_STYLE, YAMLException, getScalarValue, parseEvents };` };
    });
  },
};
