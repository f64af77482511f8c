// The pattern of a `# kpt-set:` comment: literal text and `${name}`, with no escapes or defaults.
import { Refusal } from '../../edit/refusal.js';
import { showText } from '../../report/wording.js';

export interface Pattern {
  /** One more than there are names. */
  readonly literals: readonly string[];
  readonly names: readonly string[];
}

export function parsePattern(text: string): Pattern {
  const pieces = text.split(/\$\{([^}]*)\}/);
  return {
    literals: pieces.filter((_, index) => index % 2 === 0),
    names: pieces.filter((_, index) => index % 2 === 1),
  };
}

export function fillPattern({ literals, names }: Pattern, valueOf: (name: string) => string): string {
  return names.reduce((text, name, index) => text + valueOf(name) + literals[index + 1]!, literals[0]!);
}

/** What each placeholder stands for, with every literal as early or as late in the text as it can be. */
function captures({ literals }: Pattern, text: string, side: 'early' | 'late'): string[] | undefined {
  const [first, last, inner] = [literals[0]!, literals.at(-1)!, literals.slice(1, -1)];
  if (!text.startsWith(first) || !text.slice(first.length).endsWith(last)) return undefined;
  let rest = text.slice(first.length, text.length - last.length);
  const found: string[] = [];
  for (const literal of side === 'early' ? inner : inner.toReversed()) {
    const at = side === 'early' ? rest.indexOf(literal) : rest.lastIndexOf(literal);
    if (at < 0) return undefined;
    const [before, after] = [rest.slice(0, at), rest.slice(at + literal.length)];
    found.push(side === 'early' ? before : after);
    rest = side === 'early' ? after : before;
  }
  found.push(rest);
  return side === 'early' ? found : found.toReversed();
}

/** The pattern with the configured setters written in. */
function withKnown({ literals, names }: Pattern, known: ReadonlyMap<string, string>): Pattern {
  const pattern = { literals: [literals[0]!], names: [] as string[] };
  names.forEach((name, index) => {
    if (known.has(name)) pattern.literals.push(pattern.literals.pop()! + known.get(name)! + literals[index + 1]!);
    else {
      pattern.names.push(name);
      pattern.literals.push(literals[index + 1]!);
    }
  });
  return pattern;
}

/**
 * Reads the setters that are not `known` out of the old value. apply-setters would drop text around the match, and
 * take one split of several; here the whole value must match, and in one way.
 */
export function deriveSetters(pattern: Pattern, old: string, known: ReadonlyMap<string, string>): Map<string, string> {
  const missing = [...new Set(pattern.names)].filter((name) => !known.has(name));
  const refusal = (reason: string): Refusal => {
    const listed = missing.map((name) => showText(`\${${name}}`)).join(', ');
    return new Refusal(`there is no value for ${listed}, and ${reason}; add it to the setters`);
  };
  // A value that is filled already must stay as it is, however else it could be split.
  const unchanged = captures(withKnown(pattern, known), old, 'late');
  const isFilled = unchanged !== undefined && !unchanged.includes('');
  const [names, late] = isFilled
    ? [withKnown(pattern, known).names, unchanged]
    : [pattern.names, captures(pattern, old, 'late')];
  if (!late || late.includes('') || (!isFilled && /[\r\n]/.test(old))) {
    throw refusal("the field's value does not have the form of the pattern");
  }
  const early = isFilled ? late : captures(pattern, old, 'early')!;
  if (names.some((name, index) => !known.has(name) && early[index] !== late[index])) {
    throw refusal("the field's value fits the pattern in more than one way");
  }
  return new Map(names.map((name, index) => [name, late[index]!]));
}
