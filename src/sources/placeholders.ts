// The one parser of `${...}`, for the texts of a config, for templates and for `substitute`.
import { SyntaxMistake } from '../resource/text/regex.js';
import { isFilterName, parseFilter, type Filter } from './filters.js';

interface Span {
  readonly start: number;
  readonly end: number;
}

/** `${name}`, with any filters and default. */
export interface Variable extends Span {
  readonly type: 'variable';
  readonly name: string;
  readonly filters: readonly Filter[];
  /** As it is written, so it may hold placeholders of its own. */
  readonly fallback: string | undefined;
}

/** A doubled dollar, which stands for one. */
interface Escape extends Span {
  readonly type: 'escape';
}

interface Malformed extends Span {
  readonly type: 'malformed';
  /** Goes on from the placeholder's text. */
  readonly fault: string;
}

export type Token = Variable | Escape | Malformed;

export interface Grammar {
  /** Every `$$` is a dollar, and not only one before `{`. */
  readonly escapesEveryDollar?: boolean;
  /** Names to accept whatever their characters. */
  readonly names?: readonly string[];
}

const NAME = /^[A-Za-z_][\w.-]*$/;
/** Of braces within one placeholder. */
const DEEPEST = 20;

/** The offset after the brace that closes the one at `open`, or -1. */
function endOfBraces(text: string, open: number): number {
  for (let offset = open, depth = 0; offset < text.length && depth <= DEEPEST; offset++) {
    if (text[offset] === '{') depth++;
    else if (text[offset] === '}' && --depth === 0) return offset + 1;
  }
  return -1;
}

function parseExpression(inner: string, span: Span, names: readonly string[]): Variable | Malformed {
  if (names.includes(inner)) return { type: 'variable', ...span, name: inner, filters: [], fallback: undefined };
  const cut = inner.search(/:[=-]/);
  const [head, fallback] = cut < 0 ? [inner] : [inner.slice(0, cut), inner.slice(cut + 2)];
  const [name = '', ...chain] = head.split('|');
  const malformed = (fault: string): Malformed => ({ type: 'malformed', ...span, fault });
  if (!NAME.test(name) && !names.includes(name)) {
    return malformed('is not ${name}, ${name|filter} or ${name:=default}');
  }
  if (fallback?.includes('|') && isFilterName(fallback.slice(fallback.lastIndexOf('|') + 1))) {
    return malformed('has a filter after its default, where it would be text; write ${name|filter:=default}');
  }
  try {
    return { type: 'variable', ...span, name, filters: chain.map(parseFilter), fallback };
  } catch (error) {
    if (error instanceof SyntaxMistake) return malformed(error.message);
    throw error;
  }
}

/** In order. All that lies between them is literal text. */
export function parsePlaceholders(text: string, { escapesEveryDollar, names = [] }: Grammar = {}): Token[] {
  const tokens: Token[] = [];
  const opening = escapesEveryDollar ? /\$[${]/g : /\$\$(?=\{)|\$\{/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = match.index;
    if (match[0] === '$$') {
      tokens.push({ type: 'escape', start, end: start + 2 });
      continue;
    }
    const end = endOfBraces(text, start + 1);
    if (end < 0) return [...tokens, { type: 'malformed', start, end: start + 2, fault: 'has no "}" to close it' }];
    tokens.push(parseExpression(text.slice(start + 2, end - 1), { start, end }, names));
    opening.lastIndex = end;
  }
  return tokens;
}
