// Files and folders as input.
import { existsSync, lstatSync, realpathSync, type Stats } from 'node:fs';
import { dirname, join, normalize, resolve } from 'node:path';
import { checkSize, decode, filesBelow, MANIFEST_FILE, onDisk, readBytes, readText, statOf } from '../io/disk.js';
import { readDocument, type InputText } from '../resource/document.js';
import type { Resource } from '../resource/resource.js';

export interface InputFile extends InputText {
  readonly file: string;
  /** The folder that it was found in, where new files go. */
  readonly root: string;
  /** Of the file behind any link. */
  readonly stats: Stats;
  readonly isLink: boolean;
}

/** By path for hard links, as replacing one leaves the others, and for inode numbers that would be rounded. */
function identity(file: string, { dev, ino, nlink }: Stats): string {
  return nlink > 1 || !Number.isSafeInteger(ino) ? realpathSync.native(file) : `${dev}:${ino}`;
}

/** Each file once, however many paths lead to it. `leftOut` are the config's own files. */
export function readPaths(paths: readonly string[], leftOut: readonly string[] = []): InputFile[] {
  const seen = new Set(leftOut.map((file) => identity(file, statOf(file))));
  let bytes = 0;
  return paths.map(normalize).flatMap((path) => {
    const isFolder = statOf(path).isDirectory();
    const root = isFolder ? path : dirname(path);
    const rootLength = join(root, '_').length - 1;
    return (isFolder ? filesBelow(path, MANIFEST_FILE) : [path]).flatMap((file) => {
      const own = onDisk('read', file, () => lstatSync(file));
      const stats = own.isSymbolicLink() ? statOf(file) : own;
      const key = identity(file, stats);
      if (seen.has(key)) return [];
      seen.add(key);
      checkSize((bytes += stats.size), 'the input');
      const text = decode(readBytes(file, stats), file);
      return [{ file, root, stats, isLink: stats !== own, within: file.slice(rootLength), text }];
    });
  });
}

/** None if there is no such file. */
export function resourcesOnDisk(file: string): readonly Resource[] {
  return existsSync(file) ? readDocument({ file, text: readText(file) }).resources : [];
}

/** The Kptfiles of the packages that hold the files. */
export function kptfilesAround(files: readonly string[]): Resource[] {
  const folders = new Set<string>();
  for (const start of new Set(files.map(dirname))) {
    for (let folder = resolve(start); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  }
  return [...folders].flatMap((folder) => resourcesOnDisk(join(folder, 'Kptfile')));
}
