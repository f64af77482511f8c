// Git repositories of kustomizations, and a kustomize that tells what it was asked to build.
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  folderWith,
  krmReplace,
  program,
  succeeded,
  writeInto,
  type Files,
  type Invocation,
  type ProgramResult,
} from './command.js';

/** From each link's path to its text. */
export type Links = Readonly<Record<string, string>>;

export function git(cwd: string, ...args: string[]): string {
  return succeeded(program('git', ['-c', 'protocol.file.allow=always', ...args], { cwd })).stdout;
}

export function commitAll(cwd: string): string {
  git(cwd, 'add', '--all');
  git(cwd, 'commit', '--quiet', '--allow-empty', '--message=Change');
  return cwd;
}

export function linkInto(folder: string, links: Links): string {
  for (const [name, text] of Object.entries(links)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    symlinkSync(text, join(folder, name));
  }
  return folder;
}

export function repositoryWith(files: Files, links: Links = {}, cwd = folderWith()): string {
  linkInto(writeInto(cwd, files), links);
  git(cwd, 'init', '--quiet', '--initial-branch=main');
  return commitAll(cwd);
}

export function configMap(name: string, data: object = { value: 'v1' }): object {
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data };
}

export function script(body: string, name = 'program'): string {
  const file = join(folderWith({ [name]: `#!/bin/sh\n${body}\n` }), name);
  chmodSync(file, 0o755);
  return file;
}

/** `runs` is how often kustomize was started. */
export function countingRuns(args: readonly string[], invocation: Invocation): ProgramResult & { runs: number } {
  const log = join(folderWith({ log: '' }), 'log');
  const outcome = krmReplace(['--kustomize', script(`printf x >> '${log}'; exec kustomize "$@"`), ...args], invocation);
  return { ...outcome, runs: readFileSync(log).length };
}
