// The same logic, in a form that runs well before it is optimised and is quick to optimise: most runs are over by then.
import type { Patch } from './patch.js';

const PARSER = /\/\/#region src\/parser\/parser\.ts[^]*/g;

/** A call to the parser never starts another, so its state can be variables. */
function stateAsVariables(parser: string): string {
  const fields = new Set(Array.from(parser.matchAll(/\bstate\.(\w+)/g), ([, field]) => `state_${field}`));
  return `var ${[...fields].join(', ')};\n${parser.replace(/\bstate\.(?=\w)/g, 'state_').replace(/\(state(?:, |(?=\)))/g, '(')}`;
}

/** Outer tests first, as they call the inner ones. */
function inlineCharacterTests(parser: string): string {
  return ['isWsOrEolOrEnd', 'isWsOrEol', 'isWhiteSpace', 'isEol', 'isFlowIndicator'].reduce((code, name) => {
    const body = new RegExp(`function ${name}\\(c\\) \\{\\s*return (.*);`).exec(code)![1]!;
    const call = new RegExp(`(?<!function )\\b${name}\\((\\w+)\\)`, 'g');
    return code.replace(call, (_, argument: string) => `(${body.replace(/\bc\b/g, argument)})`);
  }, parser);
}

function inlineConstants(code: string): string {
  const valueOf = (declaration: string): string => new RegExp(`var ${declaration}(-?\\d)`).exec(code)![1]!;
  return code
    .replace(/\b(EVENT_ID|SCALAR_STYLE|COLLECTION_STYLE|CHOMPING_MODE)\.(\w+)/g, (_, table: string, name: string) =>
      valueOf(`${table} = \\{[^}]*\\b${name}: `),
    )
    .replace(/(?<!var )\b(?:NO_RANGE\$\d|CONTEXT_\w+)/g, (name) => valueOf(`${name.replace('$', '\\$')} = `));
}

export const CHEAPER_CODE: readonly Patch[] = [
  // Characters are read from the caller's typed array, which ends in zeros, so the text needs no copy that does.
  [/input: \[input, "\\0"\]\.join\(""\),/g, 'input: input, codes: options.codes,', 1],
  [PARSER, (parser) => parser.replace(/state\.input\.charCodeAt\(([^()]*)\)/g, 'state.codes[$1]'), 1],
  [
    /const state = \{\s*\.\.\.DEFAULT_PARSER_OPTIONS,\s*\.\.\.options,([^]*?)\n\t\};/g,
    (_, fields) => `state.maxDepth = options.maxDepth, ${fields.replace(/(?<=^|,)\s*(\w+): /g, ' state.$1 = ')};`,
    1,
  ],
  [/return state\.events;/g, 'state.codes = state.events = null; state.input = ""; return options.events;', 1],
  [PARSER, stateAsVariables, 1],
  [PARSER, inlineCharacterTests, 1],
  [/^[^]+/g, inlineConstants, 1],
];
