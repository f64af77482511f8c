/** Tables are bundled as text, and evaluated only when first required. */
export type Table = string;

/** The cells that follow `key` in the first row that starts with it. Searching the text is quicker than parsing it. */
export function findRow(text: Table, key: string): string[] | undefined {
  const start = text.indexOf(`\n${key}\t`);
  return start < 0 ? undefined : text.slice(start + key.length + 2, text.indexOf('\n', start + 1)).split('\t');
}

export function rowsOf(table: Table): string[][] {
  return table
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.split('\t'));
}
