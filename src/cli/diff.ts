// --diff: a patch that `git apply` takes, unless secrets had to be hidden in it.
import { isAbsolute, relative, sep } from 'node:path';
import type { Secrets } from '../secrets/secrets.js';
import type { Splice } from '../yaml/splice.js';
import { lineHider } from './diff-secrets.js';
import { hunksOf } from './hunks.js';
import type { Colour, Paint } from './streams.js';

export interface TextChange {
  readonly action: 'change' | 'create' | 'delete';
  readonly file: string;
  readonly document: { readonly source: { readonly text: string } };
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
  const safeText = lineHider(text, splices, hunks, secrets);
  return [
    paint('bold', `--- ${action === 'create' ? '/dev/null' : headingName('a', file)}`),
    paint('bold', `+++ ${action === 'delete' ? '/dev/null' : headingName('b', file)}`),
    ...hunks.flatMap(({ heading, lines }) => [
      paint('cyan', heading),
      ...lines.flatMap((line) => [
        paint(SIGNS[line.sign], line.sign + safeText(line).replace(/\n$/, '')),
        ...(line.text.endsWith('\n') ? [] : ['\\ No newline at end of file']),
      ]),
    ]),
    '',
  ].join('\n');
}
