// The order of configs that the stored histories show.
import type { Resource } from '../../resource/resource.js';
import { isAny, type Author, type StoredHistory, type StoredWrite } from './annotation.js';

/** A config as the whole input knows it. Namesakes in a package and its subpackage are different configs. */
export interface Config {
  readonly name: string;
  /** How many folders its package lies above the running one. */
  readonly height: number;
  /** The configs that the histories show to have run before it. */
  readonly earlier: Set<Config>;
}

function sharesField({ at: first }: StoredWrite, { at: second }: StoredWrite): boolean {
  return first
    .slice(0, second.length)
    .every(
      (step, depth) => isAny(step) || isAny(second[depth]!) || JSON.stringify(step) === JSON.stringify(second[depth]),
    );
}

export class ConfigOrder {
  private readonly configs = new Map<string, Config>();

  /**
   * Renames show an order, and so do writes to one field. Writes to different fields do not: a config that ran again
   * put its own last.
   */
  constructor(histories: ReadonlyMap<Resource, StoredHistory>) {
    for (const [resource, { renames }] of histories) {
      for (const [index, rename] of renames.slice(1).entries()) this.note(resource, renames[index]!, rename);
    }
    for (const [resource, { writes }] of histories) {
      if (writes.every(({ config }) => config === writes[0]!.config)) continue;
      for (const [index, write] of writes.entries()) {
        const below = writes.slice(0, index).filter((other) => other.config !== write.config);
        for (const other of below) if (sharesField(other, write)) this.note(resource, other, write);
      }
    }
  }

  configOf({ placement }: Resource, { config, up }: Author): Config {
    return this.configNamed(config, up - placement.level);
  }

  configNamed(name: string, height = 0): Config {
    const key = `${height} ${name}`;
    if (!this.configs.has(key)) this.configs.set(key, { name, height, earlier: new Set() });
    return this.configs.get(key)!;
  }

  /** A package's pipeline runs before its parent's. */
  isBefore(first: Config, second: Config): boolean {
    return first.height === second.height ? second.earlier.has(first) : first.height < second.height;
  }

  /** An order that contradicts one that is known already is left out. */
  private note(resource: Resource, firstAuthor: Author, secondAuthor: Author): void {
    const [first, second] = [this.configOf(resource, firstAuthor), this.configOf(resource, secondAuthor)];
    if (first === second || this.isBefore(first, second) || this.isBefore(second, first)) return;
    for (const later of this.configs.values()) {
      if (later !== second && !later.earlier.has(second)) continue;
      for (const earlier of [...first.earlier, first]) later.earlier.add(earlier);
    }
  }
}
