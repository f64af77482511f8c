// Runs the examples of a docs page, in order, in one folder.
import { readdirSync, readFileSync } from 'node:fs';
import { folderWith, program, writeInto, type Invocation } from './command.js';

const DOCS = readdirSync('docs', { recursive: true, encoding: 'utf8' }).filter((page) => page.endsWith('.md'));
export const PAGES = ['README.md', ...DOCS.map((page) => `docs/${page}`)];

export interface Example {
  readonly command: string;
  readonly expected: string;
  readonly actual: string;
}

/** Whether a command needs more than Node and a shell. */
export function needsHost(command: string): boolean {
  return /(?:^|&& |\| )(?:kustomize|kubectl|kpt|helm|npx) |krm-replace (?:-k|--install-helm-plugin)\b/.test(command);
}

/** `until` ends the page at the first command that it takes. */
export function runExamples(
  page: string,
  { cwd = folderWith(), env }: Invocation = {},
  until?: (command: string) => boolean,
): Example[] {
  const examples: Example[] = [];
  for (const [, language, body] of readFileSync(page, 'utf8').matchAll(/^```(\w*)\n(.*?)^```$/gms)) {
    const file = /^(?:#|\/\/) ([\w./-]+)\n/.exec(body!)?.[1];
    if (file) writeInto(cwd, { [file]: body! });
    for (const session of language === 'console' ? body!.split(/^\$ /m).slice(1) : []) {
      const [command, ...lines] = session.split('\n') as [string, ...string[]];
      if (until?.(command)) return examples;
      const { stdout, exitCode } = program('bash', ['-o', 'pipefail', '-c', `exec 2>&1; ${command}`], { cwd, env });
      examples.push({
        command,
        expected: lines.join('\n').trimEnd(),
        actual: stdout.trimEnd() + (exitCode === 0 ? '' : `\nexit ${exitCode}`),
      });
    }
  }
  return examples;
}
