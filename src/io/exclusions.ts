// What the user leaves out of the input, with --exclude and with .krmignore files.
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Ignore } from 'ignore';
import { fail } from '../report/report.js';
import { compileGlob, SyntaxMistake } from '../resource/text/regex.js';
import { isWithin, type LeavesOut } from './folder.js';
import { readText } from './read.js';

interface IgnoreFile {
  readonly folder: string;
  readonly rules: Ignore;
}

/** A glob may name the path as it was given, in full, from the working directory, below the folder given, or by its last part. */
export function excludedBy(globs: readonly string[]): (path: string, within: string) => boolean {
  if (globs.length === 0) return () => false;
  const tests = globs.map((glob) => {
    try {
      return compileGlob(glob.replace(/(?<=.)\/$/, ''));
    } catch (error) {
      throw error instanceof SyntaxMistake ? fail(`--exclude: ${error.message}`) : error;
    }
  });
  return (path, within) =>
    [path, resolve(path), relative('.', path), within, basename(path)].some((spelling) =>
      tests.some((test) => test(spelling)),
    );
}

function ignoreFileIn(folder: string): IgnoreFile[] {
  const file = join(folder, '.krmignore');
  if (!existsSync(file)) return [];
  const ignore = require('ignore') as typeof import('ignore');
  return [{ folder, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(readText(file)) }];
}

/** As in git, the nearest file that speaks of the path decides. */
function isIgnored(nearestFirst: readonly IgnoreFile[], path: string, isFolder: boolean): boolean {
  for (const { folder, rules } of nearestFirst) {
    const { ignored, unignored } = rules.test(relative(folder, path).replaceAll(sep, '/') + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Up to the working directory. One that ignores the folder itself is overruled: the user asked for that folder. */
function ignoreFilesAbove(root: string): IgnoreFile[] {
  const above: IgnoreFile[] = [];
  for (let folder = root; folder !== resolve('.') && isWithin('.', folder); folder = dirname(folder)) {
    above.push(...ignoreFileIn(dirname(folder)));
  }
  return above.filter((file) => !isIgnored([file], root, true));
}

export function ignoredBelow(folder: string): LeavesOut {
  const root = resolve(folder);
  const byFolder = new Map([['.', [...ignoreFileIn(root), ...ignoreFilesAbove(root)]]]);
  const filesFor = (within: string): IgnoreFile[] => {
    if (!byFolder.has(within)) {
      byFolder.set(within, [...ignoreFileIn(join(root, within)), ...filesFor(dirname(within))]);
    }
    return byFolder.get(within)!;
  };
  return (within, isFolder) => {
    const files = filesFor(dirname(within));
    return files.length > 0 && isIgnored(files, join(root, within), isFolder);
  };
}

/** What both leave out of a folder. `name` is what the user calls it. */
export function leftOutBelow(folder: string, globs: readonly string[], name = folder): LeavesOut {
  const [excludes, ignores] = [excludedBy(globs), ignoredBelow(folder)];
  return (within, isFolder) => excludes(join(name, within), within) || ignores(within, isFolder);
}
