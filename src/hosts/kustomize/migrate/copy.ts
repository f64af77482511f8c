// A copy of the kustomizations' folders, to build a change before any file of the user's has it.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { isAbsolute, join, parse } from 'node:path';
import { errorCode, onDisk } from '../../../io/errors.js';
import { isWithin } from '../../../io/folder.js';

const NEVER_BUILT = new Set(['.git', 'node_modules']);

/** Where a path lies in the copy. */
export function pathInCopy(copy: string, path: string): string {
  return join(copy, path.slice(parse(path).root.length));
}

/**
 * kustomize reads no link that leaves a kustomization's folder, so `folders` are copied. What lies around them is
 * linked, so that a path to a chart or a plugin still leads there. `leftOut` is the folder that holds the copy.
 */
export function copyFolders(folders: readonly string[], copy: string, leftOut: string): void {
  const leadsOn = (path: string): boolean => folders.some((folder) => isWithin(path, folder));
  const fill = (folder: string, isInside: boolean): void => {
    mkdirSync(pathInCopy(copy, folder), { recursive: true });
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      const target = pathInCopy(copy, path);
      if (path === leftOut) continue;
      if (entry.isSymbolicLink()) {
        const link = readlinkSync(path);
        symlinkSync(isAbsolute(link) ? pathInCopy(copy, link) : link, target);
      } else if (entry.isDirectory() && (leadsOn(path) || (isInside && !NEVER_BUILT.has(entry.name)))) {
        unlessForbidden(() => fill(path, isInside || folders.includes(path)));
      } else if (isInside && entry.isFile()) unlessForbidden(() => copyFileSync(path, target));
      else symlinkSync(path, target);
    }
  };
  const { root } = parse(folders[0]!);
  onDisk('copy', folders[0]!, () => fill(root, folders.includes(root)));
  // A folder above may be one that can be passed through but not listed.
  for (const folder of folders) {
    if (!existsSync(pathInCopy(copy, folder))) onDisk('copy', folder, () => fill(folder, true));
  }
}

/** kustomize could not have read it either. */
function unlessForbidden(operation: () => void): void {
  try {
    operation();
  } catch (error) {
    if (errorCode(error) !== 'EACCES') throw error;
  }
}
