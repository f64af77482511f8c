// The pattern of a `# kpt-set:` comment: literal text and `${name}`, with no escapes or defaults.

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

/** What each placeholder of a pattern stands for in one text. */
export type Split = readonly string[];

/** Splits a text with every literal as early, or as late, as it can be. All other splits lie between those two. */
export function splitText({ literals }: Pattern, text: string, side: 'early' | 'late'): Split | undefined {
  const [first, last, inner] = [literals[0]!, literals.at(-1)!, literals.slice(1, -1)];
  if (literals.length === 1) return text === first ? [] : undefined;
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
