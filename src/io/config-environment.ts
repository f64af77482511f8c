import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { KrmReplaceError } from '../report/report.js';
import { compileGlob, SyntaxMistake } from '../resource/text/regex.js';
import { filesBelow, isWithin, manifestsBelow } from './folder.js';
import { readBytes, statOf } from './read.js';

/** What a config can reach outside itself. Both throw a SyntaxMistake for a path that is out of bounds. */
export interface ConfigEnvironment {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Undefined if there is no such file. */
  readFile(path: string): Uint8Array | undefined;
  /** The files that a path, folder or glob names, as paths for messages and for reading. */
  findFiles(pattern: string): string[];
  /** Is told, as the config is loaded, of each file that a run may go on to read. */
  willRead?(path: string): void;
}

/** Paths are relative to `folder`, and must lie inside it or the working directory, also once links are followed. */
export function configEnvironment(folder: string, env: ConfigEnvironment['env']): ConfigEnvironment {
  const bounded = (path: string): string => {
    const exists = existsSync(path);
    const real = (each: string): string => (exists && existsSync(each) ? realpathSync.native(each) : resolve(each));
    if (![folder, '.'].some((root) => isWithin(real(root), real(path)))) {
      throw new SyntaxMistake(`${path} lies outside both the config's folder and the working directory`);
    }
    return path;
  };
  const locate = (path: string): string => bounded(isAbsolute(path) ? path : join(folder, path));
  const asMistake = <T>(operation: () => T): T => {
    try {
      return operation();
    } catch (error) {
      throw error instanceof KrmReplaceError ? new SyntaxMistake(error.message) : error;
    }
  };
  const findFiles = (pattern: string): string[] => {
    const literal = locate(pattern);
    if (existsSync(literal)) {
      return statOf(literal).isDirectory() ? manifestsBelow(literal).map(({ path }) => bounded(path)) : [literal];
    }
    const segments = pattern.split('/');
    const magic = segments.findIndex((segment) => /[*?[{(]/.test(segment));
    const base = magic < 0 ? undefined : locate(segments.slice(0, magic).join('/') || '.');
    if (base === undefined || !existsSync(base)) return [];
    const matches = compileGlob(segments.slice(magic).join('/'));
    return filesBelow(base, (within, isFolder) => !isFolder && !matches(within)).map(({ path }) => bounded(path));
  };
  return {
    env,
    readFile(path) {
      const file = locate(path);
      return existsSync(file) ? asMistake(() => readBytes(file)) : undefined;
    },
    findFiles: (pattern) => asMistake(() => findFiles(pattern)),
  };
}
