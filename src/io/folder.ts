// The files below a folder.
import { existsSync, readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { onDisk } from './errors.js';

const MANIFEST_FILE = /\.(?:ya?ml|json)$/i;

/** Whether to leave out a file or folder, by its path below the folder that is being read. */
export type LeavesOut = (within: string, isFolder: boolean) => boolean;

export interface FoundFile {
  readonly path: string;
  readonly isLink: boolean;
}

/** Undefined for a link that leads nowhere, which counts as a file: if it is wanted, reading it says what is wrong. */
function behindLink(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isNeverRead(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

export function isChartTemplates(folder: string): boolean {
  return basename(folder) === 'templates' && existsSync(join(folder, '../Chart.yaml'));
}

/** In name order, and never what is hidden or in node_modules. A folder is entered once, however many links lead to it. */
export function filesBelow(root: string, leavesOut: LeavesOut): FoundFile[] {
  const found: FoundFile[] = [];
  const entered = new Set<string>();
  const walk = (folder: string, within: string): void => {
    const real = onDisk('read', folder, () => realpathSync.native(folder));
    if (entered.has(real)) return;
    entered.add(real);
    const prefix = join(folder, '_').slice(0, -1);
    const entries = onDisk('read', folder, () => readdirSync(folder, { withFileTypes: true }));
    for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const { name } = entry;
      if (isNeverRead(name)) continue;
      const [path, isLink] = [prefix + name, entry.isSymbolicLink()];
      const target = isLink ? behindLink(path) : entry;
      if (target?.isDirectory()) {
        if (!leavesOut(within + name, true)) walk(path, `${within}${name}/`);
      } else if (target?.isFile() !== false && !leavesOut(within + name, false)) found.push({ path, isLink });
    }
  };
  walk(root, '');
  return found;
}

/** The YAML and JSON files. A chart's templates are neither until Helm has rendered them. */
export function manifestsBelow(root: string, leavesOut?: LeavesOut): FoundFile[] {
  return filesBelow(
    root,
    (within, isFolder) =>
      (isFolder ? isChartTemplates(join(root, within)) : !MANIFEST_FILE.test(within)) ||
      (leavesOut?.(within, isFolder) ?? false),
  );
}

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** The path and the folders above it, outermost first. */
export function routeTo(path: string): string[] {
  return dirname(path) === path ? [path] : [...routeTo(dirname(path)), path];
}

/** The deepest folder that holds them all. */
export function commonFolder(folders: readonly string[]): string {
  const route = routeTo(resolve(folders[0]!));
  return route.findLast((above) => folders.every((folder) => isWithin(above, folder))) ?? route[0]!;
}

/** Absolute, and with links followed as far as the path exists. */
export function realPathOf(path: string): string {
  const existing = routeTo(resolve(path)).findLast(existsSync)!;
  return join(realpathSync.native(existing), relative(existing, path));
}
