export type Patch = readonly [
  find: RegExp,
  replacement: string | ((match: string, ...groups: string[]) => string),
  expectedMatches: number,
];

export function applyPatches(original: string, patches: readonly Patch[]): string {
  return patches.reduce((code, [find, replacement, expected]) => {
    const found = code.match(find)?.length ?? 0;
    if (found !== expected) throw new Error(`js-yaml has changed: ${find} matches ${found} times, not ${expected}`);
    return code.replace(find, replacement as string);
  }, original);
}

/** Gives one of the library's functions another body. */
export function withBody(name: string, body: string): Patch {
  return [new RegExp(`^(function ${name}\\(.*\\{\\n)[^]*?^\\}`, 'gm'), `$1${body}\n}`, 1];
}
