/** New text for a range of the old. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Splices are in order. Where removals overlap, their union goes. */
export function splicedPieces(text: string, splices: readonly Splice[]): string[] {
  const pieces: string[] = [];
  let kept = 0;
  for (const splice of splices) {
    if (splice.start > kept) pieces.push(text.slice(kept, splice.start));
    pieces.push(splice.text);
    kept = Math.max(kept, splice.end);
  }
  pieces.push(text.slice(kept));
  return pieces;
}

export function applySplices(text: string, splices: readonly Splice[]): string {
  return splicedPieces(text, splices).join('');
}
