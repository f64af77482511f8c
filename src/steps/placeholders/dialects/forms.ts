// The `${...}` forms that Flux and clusterctl share.
import { Refusal } from '../../../edit/refusal.js';
import { showText } from '../../../report/wording.js';

/** Text and placeholders, in any order. */
export type Argument = readonly (string | Form)[];

export interface Form {
  readonly start: number;
  readonly end: number;
  readonly name: string;
  /** As it is written, such as `:=` or `##`. It is empty for `${V}`, and `length` for `${#V}`. */
  readonly operator: string;
  readonly args: readonly Argument[];
}

/** `$$`, which is one dollar. */
export interface Escape {
  readonly start: number;
  readonly end: number;
}

export const DEFAULT_OPERATORS = new Set([':=', ':-', '=', ':?', ':+']);

const HEAD = /\$\{(#?)([\p{L}\p{Nd}_]+)(:[-=?+]?|=|[,^]{1,2}|##?|%%?|\/[/#%]?|)/uy;
// Each is a run of text up to the next placeholder, or the end of an argument.
const UP_TO_BRACE = /(?:[^$}]|\$(?!\{))+/y;
const OFFSET = /(?:[^$:}]|\$(?!\{))+/y;
const SOUGHT = /(?:\\[/\\]|\$\$|[^$/]|\$(?!\{))+/y;
const REPLACEMENT = /(?:\\[/\\]|\$\$|[^$}]|\$(?!\{))+/y;
const DEEPEST = 100;

class FormParser {
  constructor(
    private readonly text: string,
    private offset: number,
    private readonly outermost = offset,
  ) {}

  form(depth = 0): Form {
    const start = this.offset;
    const [, hash, name, operator = ''] = this.take(HEAD) ?? this.refuse();
    if ((hash && operator) || depth > DEEPEST) this.refuse();
    const args = this.argumentsOf(operator, depth + 1);
    if (!this.take(/\}/y)) this.refuse();
    return { start, end: this.offset, name: name!, operator: hash ? 'length' : operator, args };
  }

  private argumentsOf(operator: string, depth: number): Argument[] {
    const piece = (text: RegExp): string | Form | undefined =>
      this.text.startsWith('${', this.offset) ? this.form(depth) : this.take(text)?.[0];
    const single = (text: RegExp): Argument => [piece(text) ?? this.refuse()];
    if (DEFAULT_OPERATORS.has(operator)) {
      const pieces: (string | Form)[] = [];
      for (let next = piece(UP_TO_BRACE); next !== undefined; next = piece(UP_TO_BRACE)) pieces.push(next);
      return [pieces];
    }
    if (operator === ':') return [single(OFFSET), ...(this.take(/:/y) ? [single(UP_TO_BRACE)] : [])];
    if (/^[#%]/.test(operator)) return [single(UP_TO_BRACE)];
    if (!operator.startsWith('/')) return [];
    const sought = single(SOUGHT);
    if (!this.take(/\/+/y)) this.refuse();
    return [sought, [piece(REPLACEMENT) ?? '']].map(([only]) => [
      typeof only === 'string' ? only.replace(/\\([/\\])|\$(\$)/g, '$1$2') : only!,
    ]);
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.offset;
    const match = pattern.exec(this.text) ?? undefined;
    if (match) this.offset = pattern.lastIndex;
    return match;
  }

  private refuse(): never {
    // No further, as the rest of the text may be secret.
    const [shown] = /^\$\{\w*.?/.exec(this.text.slice(this.outermost, this.outermost + 50))!;
    throw new Refusal(
      `what starts with ${showText(shown)} is not a form that Flux and clusterctl know; write "$\${" for text`,
    );
  }
}

/** In order. All that lies between them is literal text. Throws a Refusal for any other `${`. */
export function parseForms(text: string): (Form | Escape)[] {
  const found: (Form | Escape)[] = [];
  const opening = /\$[${]/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = match.index;
    found.push(match[0] === '$$' ? { start, end: start + 2 } : new FormParser(text, start).form());
    opening.lastIndex = found.at(-1)!.end;
  }
  return found;
}
