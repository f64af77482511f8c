import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';

type Patch = readonly [find: RegExp, replacement: string, expectedMatches: number];

const PATCHES: readonly Patch[] = [
  // kustomize and kubectl read a `]` level with its key, and quoted text that is continued further left.
  [/throwError\(state, "deficient indentation"\)/g, 'void 0', 2],
  // They also read the escape \'.
  [/function isSimpleEscape\(c\) \{/g, '$& if (c === 39) return true;', 1],
  [/case 34: return "\\"";/g, `$& case 39: return "'";`, 1],
  // They read a comment that touches a quote, a bracket, a comma or a `|`.
  [/allowComments && hasSeparation && ch === 35/g, 'allowComments && ch === 35', 1],
  [/hadWhitespace && (?=state\.input\.charCodeAt\(state\.position\) === 35)/g, '', 1],
  // Between brackets, they read `a:` and `-` before a comma as text, and plain text that is continued further left.
  [/ \|\| inFlow && isFlowIndicator\(following\)\) break;/g, ') break;', 1],
  [/inFlow && isFlowIndicator\(following\)\) return false;/g, 'ch === 63 && $&', 1],
  [
    /if \(state\.lineIndent >= nodeIndent(?=\) \{\s*multiline)/g,
    '$& || inFlow && !isFlowIndicator(state.input.charCodeAt(state.position))',
    1,
  ],
  // They end an alias at a colon, so that it can be a key.
  [
    /(?<=alias node should not have any properties[^]{0,99}while \()/g,
    'state.input.charCodeAt(state.position) !== 58 && ',
    1,
  ],
  // kubectl reads JSON objects that follow each other, but not after `---`.
  [
    /const documentEventIndex = /g,
    'const isObject = !explicitStart && state.input.charCodeAt(state.position) === 123; $&',
    1,
  ],
  [
    /if \(!explicitEnd && state\.position < state\.length/g,
    String.raw`$& && !(isObject && /^\ufeff?\{/.test(state.input.substr(state.position, 2)))`,
    1,
  ],
  // Events go to the caller's Tape, not to an array.
  [/events: \[\]/g, 'events: options.events', 1],
  [/state\.events\[([\w.]+)\]/g, 'state.events.at($1)', 3],
  // The rest change only the speed. Spreading gave the state a new shape on each call, which threw away the compiled
  // parser.
  [
    /\.\.\.DEFAULT_PARSER_OPTIONS,\s*\.\.\.options,/g,
    String.raw`filename: "", maxDepth: options.maxDepth, hasCarriageReturn: input.includes("\r"), isPrintable: !/[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]/.test(input),`,
    1,
  ],
  // One search of the whole text, in place of one for each scalar.
  [/function checkPrintable\(state, start, end\) \{/g, '$& if (state.isPrintable) return;', 1],
  // A native search for the end of a line, and a tight loop over the letters of a plain scalar.
  [
    /function skipUntilLineEnd\(state\) \{/g,
    String.raw`$& if (!state.hasCarriageReturn) state.position = (state.input.indexOf("\n", state.position) + 1 || state.length + 1) - 1;`,
    1,
  ],
  [
    /if \(!isWhiteSpace\(ch\)\) end = state\.position \+ 1;/g,
    'if (!isWhiteSpace(ch)) { const { input } = state; end = state.position; do ch = input.charCodeAt(++end); while (ch > 96 ? ch < 123 : ch > 44 && ch < 91 && ch !== 58); state.position = end - 1; }',
    1,
  ],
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
      return {
        contents: `${contents}\nexport { CHOMPING_MODE, COLLECTION_STYLE, EVENT_ID, SCALAR_STYLE, YAMLException, getScalarValue, parseEvents };`,
      };
    });
  },
};
