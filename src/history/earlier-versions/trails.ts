// How each name and namespace in the input came from an original one.
import type { Reference } from '../../references/reference.js';
import { describeId, isNamespace, namespaceOrDefault, type Id } from '../../resource/id.js';
import type { Resource } from '../../resource/resource.js';
import type { Config, ConfigOrder } from './order.js';
import type { IdChange } from './renames.js';

type IdPart = 'name' | 'namespace';

/** What a name or a namespace was before a config changed it. */
export interface Change {
  readonly config: Config;
  readonly was: string | undefined;
  /** The renamed resource, by its oldest id. */
  readonly of?: string;
}

interface Trail {
  /** The resource's present id. */
  readonly id: Id;
  /** Oldest first. */
  readonly changes: readonly Change[];
}

function isNamedBy(reference: Reference, { id }: Trail): boolean {
  return (
    id.name === reference.name &&
    reference.rows.some(({ kind }) => kind === id.kind) &&
    namespaceOrDefault(id) === (reference.namespace ?? namespaceOrDefault(id))
  );
}

function add(trails: Map<string, Trail[]>, key: string, trail: Trail): void {
  if (!trails.has(key)) trails.set(key, []);
  trails.get(key)!.push(trail);
}

export class Trails {
  readonly hasSubpackages: boolean;
  /** By the field and the text that it ends with, and again with the resource's name after those. */
  private readonly trails = new Map<string, Trail[]>();
  /** By the first name. */
  private readonly inSubpackages = new Map<string, Trail[]>();

  constructor(renamed: ReadonlyMap<Resource, readonly IdChange[]>, order: ConfigOrder) {
    this.hasSubpackages = [...renamed.keys()].some(({ placement }) => placement.level > 0);
    for (const [resource, renames] of renamed) {
      for (const field of ['name', 'namespace'] as const) {
        const changes: Change[] = [];
        for (const rename of renames.filter(({ from, to }) => from[field] !== to[field])) {
          const of = describeId(renames[0]!.from);
          changes.push({ config: order.configOf(resource, rename), was: rename.from[field], of });
          const end = `${isNamespace(resource.id) ? 'namespace' : field} ${rename.to[field]}`;
          for (const key of [end, `${end} ${resource.id.name}`]) {
            add(this.trails, key, { id: resource.id, changes: [...changes] });
          }
        }
        if (field === 'name' && changes.length > 0 && resource.placement.level > 0) {
          add(this.inSubpackages, changes[0]!.was!, { id: resource.id, changes });
        }
      }
    }
  }

  /** The changes of the name of the resource that the reference names. */
  toName(reference: Reference): readonly Change[] | undefined {
    return this.trails.get(`name ${reference.name}`)?.find((trail) => isNamedBy(reference, trail))?.changes;
  }

  endsIn(name: string): boolean {
    return this.trails.has(`name ${name}`);
  }

  /** The changes of a subpackage's resource that had this name at first, whatever that package has made of it since. */
  fromName(first: string | undefined, { rows }: Reference): readonly Change[] | undefined {
    const found = this.inSubpackages.get(first ?? '');
    return (found?.find(({ id }) => rows.some(({ kind }) => kind === id.kind)) ?? found?.[0])?.changes;
  }

  /** Undefined if no resource of the input went from `first` to `last`. Of several, it takes the one that is named. */
  between(
    field: IdPart,
    first: string | undefined,
    last: string | undefined,
    reference: Reference,
  ): Change[] | undefined {
    const startsThere = ({ changes }: Trail): boolean => (changes[0]!.was || 'default') === (first ?? 'default');
    const trail =
      this.trails
        .get(`${field} ${last} ${reference.name}`)
        ?.find((each) => startsThere(each) && isNamedBy(reference, each)) ??
      this.trails.get(`${field} ${last}`)?.find(startsThere);
    return trail?.changes.with(0, { ...trail.changes[0]!, was: first });
  }
}
