import { mappingOf, textOf } from '../../yaml/value.js';
import { LABELS, namespaceOrDefault } from '../id.js';
import type { Resource } from '../resource.js';

/** The keys under which an index files a resource. The function itself identifies the index. */
export type Index = (resource: Resource) => readonly string[];

export function namesOf(resource: Resource): string[] {
  return [...resource.ids.map((id) => id.name), ...resource.aliases];
}

export const byName: Index = namesOf;
export const byKind: Index = (resource) => resource.ids.map((id) => id.kind);
export const byNamespace: Index = (resource) => resource.ids.map(namespaceOrDefault);
export const byLabel: Index = (resource) =>
  Object.entries(mappingOf(resource.read(LABELS))).map(([key, value]) => `${key}=${textOf(value)}`);

const byNameStarts: Index[] = [];
export function byNameStart(length: number): Index {
  return (byNameStarts[length] ??= (resource) => namesOf(resource).map((name) => name.slice(0, length)));
}

/** Few enough candidates that building one more index would not pay. */
export const FEW = 16;

/** The resources that a step is working on, with indexes that are built on first use. */
export class Catalog {
  readonly resources: Resource[];
  private readonly indexes = new Map<Index, Map<string, number[]>>();

  constructor(resources: readonly Resource[]) {
    this.resources = [...resources];
  }

  /** The positions, in order, of the resources that have or once had any of the keys. */
  find(index: Index, keys: readonly string[]): readonly number[] {
    let filed = this.indexes.get(index);
    if (!filed) {
      this.indexes.set(index, (filed = new Map()));
      for (let position = 0; position < this.resources.length; position++) {
        file(filed, index(this.resources[position]!), position);
      }
    }
    if (keys.length === 1) return filed.get(keys[0]!) ?? [];
    return [...new Set(keys.flatMap((key) => filed.get(key) ?? []))].toSorted((a, b) => a - b);
  }

  set(position: number, resource: Resource): void {
    const old = this.resources[position]!;
    this.resources[position] = resource;
    if (resource.id === old.id) return;
    for (const [index, filed] of this.indexes) {
      const oldKeys = new Set(index(old));
      file(
        filed,
        index(resource).filter((key) => !oldKeys.has(key)),
        position,
      );
    }
  }
}

function file(filed: Map<string, number[]>, keys: readonly string[], position: number): void {
  for (const key of keys) {
    const positions = filed.get(key);
    if (!positions) filed.set(key, [position]);
    else if (positions.at(-1)! < position) positions.push(position);
    else if (positions.lastIndexOf(position) < 0) {
      positions.splice(
        positions.findIndex((each) => each > position),
        0,
        position,
      );
    }
  }
}
