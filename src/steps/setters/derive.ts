// Reads the setters that have no value out of a field's old value. apply-setters would drop the text around a match,
// and take one split of several. Here the whole value must match, and the input must show which split is meant.
import { Refusal } from '../../edit/refusal.js';
import { showText } from '../../report/wording.js';
import { fillPattern, splitText, type Pattern, type Split } from './pattern.js';

/** Whether a field that is marked with this setter alone has this value for it, before the step changes anything. */
export type IsOldValue = (name: string, text: string) => boolean;

/** For each placeholder, the text that it must stand for, if that is fixed. */
type Fixed = readonly (string | undefined)[];

function splitAround(pattern: Pattern, fixed: Fixed, text: string, side: 'early' | 'late'): Split | undefined {
  const literals = [pattern.literals[0]!];
  fixed.forEach((each, index) => {
    literals.push((each === undefined ? '' : literals.pop()! + each) + pattern.literals[index + 1]!);
  });
  const others = splitText({ ...pattern, literals }, text, side);
  // As in apply-setters, no setter is read as empty.
  if (!others || (side === 'late' && others.includes(''))) return undefined;
  let next = 0;
  return fixed.map((each) => each ?? others[next++]!);
}

/** Whether the placeholders that get a new text lie in the same places. Those between them keep theirs either way. */
function changeSamePlaces({ names }: Pattern, known: ReadonlyMap<string, string>, a: Split, b: Split): boolean {
  const startIn = (split: Split, index: number): number => split.slice(0, index).join('').length;
  return names.every((name, index) => {
    const keepsText = !known.has(name) && names.indexOf(name) === names.lastIndexOf(name);
    return keepsText || (a[index] === b[index] && startIn(a, index) === startIn(b, index));
  });
}

/** The pattern, filled with the `known` setters and with what `old` has for the others. */
export function fillFromOldValue(
  pattern: Pattern,
  known: ReadonlyMap<string, string>,
  old: string,
  isOldValue: IsOldValue,
): string {
  const { names } = pattern;
  const filled = (split: Split): string =>
    fillPattern(pattern, (name) => known.get(name) ?? split[names.lastIndexOf(name)]!);
  const onlySplit = (fixed: Fixed): Split | undefined => {
    const late = splitAround(pattern, fixed, old, 'late');
    return late && changeSamePlaces(pattern, known, late, splitAround(pattern, fixed, old, 'early')!)
      ? late
      : undefined;
  };
  /** The parts of it that other fields bear out leave no other way to split the rest. */
  const isConfirmed = (split: Split | undefined): split is Split =>
    split !== undefined &&
    onlySplit(split.map((text, index) => (isOldValue(names[index]!, text) ? text : undefined))) !== undefined;

  const free = names.map(() => undefined);
  // In apply-setters, a placeholder does not match a line break.
  const late = /[\r\n]/.test(old) ? undefined : splitAround(pattern, free, old, 'late');
  const early = late && splitAround(pattern, free, old, 'early')!;
  if (late && changeSamePlaces(pattern, known, late, early!)) return filled(late);

  const given = names.map((name) => known.get(name));
  const filledAlready = splitAround(pattern, given, old, 'late');
  if (isConfirmed(filledAlready)) return filled(filledAlready);
  const confirmed = new Set([late, early].filter(isConfirmed).map(filled));
  if (confirmed.size === 1) return [...confirmed][0]!;
  // A second run must not change what the first one wrote.
  if (filledAlready) return filled(filledAlready);

  const missing = [...new Set(names)].flatMap((name) => (known.has(name) ? [] : showText(`\${${name}}`)));
  const reason = late ? 'fits the pattern in more than one way' : 'does not have the form of the pattern';
  throw new Refusal(
    `there is no value for ${missing.join(', ')}, and the field's value ${reason}; add it to the setters`,
  );
}
