// What kubectl and kustomize read, and the YAML specification does not. src/yaml/kubectl.host.test.ts tries each.
import type { Patch } from './patch.js';

export const LIKE_KUBECTL: readonly Patch[] = [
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
];
