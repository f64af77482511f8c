// Gives each form of a text its value.
import { asText } from '../../../edit/fit.js';
import { checkLength } from '../../../edit/part.js';
import { Refusal } from '../../../edit/refusal.js';
import { describeType, showText } from '../../../report/wording.js';
import type { Payload } from '../../../sources/source.js';
import type { Variables } from '../../../sources/variables.js';
import { applySplices, type Splice } from '../../../yaml/splice.js';
import { isScalar } from '../../../yaml/value.js';
import { DEFAULT_OPERATORS, parseForms, type Argument, type Form } from './forms.js';
import { applyOperator } from './operations.js';

export type Dialect = 'flux' | 'clusterctl';

/** A text with its forms filled. */
export class Expansion {
  /** The variables that it needs and lacks. With any, the rest means nothing. */
  readonly unset = new Set<string>();
  /** Those that it read, and what string functions made of them. */
  readonly payloads: Payload[] = [];
  /** The texts that came from variables. */
  readonly pasted: string[] = [];
  readonly splices: readonly Splice[];
  readonly text: string;

  constructor(
    private readonly source: string,
    private readonly variables: Variables,
    private readonly dialect: Dialect,
  ) {
    this.splices = parseForms(source).map((each) => ({
      start: each.start,
      end: each.end,
      text: 'name' in each ? this.valueOf(each) : '$',
    }));
    checkLength(this.splices.reduce((sum, splice) => sum + splice.text.length, source.length));
    this.text = applySplices(source, this.splices);
  }

  private joined(argument: Argument): string {
    return argument.map((piece) => (typeof piece === 'string' ? piece : this.valueOf(piece))).join('');
  }

  private valueOf(form: Form): string {
    const { name, operator, args } = form;
    const payload = this.variables.read(name);
    const value = payload && this.refusing(form, () => this.textOf(payload));
    // To clusterctl, `${V:=}` has no default.
    const hasDefault = DEFAULT_OPERATORS.has(operator) && (this.dialect === 'flux' || args[0]!.length > 0);
    if (value === undefined && !hasDefault) this.unset.add(name);
    if (!DEFAULT_OPERATORS.has(operator)) {
      const given = args.map((argument) => this.joined(argument));
      if (this.unset.size > 0) return '';
      return this.paste(
        form,
        payload!,
        this.refusing(form, () => applyOperator(operator, value!, given)),
      );
    }
    if (operator === ':+' || (operator === ':?' && !value)) {
      throw this.refusal(form, `it would be taken for a default, unlike in a shell; write ":=" if that is meant`);
    }
    if (!value) return this.joined(args[0]!);
    if (this.dialect === 'flux') this.requireVariables(args);
    return this.paste(form, payload!, value);
  }

  /** Flux fails for an unset variable even in a default that it does not need. */
  private requireVariables(args: readonly Argument[]): void {
    for (const piece of args.flat()) {
      if (typeof piece === 'string') continue;
      if (!DEFAULT_OPERATORS.has(piece.operator) && !this.variables.read(piece.name)) this.unset.add(piece.name);
      this.requireVariables(piece.args);
    }
  }

  private textOf({ value }: Payload): string {
    if (value === undefined) throw new Refusal('the value is not UTF-8 text');
    if (!isScalar(value)) throw new Refusal(`a variable is a text, and this is ${describeType(value)}`);
    if (this.dialect === 'clusterctl') return asText(value);
    const text = asText(value).replace(/^\n+|(?<!\n)\n+$/g, '');
    if (text.includes('\n')) throw new Refusal('the value has several lines, which Flux would run together');
    return text;
  }

  private paste({ start, end, name, operator }: Form, payload: Payload, text: string): string {
    this.payloads.push(payload);
    this.pasted.push(text);
    // What is made of a secret is secret, and reading it as a filter's result says so.
    if (text !== payload.value && operator !== 'length' && typeof payload.value === 'string') {
      const operation = this.source.slice(start + `\${${name}`.length, end - 1);
      const filter = { text: operation || 'trimmed', apply: () => text };
      this.payloads.push(this.variables.read(name, [filter])!);
    }
    return text;
  }

  private refusal({ name, operator }: Form, reason: string): Refusal {
    const shown = operator === 'length' ? `#${name}` : `${name}${operator && `${operator}...`}`;
    return new Refusal(`cannot fill ${showText(`\${${shown}}`)}: ${reason}`);
  }

  private refusing(form: Form, evaluate: () => string): string {
    try {
      return evaluate();
    } catch (error) {
      throw error instanceof Refusal ? this.refusal(form, error.message) : error;
    }
  }
}
