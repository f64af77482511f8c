// Where a namespace has gone.
import type { Kinds } from '../kubernetes/kinds.js';
import { isNamespace, type Id } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import type { Catalog, Index } from '../select/catalog.js';
import type { Reference } from './reference.js';
import { idKnownTo } from './referents.js';

/** The namespace that a resource is in, or is. */
function homeOf(id: Id): string {
  return isNamespace(id) ? id.name : id.namespace;
}

const byHome: Index = (resource) => (resource.placement.locked ? [] : resource.ids.map(homeOf));

/** Every cluster has these, with more in them than any input shows. */
export function isSystemNamespace(name: string): boolean {
  return /^(?:default|kube-(?:system|public|node-lease))$/.test(name);
}

export interface Fate {
  /** The namespaces that its Namespace and its contents now are, or are in. None if the input never had it. */
  readonly now: readonly string[];
  /** Its Namespace, if that is in the input. */
  readonly declaration: Resource | undefined;
  readonly movedInThisRun: boolean;
}

/** Good for as long as the catalog stays as it is. */
export class Namespaces {
  private readonly fates = new Map<string, Fate>();

  constructor(
    private readonly catalog: Catalog,
    private readonly kinds: Kinds,
  ) {}

  fateOf(name: string, reference: Reference): Fate {
    const key = `${reference.isOriginal === true} ${name}`;
    if (!this.fates.has(key)) {
      const ever = this.catalog
        .find(byHome, name === '' ? [] : [name])
        .map((position) => this.catalog.resources[position]!)
        .filter(({ id }) => isNamespace(id) || !this.kinds.isClusterScoped(id));
      // Those that have since moved in do not keep it from being gone.
      const known = ever.filter((resource) => homeOf(idKnownTo(reference, resource)) === name);
      const members = known.length > 0 ? known : ever;
      this.fates.set(key, {
        now: [...new Set(members.map(({ id }) => homeOf(id)))],
        declaration: members.find(({ id }) => isNamespace(id)),
        movedInThisRun: members.some(({ id, asRead }) => homeOf(id) !== homeOf(asRead.id)),
      });
    }
    return this.fates.get(key)!;
  }
}
