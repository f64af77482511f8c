import { compileGlob, compileRegex, literalOf } from '../text/regex.js';

/** A condition on one field of an id. */
export interface IdPattern {
  readonly text: string;
  test(value: string): boolean;
  /** All that it matches, if that is known. */
  readonly literals?: readonly string[];
  /** What every match starts with. */
  readonly start?: string;
}

function oneOf(text: string, literals: readonly string[]): IdPattern {
  return { text, literals, test: (value) => literals.includes(value) };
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
  return {
    text,
    start: text.includes('|') ? '' : /^\^?([-\w:]*)(?![*?{])/.exec(text)?.[1],
    test: (value) => verdicts.get(value) ?? verdicts.set(value, regex.testExact(value)).get(value)!,
  };
}

export function glob(text: string): IdPattern {
  return { text, test: compileGlob(text), start: /^[-\w:]*(?!\()/.exec(text)?.[0] };
}
