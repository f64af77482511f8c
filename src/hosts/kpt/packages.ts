// What kpt's packages mean for a run: whose config this is, and how deep a resource lies.
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isWithin } from '../../io/folder.js';
import { PACKAGE_PATH } from '../../resource/bookkeeping.js';
import type { Resource } from '../../resource/resource.js';
import { child, listOf, textOf, type Value } from '../../yaml/value.js';
import { resourcesOnDisk } from '../inputs.js';

/**
 * Absolute. Under `kpt fn render` a path is relative to its own package; otherwise to the working directory, or as if
 * it were.
 */
function locationOf({ origin, bookkeeping }: Resource): string | undefined {
  return origin.file === undefined ? undefined : resolve(textOf(bookkeeping[PACKAGE_PATH]), origin.file);
}

export function isKptfile({ id }: Resource): boolean {
  return id.kind === 'Kptfile' && id.group === 'kpt.dev';
}

export function functionsOf(kptfile: Resource | undefined): Value[] {
  return ['mutators', 'validators'].flatMap((key) => listOf(kptfile?.read(['pipeline', key])));
}

export class Packages {
  /** By the package's folder. */
  private readonly kptfiles = new Map<string, Resource>();
  private readonly configFiles = new Set<string>();
  private readonly levels = new Map<string, number>();
  /** The package whose config this is. */
  readonly running: string | undefined;
  /** `kpt fn render` is running all the pipelines. */
  readonly isRendering: boolean;

  /** A host says which package is running; otherwise it is the one that the config's folder lies in. */
  constructor(kptfiles: readonly Resource[], where: { readonly running: string } | { readonly configFolder: string }) {
    for (const kptfile of kptfiles) {
      const folder = dirname(locationOf(kptfile) ?? resolve('Kptfile'));
      this.kptfiles.set(folder, kptfile);
      for (const each of functionsOf(kptfile)) {
        if (child(each, 'configPath')) this.configFiles.add(join(folder, textOf(child(each, 'configPath'))));
      }
    }
    this.isRendering = 'running' in where && isAbsolute(where.running);
    this.running = 'running' in where ? resolve(where.running) : this.packagesAround(resolve(where.configFolder))[0];
  }

  isConfigFile(resource: Resource): boolean {
    return this.configFiles.size > 0 && this.configFiles.has(locationOf(resource) ?? '');
  }

  /** How many folders the resource's package lies below the running one. */
  levelOf(resource: Resource): number {
    const folder = this.packageOf(resource);
    if (folder === undefined) return 0;
    if (!this.levels.has(folder)) {
      // A config from outside runs as if it were the outermost package's.
      const root =
        this.running !== undefined && isWithin(this.running, folder)
          ? this.running
          : (this.packagesAround(folder).at(-1) ?? folder);
      this.levels.set(folder, relative(root, folder).split(sep).filter(Boolean).length);
    }
    return this.levels.get(folder)!;
  }

  /** A package above the running one is not among the input, so its Kptfile is read from disk. */
  kptfileIn(folder: string): Resource | undefined {
    return this.kptfiles.get(folder) ?? resourcesOnDisk(join(folder, 'Kptfile'))[0];
  }

  get folders(): readonly string[] {
    return [...this.kptfiles.keys()];
  }

  packageOf(resource: Resource): string | undefined {
    const location = this.kptfiles.size > 0 ? locationOf(resource) : undefined;
    return textOf(resource.bookkeeping[PACKAGE_PATH]) || (location && this.packagesAround(dirname(location))[0]);
  }

  /** Innermost first. */
  private packagesAround(folder: string): string[] {
    const around: string[] = [];
    for (let each = folder, last = ''; each !== last; last = each, each = dirname(each)) {
      if (this.kptfiles.has(each)) around.push(each);
    }
    return around;
  }
}
