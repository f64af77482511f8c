// What a change to one keyword of a schema means for objects that were valid before.
import differenceWith from 'lodash/differenceWith.js';
import isEqual from 'lodash/isEqual.js';
import { showValue } from '../../report/wording.js';
import { toPlain } from '../../yaml/plain.js';
import { child, listOf, textOf, type Value } from '../../yaml/value.js';
import {
  LOWER_BOUNDS,
  UPPER_BOUNDS,
  type Finding,
  type Validation,
  type ValidationName,
  type Validations,
} from './options.js';
import { stated } from './stated.js';

const LONGEST_ENUM_SHOWN = 8;

type Absent = Value | undefined;
/** Says what is wrong, given two values that differ; undefined if nothing is. */
type Rule = (old: Absent, now: Absent, policy: Validation | undefined) => string | undefined;

/** By value, so that `1.0` is `1`. */
export function same(a: Absent, b: Absent): boolean {
  return a === b || isEqual(toPlain(a ?? null), toPlain(b ?? null));
}

function show(value: Absent): string {
  return value === undefined ? 'none' : showValue(value);
}

export function fromTo(old: Absent, now: Absent): string {
  if (typeof old !== 'string' || typeof now !== 'string') return `from ${show(old)} to ${show(now)}`;
  // Long texts are shown from just before where they part.
  let common = 0;
  while (common < old.length && old[common] === now[common]) common++;
  const tail = (text: string): string => (common > 80 ? `…${text.slice(common - 30)}` : text);
  return `from ${show(tail(old))} to ${show(tail(now))}`;
}

function without(items: Absent, others: Absent): Value[] {
  return differenceWith(listOf(items), listOf(others), same);
}

function bound(tightens: (old: number, now: number) => boolean): Rule {
  // Also a bigint, which compares with numbers exactly.
  const numberOf = (value: Value): number => toPlain(value) as number;
  return (old, now) =>
    now !== undefined && (old === undefined || tightens(numberOf(old), numberOf(now)))
      ? `tightened ${fromTo(old, now)}`
      : undefined;
}

const changed: Rule = (old, now) => `changed ${fromTo(old, now)}`;

const RULES = new Map<string, Rule>([
  ['type', changed],
  ['description', changed],
  ['default', changed],
  [
    'enum',
    (old, now, policy) => {
      if (old === undefined) return `now limited to a set of values, ${fromTo(old, now)}`;
      const [removed, added] = [without(old, now), without(now, old)];
      const whole =
        Math.max(listOf(old).length, listOf(now).length) > LONGEST_ENUM_SHOWN
          ? `from ${listOf(old).length} to ${listOf(now).length} values`
          : fromTo(old, now);
      if (removed.length > 0) return `removed ${show(removed)}, ${whole}`;
      return added.length > 0 && !policy?.allowsAddition ? `added ${show(added)}, ${whole}` : undefined;
    },
  ],
  [
    'required',
    (old, now) =>
      without(now, old).length > 0 ? `now requires ${show(without(now, old))}, ${fromTo(old, now)}` : undefined,
  ],
  [
    'pattern',
    (old, now, policy) => (now === undefined && policy?.allowsRemoval ? undefined : changed(old, now, policy)),
  ],
  [
    'nullable',
    (old, now, policy) =>
      (now ? policy?.allowsAddition : policy?.allowsRemoval) ? undefined : changed(old ?? false, now ?? false, policy),
  ],
  ...LOWER_BOUNDS.map((name): [string, Rule] => [name, bound((old, now) => now > old)]),
  ...UPPER_BOUNDS.map((name): [string, Rule] => [name, bound((old, now) => now < old)]),
]);

function celRules(old: Absent, now: Absent): string | undefined {
  const [removed, added] = [without(old, now), without(now, old)];
  if (removed.length + added.length === 0) return undefined;
  const [before, after] = [removed, added].map((rules) => {
    const texts = rules.map((rule) => textOf(child(rule, 'rule')));
    return texts.length > 1 ? texts : texts[0];
  });
  return same(before, after)
    ? `x-kubernetes-validations: the details of the CEL rule ${show(after)} changed ${fromTo(removed, added)}`
    : `x-kubernetes-validations: a CEL rule changed ${fromTo(before, after)}`;
}

export function checkKeyword(
  keyword: string,
  before: Absent,
  after: Absent,
  validations: Validations,
): Pick<Finding, 'validation' | 'text'> | undefined {
  const [old, now] = [stated(keyword, before), stated(keyword, after)];
  if (same(old, now)) return undefined;
  const rule = RULES.get(keyword);
  const validation = rule ? (keyword as ValidationName) : 'unhandled';
  const text = rule
    ? rule(old, now, validations.get(keyword as ValidationName))
    : keyword === 'x-kubernetes-validations'
      ? celRules(old, now)
      : `${keyword} changed ${fromTo(old, now)}`;
  return text === undefined ? undefined : { validation, text };
}
