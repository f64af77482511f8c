// The syntax of field paths, for sources and targets alike.
import type { Path } from '../../yaml/value.js';
import { compileRegex, isPlain, literalOf, SyntaxMistake, type Regex } from '../text/regex.js';

/** `[key=text]`, or `[=text]` for a list of scalars. */
export interface Match {
  readonly type: 'match';
  readonly key: string;
  /** `a.b` as a path, for a list in which no item has that very key. */
  readonly nested: readonly string[] | undefined;
  readonly text: string;
  /** The text itself, if it is plain or only anchored. It is what `create` writes. */
  readonly literal: string | undefined;
  /** Nothing but the literal matches. In `^a.b$` the dot is a regex's. */
  readonly exact: boolean;
  /** Compiled on first use, and for an exact match never. A mistake stands in for text that is no regex. */
  readonly regex: () => Regex | SyntaxMistake;
}

export type Segment =
  /**
   * On a list, digits are an index and `-` is the last item. `whole` is `a[0]` as one key, for a map that has it, and
   * how many segments that spans.
   */
  | { readonly type: 'key'; readonly key: string; readonly whole?: readonly [string, number] }
  | { readonly type: 'each' }
  | { readonly type: 'deep' }
  /** `$pod`, which only a path's first segment can be. */
  | { readonly type: 'pod' }
  | Match;

export interface FieldPath {
  readonly text: string;
  readonly segments: readonly Segment[];
}

const MOST_SEGMENTS = 200;

/** An index, or `-` for the end. */
export function isListPosition(key: string): boolean {
  return /^(?:\d+|-)$/.test(key);
}

function matchSegment(spelledKey: string, text: string): Match {
  const keys = spelledKey.split(/(?<!\\)\./).map((key) => key.replaceAll('\\.', '.'));
  const anchoredText = /^\^(.*)\$$/s.exec(text)?.[1];
  const undotted = text.replaceAll('\\.', '.');
  let regex: Regex | SyntaxMistake | undefined;
  const compile = (): Regex | SyntaxMistake => {
    try {
      return compileRegex(text);
    } catch (error) {
      if (error instanceof SyntaxMistake) return error;
      throw error;
    }
  };
  const literal = isPlain(undotted) ? undotted : anchoredText && literalOf(anchoredText);
  return {
    type: 'match',
    key: keys.join('.'),
    nested: keys.length > 1 && !keys.includes('') ? keys : undefined,
    text,
    literal,
    exact: isPlain(undotted) || (literal !== undefined && !/(?<!\\)\./.test(text)),
    regex: () => (regex ??= compile()),
  };
}

function unquote(text: string): string {
  return /^(["']).*\1$/s.test(text) ? text.slice(1, -1) : text;
}

function bracketSegment(inside: string, attached: boolean): Segment {
  const equals = unquote(inside) === inside ? inside.indexOf('=') : -1;
  if (equals >= 0) {
    return matchSegment(inside.slice(0, equals), unquote(inside.slice(equals + 1)));
  }
  return attached && inside === '*' ? { type: 'each' } : { type: 'key', key: unquote(inside).replaceAll('\\.', '.') };
}

/** `skipsEmpty` lets `a..b` mean `a.b`, as it does in kustomize's sources. */
export function parseFieldPath(text: string, skipsEmpty = false): FieldPath {
  const mistake = (reason: string): SyntaxMistake =>
    new SyntaxMistake(`${JSON.stringify(text)} is not a valid field path: ${reason}`);
  if (text.startsWith('/')) throw mistake('its keys are joined by dots, not slashes');
  const segments: Segment[] = [];
  for (let offset = text.startsWith('.') ? 1 : 0; offset <= text.length; offset++) {
    const start = offset;
    while (offset < text.length && text[offset] !== '.' && text[offset] !== '[') {
      offset += text.startsWith('\\.', offset) ? 2 : 1;
    }
    const head = text.slice(start, offset).replaceAll('\\.', '.');
    const brackets: Segment[] = [];
    while (text[offset] === '[') {
      const close = closingBracket(text, offset);
      if (close < 0) throw mistake('a "]" is missing');
      if (close === offset + 1) throw mistake('"[]" is empty; "*" stands for every item');
      brackets.push(bracketSegment(text.slice(offset + 1, close), offset > start));
      offset = close + 1;
    }
    if (offset < text.length && text[offset] !== '.') throw mistake('a "." is expected after "]"');
    if (head === '*' || head === '**') segments.push({ type: head === '*' ? 'each' : 'deep' });
    else if (head === '$pod' && segments.length === 0) segments.push({ type: 'pod' });
    else if (head !== '') {
      segments.push({
        type: 'key',
        key: head,
        ...(brackets.length > 0 && { whole: [text.slice(start, offset).replaceAll('\\.', '.'), 1 + brackets.length] }),
      });
    } else if (brackets.length === 0 && !skipsEmpty) {
      throw mistake('it has an empty segment; a dot in a key is written "\\." or the key as "[a.b]"');
    }
    if (segments.length + brackets.length > MOST_SEGMENTS) {
      throw mistake(`it has more than the limit of ${MOST_SEGMENTS} segments`);
    }
    segments.push(...brackets);
  }
  if (segments.length === 0) throw mistake('it names no field');
  if (segments.at(-1)!.type === 'deep') throw mistake('"**" must be followed by the field to look for');
  return {
    text,
    segments: segments.filter((segment, index) => segment.type !== 'deep' || segments[index + 1]!.type !== 'deep'),
  };
}

function closingBracket(text: string, open: number): number {
  for (let offset = open, depth = 0; offset < text.length; offset++) {
    if (text[offset] === '\\') offset++;
    else if (text[offset] === '[') depth++;
    else if (text[offset] === ']' && --depth === 0) return offset;
  }
  return -1;
}

/** A concrete path as users write it. */
export function formatPath(path: Path): string {
  return path.map((key) => (typeof key === 'string' && /[.[]|^\*+$/.test(key) ? `[${key}]` : key)).join('.');
}
