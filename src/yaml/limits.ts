/** Past these, input is refused. docs/reference/limits.md lists them for users. */
export const LIMITS = {
  inputBytes: 128 * 1024 * 1024,
  documents: 1_000_000,
  linesAndCommas: 12_000_000,
  nodes: 25_000_000,
  depth: 200,
  aliasCharacters: 16_000_000,
  valueCharacters: 32_000_000,
  writtenCharacters: 128_000_000,
  copies: 200_000,
  treeLabels: 1_000_000,
} as const;

export function count(limit: number): string {
  return limit.toLocaleString('en-US');
}
