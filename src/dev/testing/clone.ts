// For tests that install the project as its users do.
import { cpSync, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { folderWith, program, succeeded, type Invocation, type ProgramResult } from './command.js';

const inherited = Object.keys(process.env).filter((name) =>
  /^npm_(?:config_(?:local_prefix|prefix|global_prefix)|package|lifecycle)/.test(name),
);

/** npm needs the user's own settings and certificates, and none of those of the npm that runs this test. */
export const NPM_ENV = {
  ...Object.fromEntries(inherited.map((name) => [name, undefined])),
  HOME: homedir(),
  NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
};

/** npm puts this project's tools on PATH, where a user's install would not find them. */
export function withoutOwnTools(path: string): string {
  return path
    .split(delimiter)
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(delimiter);
}

export function shell(cwd: string, command: string, env?: Invocation['env']): ProgramResult {
  return succeeded(
    program('bash', ['-ec', command], { cwd, env: { ...NPM_ENV, PATH: withoutOwnTools(process.env.PATH!), ...env } }),
  );
}

export function committed(folder: string): string {
  shell(folder, 'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test');
  return folder;
}

/** A new repository that holds the working tree's files. */
export function freshClone(): string {
  const clone = folderWith();
  const files = shell(process.cwd(), 'git ls-files --cached --others --exclude-standard').stdout.trim().split('\n');
  for (const file of files.filter(existsSync)) cpSync(file, join(clone, file));
  return committed(clone);
}
