// Kubernetes' selector grammar. For annotations a value may be any text: quoted, if it has a comma.
import { textOf, type Value } from '../yaml/value.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import { FEW } from './catalog.js';

export interface Requirement {
  readonly key: string;
  readonly operator: 'exists' | '!' | '=' | '!=' | 'in' | 'notin' | '>' | '<';
  readonly values: readonly string[];
  /** The same, where they are too many to search. */
  readonly valueSet?: ReadonlySet<string>;
}

const HEAD = /\s*(!?)\s*([^\s=!<>(),"']+)\s*(==|=|!=|>|<|(?<=\s)(?:in|notin)\s*\(|)\s*/y;
const VALUE = /\s*(?:"([^"]*)"\s*|'([^']*)'\s*|([^,]*))/y;
const VALUE_IN_SET = /\s*(?:"([^"]*)"\s*|'([^']*)'\s*|([^,()]*))/y;
const KEY = /^(?:[a-z\d][-a-z\d.]*\/)?[a-z\d](?:[-\w.]*[a-z\d])?$/i;
const LABEL_VALUE = /^(?:[a-z\d](?:[-\w.]*[a-z\d])?)?$/i;
const INTEGER = /^[-+]?\d+$/;

export function parseRequirements(selector: string, of: 'label' | 'annotation'): Requirement[] {
  const requirements: Requirement[] = [];
  let offset = 0;
  const mistake = (reason: string): SyntaxMistake =>
    new SyntaxMistake(`${JSON.stringify(selector)} is not a valid ${of} selector: ${reason}`);
  const take = (token: RegExp): RegExpExecArray | null => {
    token.lastIndex = offset;
    const match = token.exec(selector);
    offset += match?.[0].length ?? 0;
    return match;
  };
  const takeValue = (token: RegExp): string => {
    const [, doubleQuoted, singleQuoted, bare] = take(token)!;
    const value = doubleQuoted ?? singleQuoted ?? bare!.trim();
    if (of === 'label' && !LABEL_VALUE.test(value)) throw mistake(`${JSON.stringify(value)} cannot be a label's value`);
    return value;
  };
  if (selector.trim() === '') return requirements;
  do {
    const head = take(HEAD);
    if (!head) throw mistake(`a key is expected at character ${offset + 1}`);
    const [, negated, key, spelled] = head as unknown as [string, string, string, string];
    if (!KEY.test(key)) throw mistake(`${JSON.stringify(key)} cannot be a key; write key=value`);
    if (negated && spelled) throw mistake('"!" goes before a key that stands alone');
    const operator = (negated ||
      spelled.replace('==', '=').replace(/\s*\($/, '') ||
      'exists') as Requirement['operator'];
    const values: string[] = [];
    if (spelled.endsWith('(')) {
      do values.push(takeValue(VALUE_IN_SET));
      while (take(/,/y));
      if (!take(/\)\s*/y)) throw mistake('a ")" is missing');
    } else if (spelled) values.push(takeValue(VALUE));
    if ((operator === '>' || operator === '<') && !INTEGER.test(values[0]!)) {
      throw mistake(`"${operator}" needs an integer`);
    }
    requirements.push({ key, operator, values, valueSet: values.length > FEW ? new Set(values) : undefined });
  } while (take(/,/y));
  if (offset < selector.length) throw mistake(`a comma or an operator is expected at character ${offset + 1}`);
  return requirements;
}

/** `valueOf` gives undefined for an absent key. */
export function meetsAll(requirements: readonly Requirement[], valueOf: (key: string) => Value | undefined): boolean {
  return requirements.every(({ key, operator, values, valueSet }) => {
    const found = valueOf(key);
    if (found === undefined) return operator === '!' || operator === '!=' || operator === 'notin';
    if (operator === 'exists' || operator === '!') return operator === 'exists';
    const value = textOf(found);
    if (operator === '>' || operator === '<') {
      return (
        INTEGER.test(value) &&
        (operator === '>' ? BigInt(value) > BigInt(values[0]!) : BigInt(value) < BigInt(values[0]!))
      );
    }
    return (valueSet?.has(value) ?? values.includes(value)) === (operator === '=' || operator === 'in');
  });
}
