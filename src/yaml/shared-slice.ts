const SLOTS = 1024;
const recent: string[] = Array.from({ length: SLOTS }, () => '');

/** As `slice`, but the same few keys come again and again, and one that has been a property's name is quick to be one again. */
export function sharedSlice(text: string, start: number, end: number): string {
  const slot = ((end - start) * 613 + text.charCodeAt(start) * 31 + text.charCodeAt(end - 1)) & (SLOTS - 1);
  const known = recent[slot]!;
  return known.length === end - start && text.startsWith(known, start)
    ? known
    : (recent[slot] = text.slice(start, end));
}
