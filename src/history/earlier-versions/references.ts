// Version 2 stored what a reference said at first, but not which config changed it. The renames in the input say so.
import type { ReferenceContext } from '../../references/context.js';
import { holdsNamespace, namesNamespace, withRedirections, type Reference } from '../../references/reference.js';
import { isNamespace, namespaceOrDefault, type Id } from '../../resource/id.js';
import { formatPath } from '../../resource/paths/field-path.js';
import type { Resource } from '../../resource/resource.js';
import type { Mapping } from '../../yaml/value.js';
import { configNamed } from './annotation.js';
import { storableReferences } from './find-references.js';
import type { Config, ConfigOrder } from './order.js';
import { fieldOf, type Rename } from './renames.js';

/** What a name or a namespace was before a config changed it. */
interface Change {
  readonly config: Config;
  readonly was: string | undefined;
}

/** Oldest first. */
interface Past {
  readonly name: readonly Change[];
  readonly namespace: readonly Change[];
}

function trailKey(field: keyof Past, first: string | undefined, last: string | undefined): string {
  return `${field} ${first || 'default'} ${last}`;
}

/** How each name and namespace in the input came from an original one. */
export class Trails {
  private readonly trails = new Map<string, { id: Id; changes: readonly Change[] }[]>();

  constructor(renamed: ReadonlyMap<Resource, readonly Rename[]>, order: ConfigOrder) {
    for (const [resource, renames] of renamed) {
      for (const field of ['name', 'namespace'] as const) {
        const own = renames.filter((rename) => fieldOf(rename) === field);
        const changes = own.map((rename) => ({ config: order.configOf(resource, rename), was: rename.from[field] }));
        for (const [index, { to }] of own.entries()) {
          const key = trailKey(isNamespace(resource.id) ? 'namespace' : field, changes[0]!.was, to[field]);
          if (!this.trails.has(key)) this.trails.set(key, []);
          this.trails.get(key)!.push({ id: resource.id, changes: changes.slice(0, index + 1) });
        }
      }
    }
  }

  /** Undefined if no resource of the input went from `first` to `last`. Of several, it takes the one that is named. */
  between(
    field: keyof Past,
    first: string | undefined,
    last: string | undefined,
    reference: Reference,
  ): Change[] | undefined {
    const trails = this.trails.get(trailKey(field, first, last)) ?? [];
    const isNamed = ({ id }: { id: Id }): boolean =>
      id.name === reference.name &&
      reference.rows.some(({ kind }) => kind === id.kind) &&
      namespaceOrDefault(id) === (reference.namespace ?? namespaceOrDefault(id));
    const changes = (trails.find(isNamed) ?? trails[0])?.changes;
    return changes?.with(0, { config: changes[0]!.config, was: first });
  }
}

function escaped(text: string): string {
  return text.replace(/[%/!> ]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

function unescaped(text: string): string {
  return text.replace(/%([\da-f]{2})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function keyOf(reference: Reference): string {
  const { name, namespace } = reference;
  if (namesNamespace(reference)) return `${escaped(name)}/`;
  return namespace === undefined || !holdsNamespace(reference)
    ? escaped(name)
    : `${escaped(namespace)}/${escaped(name)}`;
}

function keyAt(reference: Reference): string {
  return `${keyOf(reference)} at ${formatPath(reference.path)}${reference.nth ? `#${reference.nth}` : ''}`;
}

export interface ReferenceSetting {
  readonly context: ReferenceContext;
  readonly order: ConfigOrder;
  readonly trails: Trails;
  /** It is credited with a change whose config the input does not show. */
  readonly running: Config;
}

/** One resource's references, as the configs are undone one by one. */
export class ReferenceUndoing {
  /** By the key of what a reference says at this point of the undoing. Undefined for one that has no past. */
  private pasts = new Map<string, Past | undefined>();

  constructor(
    private readonly resource: Resource,
    private readonly stored: Readonly<Record<string, string>>,
    private readonly setting: ReferenceSetting,
  ) {}

  /** The configs that changed the object's references. */
  configsIn(object: Mapping): Config[] {
    return this.pastsIn(object).flatMap(({ past }) =>
      [...(past?.name ?? []), ...(past?.namespace ?? [])].map(({ config }) => config),
    );
  }

  /** The object with its references as they were before this config. */
  undo(object: Mapping, config: Config): Mapping {
    const redirections = this.pastsIn(object).map(({ reference, past }) => {
      const before = (field: keyof Past): [string | undefined, readonly Change[]] => {
        const changes = past?.[field] ?? [];
        const first = changes.findIndex((change) => change.config === config);
        return first < 0 ? [reference[field], changes] : [changes[first]!.was, changes.slice(0, first)];
      };
      const [[name, names], [namespace, namespaces]] = [before('name'), before('namespace')];
      return { reference, now: { name: name!, namespace }, past: past && { name: names, namespace: namespaces } };
    });
    this.pasts = new Map();
    for (const { reference, now, past } of redirections) {
      this.pasts.set(keyAt({ ...reference, ...now }), past);
      if (past) this.pasts.set(keyOf({ ...reference, ...now }), past);
    }
    return withRedirections(object, redirections);
  }

  private pastsIn(object: Mapping): { reference: Reference; past: Past | undefined }[] {
    if (Object.keys(this.stored).length === 0) return [];
    const { pasts } = this;
    return storableReferences(this.resource.withObject(object), this.setting.context.references).map((reference) => {
      // Undoing a write may have moved it in its list, or brought it back.
      const key = [keyAt(reference), keyOf(reference)].find((each) => pasts.has(each));
      return { reference, past: key === undefined ? this.storedPast(reference) : pasts.get(key) };
    });
  }

  private storedPast(reference: Reference): Past | undefined {
    const key = [keyAt(reference), keyOf(reference)].find((each) => Object.hasOwn(this.stored, each));
    if (key === undefined) return undefined;
    const [address, ...steps] = this.stored[key]!.replace(/^!/, '').split(' > ');
    const [name, firstNamespace] = address!.split('/').map(unescaped).toReversed();
    if (namesNamespace(reference)) {
      return { name: this.changes('namespace', firstNamespace, reference.name, reference), namespace: [] };
    }
    let namespace = firstNamespace;
    const setOutright = steps.map((step): Change => {
      const [, text, by = '', up = 0] = /^(.*?)(?: by (.*?))?(?: up (\d+))?$/s.exec(step)!;
      const config = this.setting.order.configOf(this.resource, { config: configNamed(by), up: Number(up) });
      const change = { config, was: namespace };
      namespace = text;
      return change;
    });
    const followed = holdsNamespace(reference)
      ? this.changes('namespace', namespace, reference.namespace, reference)
      : [];
    return { name: this.changes('name', name, reference.name, reference), namespace: [...setOutright, ...followed] };
  }

  private changes(
    field: keyof Past,
    first: string | undefined,
    last: string | undefined,
    reference: Reference,
  ): Change[] {
    if (first === last) return [];
    const { trails, running } = this.setting;
    const changes = trails.between(field, first, last, reference) ?? [{ config: running, was: first }];
    // A subpackage's config does not see this resource, so it was a config of this package that made it follow.
    const isBelow = ({ height }: Config): boolean => height + this.resource.placement.level < 0;
    return changes.map((change) => (isBelow(change.config) ? { ...change, config: running } : change));
  }
}
