// Secret text that an entry did not store. The steps get a stand-in for it, and must give the same for another one.
import { wordDifferences } from '../../resource/text/differences.js';
import { readPlain } from '../../yaml/scalar.js';
import { applySplices } from '../../yaml/splice.js';
import { isScalar, textOf, type Mapping, type Value } from '../../yaml/value.js';
import { changesBetween, type Change } from '../entries/compare.js';
import { hasUnknown, mapScalars, UNKNOWN, UNKNOWN_TEXT } from '../entries/marks.js';
import { patchAt, patched } from './patch.js';

/** Each last letter or digit becomes a neighbour, so that a pattern that matched the text is likely to match this. */
function altered(text: string): string {
  const other = text.replace(/[a-z\d](?=[^a-z\d]*$)/i, (last) =>
    String.fromCharCode(last.charCodeAt(0) + (/[fz9]/i.test(last) ? -1 : 1)),
  );
  return other === text ? `${text}x` : other;
}

export function changesWithUnknown(standing: Mapping, object: Mapping): Change[] {
  return changesBetween(standing, object).filter(({ now }) => hasUnknown(now));
}

export class StandIns {
  /** With what stands in the place of each unknown text, or letters where nothing does. */
  readonly first: Mapping;
  readonly second: Mapping;
  /** From each stand-in of `second` to the unknown text. */
  private readonly unknown = new Map<string, string>();
  /** The same for whole texts, which must come back exactly even if a short stand-in also occurs in them by chance. */
  private readonly wholeTexts = new Map<string, string>();

  constructor(standing: Mapping, undone: Mapping, onlyLetters: boolean) {
    const changes = changesWithUnknown(standing, undone);
    const filled = (change: Change, alter: (text: string, unknown: string) => string): Value =>
      fill(onlyLetters ? { now: change.now } : change, alter);
    const asFirst = (change: Change): Value => filled(change, (text) => text);
    const asSecond = (change: Change): Value => {
      const value = filled(change, (text, unknown) => {
        this.unknown.set(altered(text), unknown);
        return altered(text);
      });
      if (typeof value === 'string' && typeof change.now === 'string') this.wholeTexts.set(value, change.now);
      return value;
    };
    const withEach = (standIn: (change: Change) => Value): Mapping =>
      patched(
        undone,
        changes.map((change) => patchAt(change, standIn(change))),
      );
    this.first = withEach(asFirst);
    this.second = withEach(asSecond);
  }

  /** Puts the unknown text back where a stand-in of `second` stands. */
  withoutStandIns(text: string): string {
    const whole = this.wholeTexts.get(text);
    if (whole !== undefined) return whole;
    // A short stand-in may be the end of a long one.
    const longestFirst = [...this.unknown].toSorted(([a], [b]) => b.length - a.length);
    return longestFirst.reduce((left, [standIn, unknown]) => left.replaceAll(standIn, unknown), text);
  }
}

function fill({ was, now }: Pick<Change, 'was' | 'now'>, alter: (text: string, unknown: string) => string): Value {
  const withLetters = (text: string): string => text.replace(UNKNOWN_TEXT, (run) => alter('x'.repeat(run.length), run));
  if (typeof now !== 'string' || !isScalar(was)) {
    return mapScalars(now!, (scalar) => (typeof scalar === 'string' ? withLetters(scalar) : scalar));
  }
  const standing = textOf(was);
  const splices = wordDifferences(now, standing).flatMap(({ start, end, newStart, newEnd }) => {
    const unknown = now.slice(start, end);
    const isReplaced = newStart < newEnd && unknown !== '' && unknown === UNKNOWN.repeat(unknown.length);
    return isReplaced ? { start, end, text: alter(standing.slice(newStart, newEnd), unknown) } : [];
  });
  const text = withLetters(applySplices(now, splices));
  return typeof was === 'string' ? text : readPlain(text);
}

/** `first` and `second` are the results of two runs. Where they differ, the result needs text that is not known. */
export function withUnknownResults(first: Mapping, second: Mapping, standIns: StandIns | undefined): Mapping {
  const unknown = (value: Value): Value => {
    const marked = mapScalars(value, (scalar) =>
      typeof scalar === 'string' ? (standIns?.withoutStandIns(scalar) ?? scalar) : scalar,
    );
    return hasUnknown(marked) ? marked : textOf(value).replace(/.+/s, (text) => UNKNOWN.repeat(text.length)) || UNKNOWN;
  };
  const differing = changesBetween(second, first).filter(({ of, now }) => of !== 'key' && now !== undefined);
  return patched(
    first,
    differing.map((change) => patchAt(change, unknown(change.was ?? change.now!))),
  );
}
