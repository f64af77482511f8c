// kustomize's own record of previous ids: parallel lists, joined by commas that it cannot escape.
import { isClusterScopedToKustomize } from '../kubernetes/scopes.js';
import { textOf, type Mapping, type Value } from '../yaml/value.js';
import { INTERNAL } from './bookkeeping.js';
import { namespaceOrDefault, type Id } from './id.js';
import type { Resource } from './resource.js';
import type { Rename } from './rename.js';

export const PREVIOUS_NAMES = `${INTERNAL}previousNames`;
const PREVIOUS_NAMESPACES = `${INTERNAL}previousNamespaces`;
const PREVIOUS_KINDS = `${INTERNAL}previousKinds`;
const AFFIXES = { prefix: `${INTERNAL}prefixes`, suffix: `${INTERNAL}suffixes` } as const;
const NOT_NAMESPACED = '_non_namespaceable_';

function listIn(bookkeeping: Mapping, key: string): string[] {
  return bookkeeping[key] === undefined ? [] : textOf(bookkeeping[key]).split(',');
}

/** None if the lists differ in length. */
export function kustomizeIds(bookkeeping: Mapping, current: Id): Id[] {
  const [names, namespaces, kinds] = [PREVIOUS_NAMES, PREVIOUS_NAMESPACES, PREVIOUS_KINDS].map((key) =>
    listIn(bookkeeping, key),
  ) as [string[], string[], string[]];
  if (namespaces.length !== names.length || kinds.length !== names.length) return [];
  return names.map((name, index) => ({
    ...current,
    kind: kinds[index]!,
    name,
    namespace: namespaces[index] === NOT_NAMESPACED ? '' : namespaces[index]!,
  }));
}

/**
 * A name that a replacement took away must not match again in an overlay, and one with a comma would crash kustomize.
 */
export function isRecordable({ byReplacement, from }: Rename): boolean {
  return !byReplacement && !from.name.includes(',') && !from.namespace.includes(',');
}

export function withKustomizeHistory(bookkeeping: Mapping, renames: readonly Rename[]): Mapping {
  const extended: Record<string, Value> = { ...bookkeeping };
  const append = (key: string, text: string): void => {
    extended[key] = [...listIn(extended, key), text].join(',');
  };
  for (const { from, operation, text } of renames.filter(isRecordable)) {
    append(PREVIOUS_NAMES, from.name);
    append(PREVIOUS_NAMESPACES, isClusterScopedToKustomize(from) ? NOT_NAMESPACED : namespaceOrDefault(from));
    append(PREVIOUS_KINDS, from.kind);
    if (operation === 'prefix' || operation === 'suffix') append(AFFIXES[operation], text);
  }
  return extended;
}

/** The prefixes or suffixes that a resource has been given, by kustomize and then by us. */
export function affixesOf({ bookkeeping, renames }: Resource, operation: keyof typeof AFFIXES): string[] {
  return [
    ...listIn(bookkeeping, AFFIXES[operation]),
    ...renames.filter((rename) => rename.operation === operation).map((rename) => rename.text),
  ];
}
