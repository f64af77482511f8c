// Finds again what a record says was written.
import type { Draft } from '../../resource/draft.js';
import type { WriteRecord } from '../../history/write-record.js';
import type { Route } from '../../resource/paths/place.js';
import { isList, isScalar, listOf, textOf } from '../../yaml/value.js';
import { routesAt } from './address.js';
import { digestOfValue, labelBefore, offsetsOf, shapeOf } from './fingerprint.js';
import { distinguished } from './twins.js';

export interface Position {
  readonly route: Route;
  /** For a text: where in it. */
  readonly offset: number;
  /** For a text: how many characters of the record's `left` and `right` stand around it. */
  readonly left: number;
  readonly right: number;
}

/** A text as `left` and `right` are cut from it: one character longer at each end. */
export function framed(text: string, byShape: boolean | undefined): string {
  return `\n${byShape ? shapeOf(text) : text}\n`;
}

function textPositions(
  draft: Draft,
  { at, length = 0, digest, left = '', right = '', shape, label }: WriteRecord,
): Position[] {
  return routesAt(draft, at).flatMap((route) => {
    const value = draft.get(route);
    if (!isScalar(value)) return [];
    const text = textOf(value);
    const frame = framed(text, shape);
    const offsets =
      digest === undefined
        ? Array.from({ length: text.length - length + 1 }, (_, index) => index)
        : offsetsOf(text, length, digest);
    return offsets.flatMap((offset) => {
      const position = { route, offset, left: 0, right: 0 };
      while (position.left < left.length && frame[offset - position.left] === left.at(-1 - position.left)) {
        position.left++;
      }
      while (position.right < right.length && frame[offset + length + 1 + position.right] === right[position.right]) {
        position.right++;
      }
      const mayBeIt = digest !== undefined || position.left + position.right > 0;
      return mayBeIt && (label === undefined || label === labelBefore(text, offset)) ? position : [];
    });
  });
}

/** The places that hold what the record says was written, whatever stands around them. */
export function positionsOf(draft: Draft, record: WriteRecord): Position[] {
  const { op, at, digest, shape, length = 1 } = record;
  if (op === 'text') return textPositions(draft, record);
  const holders = (): Route[] => routesAt(draft, at.slice(0, -1));
  let routes: Route[];
  if (op === 'remove') routes = holders().filter((route) => isList(draft.get(route)) === (record.index !== undefined));
  else if (op === 'insert') {
    routes = holders().flatMap((route) => {
      const list = listOf(draft.get(route));
      return [...list.keys()]
        .filter((index) => digestOfValue(list.slice(index, index + length), shape) === digest)
        .map((index) => [...route, index]);
    });
  } else {
    routes = routesAt(draft, at).filter(
      (route) => digestOfValue(op === 'key' ? String(route.at(-1)) : draft.get(route)!, shape) === digest,
    );
  }
  return routes.map((route) => ({ route, offset: 0, left: 0, right: 0 }));
}

export function scoreOf({ left, right }: Position): number {
  return left + right;
}

export function isExact(position: Position, { left = '', right = '' }: WriteRecord): boolean {
  return scoreOf(position) === left.length + right.length;
}

/**
 * `edited` if what was written is not there as it was written, and `ambiguous` if it has been copied since. With
 * `trusting`, no user has been at the text, so one side of an empty piece is enough.
 */
export function locate(draft: Draft, record: WriteRecord, trusting = false): Position | 'edited' | 'ambiguous' {
  const { nth = 0, of = 1, rival = -1 } = record;
  const positions = positionsOf(draft, record);
  const exact = positions.filter((position) => isExact(position, record));
  if (exact.length >= of) {
    const left = distinguished(draft, record, exact);
    if (left.length === 1) return left[0]!;
    return exact.length === of && left.includes(exact[nth]!) ? exact[nth]! : 'ambiguous';
  }
  if (record.op !== 'text' || of > 1) return 'edited';
  const possible = positions.filter((position) =>
    trusting && record.length === 0
      ? position.left === record.left!.length || position.right === record.right!.length
      : scoreOf(position) > rival && isIntact(draft, record, position),
  );
  const best = possible.reduce((most, position) => Math.max(most, scoreOf(position)), -1);
  const [first, second] = possible.filter((position) => scoreOf(position) === best);
  return first && !second ? first : 'edited';
}

const WORD = /[\w.-]/;

/** The text around it has been edited. Whether the edit stopped short of it. */
function isIntact(
  draft: Draft,
  { at, length = 0, digest, left = '', right = '', shape }: WriteRecord,
  position: Position,
): boolean {
  const text = textOf(draft.get(position.route));
  const { offset } = position;
  const sides = [
    { anchor: left, matched: left.slice(left.length - position.left), neighbour: text[offset - 1] ?? '' },
    { anchor: right, matched: right.slice(0, position.right), neighbour: text[offset + length] ?? '' },
  ];
  return sides.every(({ anchor, matched, neighbour }) => {
    if (matched === anchor) return true;
    const isEnd = anchor.length === 1;
    // With no digest to know it by, only its two sides say where it ends.
    if (matched === '' && (digest === undefined ? !(isEnd && /\s/.test(neighbour)) : WORD.test(neighbour))) {
      return false;
    }
    // Lines of one shape are told apart by their labels.
    if (isEnd || (shape && matched.includes('\n'))) return true;
    // If its old side stands elsewhere, then that is where it was, and this is other text. Whole lines may move.
    const texts = matched.includes('\n')
      ? [framed(text, shape).slice(Math.max(offset + 2 - anchor.length, 0), offset + length + anchor.length)]
      : routesAt(draft, at).map((route) => framed(textOf(draft.get(route)), shape));
    return !texts.some((each) => each.includes(anchor));
  });
}
