// What a build reads from disk. Paths are absolute, and need not exist: a file that appears is a change too.
import { realpathSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { configEnvironment, type ConfigEnvironment } from '../../../io/config-environment.js';
import { errorCode } from '../../../io/errors.js';
import { isWithin } from '../../../io/folder.js';
import { readText } from '../../../io/read.js';
import { KrmReplaceError } from '../../../report/report.js';
import { compileGlob, SyntaxMistake } from '../../../resource/text/regex.js';

export type Input =
  /** A file with its bytes, or a folder without what it holds. */
  | { readonly type: 'entry'; readonly path: string }
  /** A folder with all that it holds, such as a chart. */
  | { readonly type: 'tree'; readonly path: string }
  /** Which files a config's pattern finds from the folder `path`. */
  | { readonly type: 'glob'; readonly path: string; readonly pattern: string; readonly matches: readonly string[] };

export interface Target {
  /** Once links are followed. */
  readonly path: string;
  readonly isFolder: boolean;
}

/** Undefined if the path leads to neither a file nor a folder. */
export function targetOf(path: string): Target | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() && !stats?.isDirectory()) return undefined;
    return { path: realpathSync.native(path), isFolder: stats.isDirectory() };
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}

/** What is wrong with the user's files is for the build to report. */
export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof KrmReplaceError || error instanceof SyntaxMistake) return undefined;
    throw error;
  }
}

/** Empty if there is no such file, or it holds no text. */
export function textOfFile(path: string): string {
  return (targetOf(path) && unlessBroken(() => readText(path))) ?? '';
}

export function matchesOf(folder: string, pattern: string): string[] {
  return unlessBroken(() => configEnvironment(folder, {}).findFiles(pattern)) ?? [];
}

/** Loads a config whose paths start from `folder`, only to see which files it names. */
export function inputsOfConfig(folder: string, load: (environment: ConfigEnvironment) => unknown): Input[] {
  const inputs: Input[] = [];
  const addFile = (file: string): undefined => void inputs.push({ type: 'entry', path: resolve(folder, file) });
  const findFiles = (pattern: string): string[] => {
    const matches = matchesOf(folder, pattern);
    inputs.push({ type: 'glob', path: folder, pattern, matches });
    matches.forEach(addFile);
    return matches;
  };
  unlessBroken(() => load({ env: {}, willRead: addFile, readFile: addFile, findFiles }));
  return inputs;
}

/** Whether the input would take in this file, if it were there. */
export function wouldRead(input: Input, file: string): boolean {
  if (input.type !== 'glob') return input.type === 'tree' ? isWithin(input.path, file) : input.path === file;
  const matches = unlessBroken(() => compileGlob(input.pattern));
  return (
    isWithin(resolve(input.path, input.pattern), file) ||
    [relative(input.path, file), file].some((each) => matches?.(each))
  );
}
