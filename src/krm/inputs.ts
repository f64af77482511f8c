// Files and folders as input.
import { existsSync, type Stats } from 'node:fs';
import { dirname, join, normalize, relative, resolve } from 'node:path';
import { checkSize, decode, filesBelow, MANIFEST_FILE, readBytes, readText, statOf } from '../config/disk.js';
import { readDocument, type Source } from '../resource/document.js';
import type { Resource } from '../resource/resource.js';

export interface FileSource extends Source {
  readonly file: string;
  /** The folder that it was found in, where new files go. */
  readonly root: string;
  readonly stats: Stats;
}

function identity({ dev, ino }: Stats): string {
  return `${dev}:${ino}`;
}

/** Each file once, however many paths lead to it. `leftOut` are the config's own files. */
export function readPaths(paths: readonly string[], leftOut: readonly string[] = []): FileSource[] {
  const seen = new Set(leftOut.map((file) => identity(statOf(file))));
  const found = paths.map(normalize).flatMap((path) => {
    const isFolder = statOf(path).isDirectory();
    const root = isFolder ? path : dirname(path);
    return (isFolder ? filesBelow(path, MANIFEST_FILE) : [path]).flatMap((file) => {
      const stats = statOf(file);
      if (seen.has(identity(stats))) return [];
      seen.add(identity(stats));
      return [{ file, root, stats }];
    });
  });
  checkSize(
    found.reduce((bytes, { stats }) => bytes + stats.size, 0),
    'the input',
  );
  return found.map(({ file, root, stats }) => ({
    file,
    root,
    stats,
    text: decode(readBytes(file, stats), file),
    get within(): string {
      return relative(root, file);
    },
  }));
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
