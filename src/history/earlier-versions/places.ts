// Finds the place of a stored write.
import type { Draft } from '../../resource/draft.js';
import { OpenString, stepInto, type DraftValue } from '../../resource/paths/open-string.js';
import type { Opening, Route } from '../../resource/paths/place.js';
import { isCollection, isList, isScalar, listOf, mappingOf, textOf, type Key } from '../../yaml/value.js';
import { isAny, type AddressStep, type StoredWrite } from './annotation.js';
import { digestOfText, digestOfValue, labelBefore, shapeOf } from './digests.js';

export interface WrittenPlace {
  readonly route: Route;
  /** Where a piece of text starts. */
  readonly offset?: number;
}

/** With how many characters of the stored `left` and `right` stand around it. */
interface Piece extends WrittenPlace {
  readonly left: number;
  readonly right: number;
}

function stepsFrom(holder: DraftValue | undefined, wanted: AddressStep): (Key | Opening)[] {
  if (typeof wanted === 'string') return [wanted];
  if (wanted.open) {
    const open = OpenString.opened(holder, { open: wanted.open });
    return open?.parts.map((_, index) => open.stepTo(index)) ?? [];
  }
  if (holder instanceof OpenString || !isCollection(holder)) return [];
  if (!isList(holder)) return wanted.name === undefined ? Object.keys(holder) : [];
  const hasName = (index: number): boolean => textOf(mappingOf(holder[index]).name) === wanted.name;
  return [...holder.keys()].filter((index) => wanted.name === undefined || hasName(index));
}

/** The fields that exist at the address, in the order of the text. */
export function routesAt(draft: Draft, address: readonly AddressStep[]): Route[] {
  let routes: Route[] = [[]];
  for (const wanted of address) {
    routes = routes.flatMap((route) => {
      const holder = draft.peek(route);
      const steps = stepsFrom(holder, wanted).filter((step) => stepInto(holder, step) !== undefined);
      return steps.map((step) => [...route, step]);
    });
  }
  return routes;
}

/** The pieces of text that have the written digest or label, and the stored character on each side. */
function piecesOf(draft: Draft, write: StoredWrite): Piece[] {
  const { length = 0, digest, left = '', right = '', label } = write;
  return routesAt(draft, write.at).flatMap((route) => {
    const value = draft.get(route);
    if (!isScalar(value)) return [];
    const text = textOf(value);
    // Each end of the text counts as a line break, so `framed[offset]` is the character before the piece.
    const framed = `\n${write.shape ? shapeOf(text) : text}\n`;
    const pieces: Piece[] = [];
    for (let offset = 0; offset + length <= text.length; offset++) {
      const end = offset + length + 1;
      if (framed[offset] !== left.at(-1) || framed[end] !== right[0]) continue;
      if (digest !== undefined && digest !== digestOfText(text.slice(offset, offset + length))) continue;
      if (label !== undefined && label !== labelBefore(text, offset)) continue;
      let [before, after] = [1, 1];
      while (before < left.length && framed[offset - before] === left.at(-1 - before)) before++;
      while (after < right.length && framed[end + after] === right[after]) after++;
      pieces.push({ route, offset, left: before, right: after });
    }
    return pieces;
  });
}

/** For a removal, these are the maps or lists that it could be from. */
function fieldsOf(draft: Draft, { op, at, digest, shape, length = 1, index }: StoredWrite): Route[] {
  if (op === 'set') return routesAt(draft, at).filter((route) => digestOfValue(draft.get(route)!, shape) === digest);
  if (op === 'key') return routesAt(draft, at).filter((route) => digestOfValue(String(route.at(-1)), shape) === digest);
  const holders = routesAt(draft, at.slice(0, -1));
  if (op === 'remove') return holders.filter((route) => isList(draft.get(route)) === (index !== undefined));
  return holders.flatMap((route) => {
    const list = listOf(draft.get(route));
    const starts = [...list.keys()].filter(
      (start) => digestOfValue(list.slice(start, start + length), shape) === digest,
    );
    return starts.map((start) => [...route, start]);
  });
}

/** The digests of the other fields of the list items that the route passes through. */
function fieldsBeside(draft: Draft, route: Route): string[] {
  return route.slice(0, -1).flatMap((step, depth) => {
    const item = typeof step === 'number' ? mappingOf(draft.get(route.slice(0, depth + 1))) : {};
    const others = Object.entries(item).filter(([key, value]) => key !== route[depth + 1] && isScalar(value));
    return others.map(([key, value]) => digestOfText(`${key}=${textOf(value)}`));
  });
}

/** Of several places that fit equally, the stored digests or the stored count say which is meant. */
function chosen(draft: Draft, write: StoredWrite, places: readonly WrittenPlace[]): WrittenPlace | undefined {
  const { beside, unlike, nth = 0, of = 1 } = write;
  const marked = places.filter(({ route }) =>
    beside === undefined
      ? !unlike?.split(' ').includes(digestOfText(textOf(draft.get(route))))
      : fieldsBeside(draft, route).includes(beside),
  );
  if (marked.length === 1 && places.length >= of) return marked[0];
  const counted = places.length === of ? places[nth] : undefined;
  return counted && (marked.length === 0 || marked.includes(counted)) ? counted : undefined;
}

/**
 * The text around a piece may have been edited since. Its line must still begin as it did, or end as it did with some
 * word, unless the address has no other line. A piece with no digest is known only by its sides, so it needs both,
 * though more may follow them.
 */
function isOnItsLine(draft: Draft, piece: Piece, write: StoredWrite): boolean {
  const { at, left = '', right = '', digest, rival = -1 } = write;
  const [start, end] = [/\n?[^\n]*$/.exec(left)![0], /^[^\n]*\n?/.exec(right)![0]];
  const beginsAlike = piece.left >= start.length;
  const goesOnAlike = /\w/.test(end) && piece.right >= end.trimEnd().length;
  const isOnlyLine = !at.some(isAny) && !textOf(draft.get(piece.route)).includes('\n');
  const fits =
    digest === undefined
      ? beginsAlike && (goesOnAlike || piece.right >= end.length)
      : beginsAlike || goesOnAlike || isOnlyLine;
  return fits && piece.left + piece.right > rival;
}

/** Undefined unless exactly one place is the one that was written. */
export function placeOf(draft: Draft, write: StoredWrite): WrittenPlace | undefined {
  if (write.op !== 'text') {
    const places = fieldsOf(draft, write).map((route) => ({ route }));
    return chosen(draft, write, places);
  }
  const pieces = piecesOf(draft, write);
  const exact = pieces.filter(({ left, right }) => left === write.left!.length && right === write.right!.length);
  if (exact.length > 0 || write.of !== undefined) return chosen(draft, write, exact);
  const [only, second] = pieces.filter((piece) => isOnItsLine(draft, piece, write));
  return second ? undefined : only;
}
