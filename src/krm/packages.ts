// What kpt's packages mean for a run: whose config this is, which configs follow it, and what is not to be touched.
import { dirname, join, relative, resolve, sep } from 'node:path';
import { isWithin } from '../io/config-environment.js';
import { PACKAGE_PATH } from '../resource/bookkeeping.js';
import { ANNOTATIONS } from '../resource/id.js';
import { signature } from '../resource/history/rename.js';
import { ORDINARY, type Resource, type Placement } from '../resource/resource.js';
import { authorsOf, type Plan } from '../steps/step.js';
import { child, listOf, mappingOf, textOf, type Value } from '../yaml/value.js';
import { resourcesOnDisk } from './inputs.js';

const TOOL_GROUPS = new Set(['kpt.dev', 'fn.kpt.dev', 'kustomize.config.k8s.io', 'krm-replace']);
const FUNCTION_ANNOTATION = [...ANNOTATIONS, 'config.kubernetes.io/function'];
const PACKAGE_CONTEXT = 'kptfile.kpt.dev';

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

function configuresTool({ id, origin }: Resource): boolean {
  return (
    TOOL_GROUPS.has(id.group) ||
    id.version === 'builtin' ||
    (id.kind === 'ConfigMap' && id.name === PACKAGE_CONTEXT) ||
    origin.read(FUNCTION_ANNOTATION) !== undefined
  );
}

export class Packages {
  /** The functions of each package's pipeline, by the package's folder. */
  private readonly pipelines = new Map<string, readonly Value[]>();
  private readonly configFiles = new Set<string>();
  private readonly levels = new Map<string, number>();
  /** The package whose config this is. */
  private readonly running: string | undefined;

  /** A host says which package is running; otherwise it is the one that the config's folder lies in. */
  constructor(kptfiles: readonly Resource[], where: { readonly running: string } | { readonly configFolder: string }) {
    for (const kptfile of kptfiles) {
      const folder = dirname(locationOf(kptfile) ?? resolve('Kptfile'));
      const functions = ['mutators', 'validators'].flatMap((key) => listOf(kptfile.read(['pipeline', key])));
      this.pipelines.set(folder, functions);
      for (const each of functions) {
        if (child(each, 'configPath')) this.configFiles.add(join(folder, textOf(child(each, 'configPath'))));
      }
    }
    this.running = 'running' in where ? resolve(where.running) : this.packagesAround(resolve(where.configFolder))[0];
  }

  placementOf(resource: Resource): Placement {
    const ownPackage = textOf(resource.bookkeeping[PACKAGE_PATH]);
    const location = this.pipelines.size > 0 ? locationOf(resource) : undefined;
    const locked = configuresTool(resource) || (location !== undefined && this.configFiles.has(location));
    const level = ownPackage
      ? this.levelOf(ownPackage)
      : location
        ? this.levelOf(this.packagesAround(dirname(location))[0])
        : 0;
    return locked || level > 0 ? { locked, level } : ORDINARY;
  }

  /** The names or signatures of the configs that follow `plan` in its package's pipeline. */
  laterThan(plan: Plan): Set<string> {
    const folder = this.running;
    if (folder === undefined || !this.pipelines.has(folder)) return new Set();
    const authors = this.pipelines.get(folder)!.map((each) => {
      const name = child(each, 'configPath')
        ? resourcesOnDisk(join(folder, textOf(child(each, 'configPath'))))[0]?.id.name
        : undefined;
      return name
        ? [name]
        : Object.entries(mappingOf(child(each, 'configMap'))).map(([key, value]) => signature(key, textOf(value)));
    });
    const own = authorsOf(plan);
    const position = authors.findIndex((names) => own.length > 0 && own.every((each) => names.includes(each)));
    return new Set(position < 0 ? [] : authors.slice(position + 1).flat());
  }

  /** Innermost first. */
  private packagesAround(folder: string): string[] {
    const around: string[] = [];
    for (let each = folder, last = ''; each !== last; last = each, each = dirname(each)) {
      if (this.pipelines.has(each)) around.push(each);
    }
    return around;
  }

  private levelOf(folder: string | undefined): number {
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
}
