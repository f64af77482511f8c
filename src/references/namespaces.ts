// Where a namespace has gone.
import type { Kinds } from '../kubernetes/kinds.js';
import { podSpecPaths } from '../kubernetes/pods.js';
import { isNamespace, type Id } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import type { Catalog, Index } from '../select/catalog.js';

/** The namespace that a resource is in, or is. */
function homeOf(id: Id): string {
  return isNamespace(id) ? id.name : id.namespace;
}

const byHome: Index = (resource) => (resource.placement.locked ? [] : resource.ids.map(homeOf));

/** Every cluster has these, with more in them than any input shows. */
export function isSystemNamespace(name: string): boolean {
  return /^(?:default|kube-(?:system|public|node-lease))$/.test(name);
}

export interface NamespaceMove {
  /** The namespaces that its Namespace and its contents now are, or are in. None if the input never had it. */
  readonly now: readonly string[];
  /** Its Namespace, if that is in the input. */
  readonly declaration: Resource | undefined;
  /** Its Namespace and all that was in it. */
  readonly members: readonly Resource[];
  readonly movedInThisRun: boolean;
  /** The input had its Namespace or a workload in it, and so is more than a guest there. */
  readonly isOwned: boolean;
}

export function wasItselfIn(referrer: Resource, namespace: string): boolean {
  return referrer.ids.some((id) => id.namespace === namespace);
}

/** Helm puts `default` where it means the release's own namespace. */
export function mayBeGoneFor(referrer: Resource, name: string): boolean {
  return !isSystemNamespace(name) || (name === 'default' && wasItselfIn(referrer, name));
}

/** For a namespace that everything in the input has left. */
export function isGoneFor(referrer: Resource, name: string, { isOwned }: NamespaceMove): boolean {
  return mayBeGoneFor(referrer, name) && (isOwned || wasItselfIn(referrer, name));
}

/** Good for as long as the catalog stays as it is. */
export class Namespaces {
  private readonly moves = new Map<string, NamespaceMove>();

  constructor(
    private readonly catalog: Catalog,
    private readonly kinds: Kinds,
  ) {}

  moveOf(name: string): NamespaceMove {
    if (!this.moves.has(name)) {
      const ever = this.catalog
        .find(byHome, name === '' ? [] : [name])
        .map((position) => this.catalog.resources[position]!)
        .filter(({ id }) => isNamespace(id) || !this.kinds.isClusterScoped(id));
      // Those that have since moved in do not keep it from being gone.
      const known = ever.filter((resource) => homeOf(resource.asRead.id) === name);
      const members = known.length > 0 ? known : ever;
      this.moves.set(name, {
        now: [...new Set(members.map(({ id }) => homeOf(id)))],
        declaration: members.find(({ id }) => isNamespace(id)),
        members,
        isOwned: members.some((each) => isNamespace(each.id) || podSpecPaths(each).length > 0),
        movedInThisRun: members.some(({ id, asRead }) => homeOf(id) !== homeOf(asRead.id)),
      });
    }
    return this.moves.get(name)!;
  }
}
