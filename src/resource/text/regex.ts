// Users' regexes are RE2's, as in kustomize, and run in linear time. The engine is loaded only for text that needs it.
import type { RE2JS } from 're2js';

/** A selector, path, pattern or template that cannot be parsed. */
export class SyntaxMistake extends Error {}

export type Regex = RE2JS;

export function compileRegex(pattern: string): Regex {
  const engine = require('re2js') as typeof import('re2js');
  try {
    return engine.RE2JS.compile(pattern);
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
  const matcher = new Minimatch(glob.replace(/^\.\//, ''), { dot: true, nocomment: true });
  return (text) => matcher.match(text);
}
