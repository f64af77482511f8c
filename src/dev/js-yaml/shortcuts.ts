// The commonest cases skip the tests for what they are not. patches.test.ts holds them to the parser without them.
import type { Patch } from './patch.js';

const codeAt = (offset: string): string => `state.input.charCodeAt(${offset})`;
const isLetter = (code: string): string => `((${code} | 32) > 96 && (${code} | 32) < 123)`;
/** A letter, a digit or one of `-./;<=>?@_`: none of these can end a plain scalar. */
const IS_ORDINARY = '(ch > 96 ? ch < 123 : ch > 44 && ch < 91 ? ch !== 58 : ch === 95)';

export const SHORTCUTS: readonly Patch[] = [
  // The parser takes a null byte for the end, and so fails at one. Only then is it looked for.
  [/(const nullpos = .*\n.*\n)(?=\tconst state)/g, '', 1],
  [
    /function throwError\(state, message\) \{/g,
    String.raw`$& const nullAt = state.input.indexOf("\0");
    if (nullAt >= 0 && nullAt < state.length) state.position = nullAt, message = "null byte is not allowed in input";`,
    1,
  ],
  // A tight loop goes over the words of a plain scalar, which is searched for unprintable characters only if it may hold one.
  [/let multiline = false;/g, '$& let isAscii = true;', 1],
  [
    /if \(!isWhiteSpace\(ch\)\) end = state\.position \+ 1;/g,
    `if (!isWhiteSpace(ch)) {
      if (ch < 32 || ch > 126) isAscii = false;
      end = state.position;
      do ch = ${codeAt('++end')}; while (${IS_ORDINARY} || ch === 32 && ${codeAt('end + 1')} > 96 && ${codeAt('end + 1')} < 123);
      state.position = end - 1;
    }`,
    1,
  ],
  [/checkPrintable\(state, start, end\);/g, 'if (!isAscii) $&', 1],
  [/(?<=if \()testDocumentBoundary\(state\)\) break;/g, 'state.position === state.lineStart && $&', 2],
  // One match takes all the lines of a block scalar that are indented in full and printable. The others are checked one by one.
  [/^function readBlockScalar/gm, 'var FULL_LINES = [];\n$&', 1],
  [/checkPrintable\(state, valueStart, valueEnd\);/g, '', 1],
  [
    /skipUntilLineEnd\(state\);(?=\s*valueEnd = )/g,
    String.raw`if (contentIndent > 0 && contentIndent < 100) {
      const lines = FULL_LINES[contentIndent] ??= new RegExp("(?:" + " ".repeat(contentIndent) + "[ -~]*\\r?\\n){1,1000}", "y");
      lines.lastIndex = linePosition;
      if (lines.test(state.input)) {
        state.position = lines.lastIndex - 1;
        consumeLineBreak(state);
        valueEnd = state.position;
        continue;
      }
    }
    $& checkPrintable(state, linePosition, state.position);`,
    1,
  ],
  // A tight loop goes over the text between double quotes.
  [
    /(?<=within a double quoted scalar"\);\n.*\n\t\t)else state\.position\+\+;/g,
    `else {
      let at = state.position, code;
      do code = ${codeAt('++at')}; while (code > 34 ? code !== 92 : code === 32);
      state.position = at;
    }`,
    1,
  ],
  // A key that is one word.
  [
    /const beforeKey = snapshotState[^]*?(?=\n\t\t\}\n\t\tif \(parseNode\(state, nodeIndent, CONTEXT_BLOCK_OUT)/g,
    `let keyEnd = state.position;
    if (state.depth < state.maxDepth && ${isLetter('ch')}) do ch = ${codeAt('++keyEnd')}; while (${IS_ORDINARY});
    const afterColon = ch === 58 && keyEnd > state.position ? ${codeAt('keyEnd + 1')} : 0;
    if (afterColon === 32 || isEol(afterColon)) {
      if (!mappingOpened) {
        addMappingEvent(state, state.position, props.anchorStart, props.anchorEnd, props.tagStart, props.tagEnd, COLLECTION_STYLE.BLOCK);
      }
      state.events.addScalar(state.position, keyEnd, SCALAR_STYLE.PLAIN, CHOMPING_MODE.CLIP, -1, true);
      state.position = keyEnd + 1;
      mappingOpened = detected = true;
      pendingExplicitKey = false;
    } else { $& }`,
    1,
  ],
  // A value that starts with a letter, on its key's line.
  [/^function emptyProperties/gm, 'var NO_PROPERTIES = emptyProperties();\n$&', 1],
  [
    /if \(parseNode\(state, nodeIndent, CONTEXT_BLOCK_OUT, true, pendingExplicitKey\)\)/g,
    `if (!pendingExplicitKey && state.depth < state.maxDepth && ${codeAt('state.position')} === 32 && ${isLetter(codeAt('state.position + 1'))}) {
      state.position++;
      readPlainScalar(state, nodeIndent + 1, CONTEXT_BLOCK_OUT, NO_PROPERTIES);
    } else $&`,
    1,
  ],
  // Indentation is counted in a local variable, and once: a plain scalar has looked at the next line already.
  [/depth: 0,/g, '$& countedLine: -1, countedEnd: -1,', 1],
  [
    /while \(ch === 32\) \{\s*state\.lineIndent\+\+;[^}]*\}/g,
    `if (ch === 32) {
      let at = state.position === state.countedLine ? state.countedEnd : state.position;
      while ((ch = ${codeAt('at')}) === 32) at++;
      state.countedLine = state.position;
      state.lineIndent = at - state.position;
      state.position = state.countedEnd = at;
    }`,
    1,
  ],
];
