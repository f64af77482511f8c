// Users' regexes are RE2's, as in kustomize, and run in linear time. The engine is loaded only for text that needs it.
import type { RE2JS } from 're2js';

/** A selector, path, pattern or template that cannot be parsed. */
export class SyntaxMistake extends Error {}

/** Steps through the matches in a text. Offsets are -1 for a group that took no part. */
export interface Matcher {
  find(): boolean;
  start(group?: number): number;
  end(group?: number): number;
}

/** The ways to write a carriage return in a pattern. */
const CARRIAGE_RETURN = /\r|\\(?:r|0?15|x0d|x\{0*d\})/i;

/** To RE2 a line ends at LF alone, so it is shown each CRLF as one LF. */
export class Regex {
  constructor(private readonly compiled: RE2JS) {}

  pattern(): string {
    return this.compiled.pattern();
  }

  groupCount(): number {
    return this.compiled.groupCount();
  }

  test(text: string): boolean {
    return this.compiled.test(this.searched(text));
  }

  /** Whether all of the text matches. */
  testExact(text: string): boolean {
    return this.compiled.testExact(text);
  }

  matcher(text: string): Matcher {
    const searched = this.searched(text);
    const matcher = this.compiled.matcher(searched);
    if (searched.length === text.length) return matcher;
    const sortedIndex = require('lodash/sortedIndex.js') as typeof import('lodash').sortedIndex;
    const joined = Array.from(text.matchAll(/\r\n/g), ({ index }, before) => index - before);
    const inText = (offset: number): number => offset + sortedIndex(joined, offset);
    return {
      find: () => matcher.find(),
      start: (group = 0) => inText(matcher.start(group)),
      end: (group = 0) => inText(matcher.end(group)),
    };
  }

  /** A pattern that spells out a CR, and cannot match without one, gets the text as it is. */
  private searched(text: string): string {
    if (!text.includes('\r\n')) return text;
    const joined = text.replaceAll('\r\n', '\n');
    return CARRIAGE_RETURN.test(this.pattern()) && !this.compiled.test(joined) ? text : joined;
  }
}

export function compileRegex(pattern: string): Regex {
  const engine = require('re2js') as typeof import('re2js');
  try {
    return new Regex(engine.RE2JS.compile(pattern));
  } catch (error) {
    if (!(error instanceof engine.RE2JSException)) throw error;
    throw new SyntaxMistake(
      `${JSON.stringify(pattern)} is not a valid RE2 regex (${error.message.replace(/^error parsing regexp: /, '')})`,
    );
  }
}

/** No regex syntax but dots, which then stand for themselves. */
export function isPlain(text: string): boolean {
  return !/[\\+*?()|[\]{}^$]/.test(text);
}

/** The text of a pattern that is plain once `\.` and the like are unescaped. */
export function literalOf(pattern: string): string | undefined {
  const escape = /\\([^\w\s])/g;
  return isPlain(pattern.replace(escape, '')) ? pattern.replace(escape, '$1') : undefined;
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
}

export function compileGlob(glob: string): (text: string) => boolean {
  const { Minimatch } = require('minimatch') as typeof import('minimatch');
  try {
    const matcher = new Minimatch(glob.replace(/^\.\//, ''), { dot: true, nocomment: true });
    return (text) => matcher.match(text);
  } catch (error) {
    throw new SyntaxMistake(`not a valid glob: ${(error as Error).message}`);
  }
}
