// What kpt's packages mean for a run: whose config this is, which configs run with it, and how deep a resource lies.
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { loadConfig } from '../../config/load.js';
import { configEnvironment } from '../../io/config-environment.js';
import { isWithin } from '../../io/folder.js';
import type { Plan } from '../../pipeline/plan.js';
import { PACKAGE_PATH } from '../../resource/bookkeeping.js';
import { fileAuthor, signature } from '../../resource/rename.js';
import { KrmReplaceError } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import { child, listOf, mappingOf, textOf, type Value } from '../../yaml/value.js';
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

function functionsOf(kptfile: Resource | undefined): Value[] {
  return ['mutators', 'validators'].flatMap((key) => listOf(kptfile?.read(['pipeline', key])));
}

export class Packages {
  /** The functions of each package's pipeline, by the package's folder. */
  private readonly functions = new Map<string, readonly Value[]>();
  private readonly configNames = new Map<string, string[][]>();
  private readonly configs = new Map<string, Resource | undefined>();
  private readonly configFiles = new Set<string>();
  private readonly levels = new Map<string, number>();
  /** The package whose config this is. */
  private readonly running: string | undefined;

  /** A host says which package is running; otherwise it is the one that the config's folder lies in. */
  constructor(kptfiles: readonly Resource[], where: { readonly running: string } | { readonly configFolder: string }) {
    for (const kptfile of kptfiles) {
      const folder = dirname(locationOf(kptfile) ?? resolve('Kptfile'));
      this.functions.set(folder, functionsOf(kptfile));
      for (const each of functionsOf(kptfile)) {
        if (child(each, 'configPath')) this.configFiles.add(join(folder, textOf(child(each, 'configPath'))));
      }
    }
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

  /** For each function of the running package, the names that its config goes by. */
  pipeline(): string[][] {
    return this.running !== undefined && this.functions.has(this.running) ? this.configsOf(this.running) : [];
  }

  planAt(position: number): Plan | undefined {
    const folder = this.running!;
    const path = textOf(child(this.functions.get(folder)![position], 'configPath'));
    const config = path === '' ? undefined : this.configIn(join(folder, path));
    try {
      return config && loadConfig(config.object, configEnvironment(folder, process.env), { file: path, path });
    } catch (error) {
      // It is another function's config.
      if (error instanceof KrmReplaceError) return undefined;
      throw error;
    }
  }

  runsConfig(resource: Resource, up: number, name: string): boolean {
    const folder = this.packageOf(resource);
    return (
      folder !== undefined && this.configsOf(resolve(folder, '../'.repeat(up))).some((names) => names.includes(name))
    );
  }

  /** A package above the running one is not among the input, so its Kptfile is read from disk. */
  private configsOf(folder: string): string[][] {
    if (!this.configNames.has(folder)) {
      const functions = this.functions.get(folder) ?? functionsOf(resourcesOnDisk(join(folder, 'Kptfile'))[0]);
      const namesOf = (each: Value): string[] => {
        const file = textOf(child(each, 'configPath'));
        return file
          ? [this.configIn(join(folder, file))?.id.name || fileAuthor(basename(file))]
          : Object.entries(mappingOf(child(each, 'configMap'))).map(([key, value]) => signature(key, textOf(value)));
      };
      this.configNames.set(folder, functions.map(namesOf));
    }
    return this.configNames.get(folder)!;
  }

  private configIn(file: string): Resource | undefined {
    if (!this.configs.has(file)) this.configs.set(file, resourcesOnDisk(file)[0]);
    return this.configs.get(file);
  }

  private packageOf(resource: Resource): string | undefined {
    const location = this.functions.size > 0 ? locationOf(resource) : undefined;
    return textOf(resource.bookkeeping[PACKAGE_PATH]) || (location && this.packagesAround(dirname(location))[0]);
  }

  /** Innermost first. */
  private packagesAround(folder: string): string[] {
    const around: string[] = [];
    for (let each = folder, last = ''; each !== last; last = each, each = dirname(each)) {
      if (this.functions.has(each)) around.push(each);
    }
    return around;
  }
}
