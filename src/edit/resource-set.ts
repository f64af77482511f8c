// The current version of each resource of a run.
import type { Origin, Resource } from '../resource/resource.js';
import { Catalog } from '../select/catalog.js';

export class ResourceSet {
  catalog: Catalog;
  private positions: Map<Origin, number> | undefined;
  /** All resources in order, while some of them are set aside. */
  private aside: { readonly all: readonly Resource[]; readonly hidden: ReadonlySet<Resource> } | undefined;

  constructor(resources: readonly Resource[]) {
    this.catalog = new Catalog(resources);
  }

  get resources(): readonly Resource[] {
    return this.catalog.present;
  }

  /** Undefined if it is gone. */
  versionOf({ origin }: Pick<Resource, 'origin'>): Resource | undefined {
    return this.catalog.resources[this.positionOf(origin) ?? -1];
  }

  positionOf(origin: Origin): number | undefined {
    return this.knownPositions().get(origin);
  }

  /** Replaces resources as a whole, removes those that map to undefined, and adds new ones at the end. */
  replace(replaced: ReadonlyMap<Resource, Resource | undefined>, added: readonly Resource[]): void {
    const [{ catalog }, positions] = [this, this.knownPositions()];
    const place = (position: number, resource: Resource): void => {
      catalog.set(position, resource);
      positions.set(resource.origin, position);
    };
    for (const [{ origin }, resource] of replaced) {
      const position = positions.get(origin)!;
      positions.delete(origin);
      if (resource) place(position, resource);
      else catalog.remove(position);
    }
    for (const resource of added) place(catalog.resources.length, resource);
  }

  /** Keeps resources from the steps that follow, until one calls `bringBack`. */
  setAside(test: (resource: Resource) => boolean): void {
    const hidden = new Set(this.resources.filter(test));
    if (hidden.size === 0) return;
    this.aside = { all: this.resources, hidden };
    this.reset(this.resources.filter((resource) => !hidden.has(resource)));
  }

  bringBack(): void {
    const { aside } = this;
    this.aside = undefined;
    if (!aside) return;
    const known = new Set(aside.all.map(({ origin }) => origin));
    this.reset([
      ...aside.all.flatMap((each) => (aside.hidden.has(each) ? each : (this.versionOf(each) ?? []))),
      ...this.resources.filter(({ origin }) => !known.has(origin)),
    ]);
  }

  /** For the pipeline, whose own phases work on whole lists. */
  reset(resources: readonly Resource[]): void {
    if (resources !== this.resources) [this.catalog, this.positions] = [new Catalog(resources), undefined];
  }

  protected put(resource: Resource): Resource {
    this.catalog.set(this.positionOf(resource.origin)!, resource);
    return resource;
  }

  private knownPositions(): Map<Origin, number> {
    if (this.positions) return this.positions;
    const { resources } = this.catalog;
    this.positions = new Map();
    for (const position of this.catalog.positions()) this.positions.set(resources[position]!.origin, position);
    return this.positions;
  }
}
