// Manifests repeat the same few keys and short values. One string for each saves memory, and the hashing of keys.
const SLOTS = 1024;
/** From this length, V8's slices point into the whole text, which the table must not keep alive. */
const SHORTEST_VIEW = 13;
const recent: string[] = Array.from({ length: SLOTS }, () => '');

/** For the name of a property, which V8 copies out of the text. */
export function keySlice(text: string, start: number, end: number): string {
  const slot = ((end - start) * 613 + text.charCodeAt(start) * 31 + text.charCodeAt(end - 1)) & (SLOTS - 1);
  const known = recent[slot]!;
  return known.length === end - start && text.startsWith(known, start)
    ? known
    : (recent[slot] = text.slice(start, end));
}

export function valueSlice(text: string, start: number, end: number): string {
  return end - start < SHORTEST_VIEW ? keySlice(text, start, end) : text.slice(start, end);
}
