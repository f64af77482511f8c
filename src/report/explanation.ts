// What --explain prints.
import { render } from './marks.js';
import type { Secrets } from '../secrets/secrets.js';

export interface Remark {
  readonly depth: number;
  readonly tone: 'heading' | 'plain' | 'change' | 'skip';
  readonly text: string;
}

/** `app.yaml:12` says where something stands, not what it is. */
const FILE_AND_LINE = /(?<![^\s(])[^\s(]+\.(?:ya?ml|json):\d+/g;

/** Each remark that contains the text, with those that lead to it and those below it. */
function about(remarks: readonly Remark[], wanted: string): Remark[] {
  const kept = new Set<Remark>();
  const open: { remark: Remark; matches: boolean }[] = [];
  for (const remark of remarks) {
    while (open.length > 0 && open.at(-1)!.remark.depth >= remark.depth) open.pop();
    const matches =
      open.at(-1)?.matches || (remark.tone !== 'heading' && remark.text.replace(FILE_AND_LINE, '').includes(wanted));
    open.push({ remark, matches });
    if (matches) for (const each of open) kept.add(each.remark);
  }
  return [...kept];
}

/** Secrets are hidden first, so that `wanted` cannot be used to guess one. */
export function explanationOf(remarks: readonly Remark[], secrets: Secrets, wanted: string): Remark[] {
  const rendered = remarks.map((remark) => ({
    ...remark,
    text: render(remark.text, { secrets, whole: wanted !== '' }).replaceAll('\0', '\\0'),
  }));
  return wanted === '' ? rendered : about(rendered, wanted);
}
