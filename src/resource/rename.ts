import { setIn, type Mapping } from '../yaml/value.js';
import { KIND, NAME, NAMESPACE, sameId, type Id } from './id.js';
import type { Resource } from './resource.js';

export const OPERATIONS = ['prefix', 'suffix', 'name', 'namespace', 'kind'] as const;
export type Operation = (typeof OPERATIONS)[number];

export interface Change {
  readonly operation: Operation;
  readonly text: string;
  readonly byReplacement?: boolean;
}

export interface Rename extends Change {
  readonly from: Id;
}

export function fieldOf(operation: Operation): 'name' | 'namespace' | 'kind' {
  return operation === 'prefix' || operation === 'suffix' ? 'name' : operation;
}

export function idAfter({ group, version, kind, name, namespace }: Id, { operation, text }: Change): Id {
  // A literal is smaller than a spread's copy.
  const id = { group, version, kind, name, namespace };
  id[fieldOf(operation)] = operation === 'prefix' ? text + name : operation === 'suffix' ? name + text : text;
  return id;
}

/** The resource's object, saying `id`. */
export function objectWithId(resource: Resource, id: Id): Mapping {
  let { object } = resource;
  if (id.name !== resource.id.name) object = setIn(object, NAME, id.name);
  if (id.namespace !== resource.id.namespace) object = setIn(object, NAMESPACE, id.namespace || undefined);
  return id.kind === resource.id.kind ? object : setIn(object, KIND, id.kind);
}

export function rename(resource: Resource, change: Change): Resource {
  const id = idAfter(resource.id, change);
  const { operation, text, byReplacement } = change;
  // A spread would leave room for sixteen more.
  const renames = resource.renames.concat({ operation, text, byReplacement, from: resource.id });
  return resource.with(
    sameId(id, resource.id) ? { id, renames } : { id, renames, content: objectWithId(resource, id) },
  );
}

/** The resource's renames, followed by those with which a write has led to `id`. */
export function renamesByWrite({ id: before, renames }: Resource, id: Id): Rename[] {
  const all = [...renames];
  let from = before;
  for (const operation of ['kind', 'namespace', 'name'] as const) {
    if (from[operation] === id[operation]) continue;
    all.push({ operation, text: id[operation], byReplacement: true, from });
    from = idAfter(from, all.at(-1)!);
  }
  return all;
}
