import { compileGlob, compileRegex, isPlain, literalOf } from '../resource/text/regex.js';

/** A condition on one field of an id, or on a path. All but `test` only help to find the matches quickly. */
export interface IdPattern {
  readonly text: string;
  test(value: string): boolean;
  /** All that it matches, if that is known. */
  readonly literals?: readonly string[];
  /** What every match starts with. */
  readonly start?: string;
  /** What every match ends with. */
  readonly end?: string;
  /** Names of folders and files that every match has among its parts. */
  readonly segments?: readonly string[];
  /** Every match is this text, with any character for each dot. */
  readonly dotted?: string;
}

/** Enough for the kinds and namespaces of an input. To remember every name, for every selector, would fill memory. */
const MOST_REMEMBERED = 64;

function oneOf(text: string, literals: readonly string[]): IdPattern {
  const all = literals.length > 1 ? new Set(literals) : undefined;
  return { text, literals, test: (value) => all?.has(value) ?? value === literals[0] };
}

export function exactly(text: string): IdPattern {
  return oneOf(text, [text]);
}

/** A regex for the whole field. Text with no regex syntax but dots is literal. */
export function anchored(text: string): IdPattern {
  const whole = literalOf(text);
  if (whole !== undefined) return oneOf(text, [whole]);
  // `a|b` and `^a$` need no engine.
  const literals = /(?<!\\)\.|\\[|$]/.test(text)
    ? [undefined]
    : text.split('|').map((each) => literalOf(each.replace(/^\^|\$$/g, '')));
  if (literals.every((each) => each !== undefined)) return oneOf(text, literals);
  const regex = compileRegex(text);
  const verdicts = new Map<string, boolean>();
  const test = (value: string): boolean => {
    const verdict = verdicts.get(value) ?? regex.testExact(value);
    if (verdicts.size < MOST_REMEMBERED) verdicts.set(value, verdict);
    return verdict;
  };
  // With a group or an alternative, what stands at either end may be optional, or under a flag.
  const start = text.includes('|') ? '' : /^\^?([-\w:]*)(?![*?{])/.exec(text)?.[1];
  const end = /[|(\\]/.test(text) ? '' : /[.*+?\]}]([-\w:]+)\$?$/.exec(text)?.[1];
  return { text, start, end, test };
}

/** How kustomize reads plain text with dots; undefined for any other pattern. */
export function dotsAsWildcards({ text, literals }: IdPattern): IdPattern | undefined {
  if (!text.includes('.') || !isPlain(text) || !literals) return undefined;
  const test = (value: string): boolean =>
    value.length === text.length && text.split('').every((each, index) => each === '.' || each === value[index]);
  return { text, dotted: text, test };
}

export function glob(text: string): IdPattern {
  const test = compileGlob(text);
  // Past these, a part of the glob need not be a part of what it matches.
  if (/^!|[{([\\]|\.\./.test(text)) return { text, test, start: /^[-\w:]*(?!\()/.exec(text)?.[0] };
  return {
    text,
    test,
    start: /^[-\w:]*/.exec(text)![0],
    end: /[^*?/]*$/.exec(text)![0],
    segments: text.split('/').filter((segment) => !/^\.?$|[*?]/.test(segment)),
  };
}
