// --diff: a patch that `git apply` takes, unless secrets had to be hidden in it.
import { isAbsolute, relative, sep } from 'node:path';
import type { Secrets } from '../secrets/secrets.js';
import type { Splice } from '../yaml/splice.js';
import type { Tree } from '../yaml/tree.js';
import { lineHider } from './diff-secrets.js';
import { hunksOf } from './hunks.js';
import type { Colour, Paint } from './streams.js';

export interface TextChange {
  readonly action: 'change' | 'create' | 'delete';
  readonly file: string;
  readonly document: { readonly source: { readonly text: string }; readonly tree?: Tree };
  readonly splices: readonly Splice[];
}

const SIGNS: Record<string, Colour> = { '-': 'red', '+': 'green' };

/** git takes neither `./` nor an absolute path, and reads a name with a tab or a quote only as a C string. */
function headingName(side: string, file: string): string {
  const below = relative('.', file).replaceAll(sep, '/');
  const name = isAbsolute(file) && (below.startsWith('../') || isAbsolute(below)) ? file : `${side}/${below}`;
  if (/["\\\t\r\n]/.test(name)) return JSON.stringify(name);
  return name.includes(' ') ? `${name}\t` : name;
}

export function unifiedDiff({ action, file, document, splices }: TextChange, secrets: Secrets, paint: Paint): string {
  const { text } = document.source;
  const hunks = hunksOf(text, splices);
  const safeText = lineHider({ text, tree: document.tree }, splices, hunks, secrets);
  const printed = [
    paint('bold', `--- ${action === 'create' ? '/dev/null' : headingName('a', file)}`),
    paint('bold', `+++ ${action === 'delete' ? '/dev/null' : headingName('b', file)}`),
  ];
  for (const { heading, lines } of hunks) {
    printed.push(paint('cyan', heading));
    for (const line of lines) {
      const shown = safeText(line);
      printed.push(paint(SIGNS[line.sign], line.sign + (shown.endsWith('\n') ? shown.slice(0, -1) : shown)));
      if (!line.text.endsWith('\n')) printed.push('\\ No newline at end of file');
    }
  }
  return `${printed.join('\n')}\n`;
}
