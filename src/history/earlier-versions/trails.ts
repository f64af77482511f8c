// How each name and namespace in the input came from an original one.
import type { Reference } from '../../references/reference.js';
import { describeId, isNamespace, namespaceOrDefault, type Id } from '../../resource/id.js';
import type { Resource } from '../../resource/resource.js';
import type { Config, ConfigOrder } from './order.js';
import type { IdChange } from './renames.js';

type Field = 'name' | 'namespace';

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

export class Trails {
  readonly hasSubpackages: boolean;
  /** By the field and the text that it ends with, and again with the resource's name after those. */
  private readonly trails = new Map<string, Trail[]>();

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
            if (!this.trails.has(key)) this.trails.set(key, []);
            this.trails.get(key)!.push({ id: resource.id, changes: [...changes] });
          }
        }
      }
    }
  }

  /** The changes of the name of the resource that the reference names. */
  toName(reference: Reference): readonly Change[] | undefined {
    return this.trails.get(`name ${reference.name}`)?.find((trail) => isNamedBy(reference, trail))?.changes;
  }

  /** Undefined if no resource of the input went from `first` to `last`. Of several, it takes the one that is named. */
  between(
    field: Field,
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
