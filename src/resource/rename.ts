import { setIn, type Mapping } from '../yaml/value.js';
import { KIND, NAME, NAMESPACE, sameId, type Id } from './id.js';
import { showValue } from '../report/wording.js';
import type { Resource } from './resource.js';

export const OPERATIONS = ['prefix', 'suffix', 'name', 'namespace', 'kind'] as const;
export type Operation = (typeof OPERATIONS)[number];

export interface Change {
  readonly operation: Operation;
  readonly text: string;
  /** The config's name or file; for a config that has neither, the step's signature. */
  readonly by: string;
  /** How many folders above the resource's package that config's package is. */
  readonly level: number;
  readonly byReplacement?: boolean;
}

export interface Rename extends Change {
  readonly from: Id;
}

/** Signatures hold a "=", which no name can. */
export function signature(key: string, text: string): string {
  return `${key}=${text}`;
}

export function isSignature(by: string): boolean {
  return /^\w+=/.test(by);
}

/** What a config with no name is known by. */
export function fileAuthor(fileName: string): string {
  return `file:${fileName}`;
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
  const { operation, text, by, level, byReplacement } = change;
  // A spread would leave room for sixteen more.
  const renames = resource.renames.concat({ operation, text, by, level, byReplacement, from: resource.id });
  return resource.with(
    sameId(id, resource.id) ? { id, renames } : { id, renames, content: objectWithId(resource, id) },
  );
}

/** The resource's renames, followed by those with which a write has led to `id`. */
export function renamesByWrite({ id: before, renames, placement }: Resource, id: Id, by: string): Rename[] {
  const all = [...renames];
  let from = before;
  for (const operation of ['kind', 'namespace', 'name'] as const) {
    if (from[operation] === id[operation]) continue;
    all.push({ operation, text: id[operation], by, level: placement.level, byReplacement: true, from });
    from = idAfter(from, all.at(-1)!);
  }
  return all;
}

/** A namespace step is recorded even where it changes nothing, as in kustomize. */
export function isEffective(each: Rename): boolean {
  return !sameId(each.from, idAfter(each.from, each));
}

export function describeChange({ operation, text }: Change): string {
  return `${operation} ${showValue(text)}`;
}
