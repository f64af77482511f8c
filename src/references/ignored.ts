// The fields that `ignoreReferences` keeps as they are.
import type { Kinds } from '../kubernetes/kinds.js';
import type { FieldPath } from '../resource/paths/field-path.js';
import { FieldWalk } from '../select/field-walk.js';
import { outerPath } from '../resource/paths/place.js';
import type { Resource } from '../resource/resource.js';
import type { Scope } from '../select/scope.js';
import { isUnconditional, matchingId } from '../select/selector.js';
import { startsWith, type Path } from '../yaml/value.js';
import type { Reference } from './reference.js';

export interface IgnoredReferences extends Scope {
  /** Undefined for the whole resource. */
  readonly paths: readonly FieldPath[] | undefined;
}

/** Tells whether a reference of the resource is to stay. Keeping its name or its namespace keeps both. */
export function ignoreTest(
  resource: Resource,
  { ignoreReferences = [], kinds }: { readonly ignoreReferences?: readonly IgnoredReferences[]; readonly kinds: Kinds },
): (reference: Pick<Reference, 'path' | 'namespacePath'>) => boolean {
  const ignored = ignoredPaths(resource, ignoreReferences, kinds);
  return ({ path, namespacePath }) =>
    ignored.some((each) => startsWith(path, each) || startsWith(namespacePath ?? path, each));
}

/** A path into a string stands for the whole string. */
function ignoredPaths(resource: Resource, entries: readonly IgnoredReferences[], kinds: Kinds): Path[] {
  const found: Path[] = [];
  for (const { select, reject, paths } of entries) {
    if (select && !matchingId(select, resource, kinds)) continue;
    if (reject.some((entry) => !isUnconditional(entry) && matchingId(entry, resource, kinds))) continue;
    if (!paths) return [[]];
    for (const each of paths) {
      for (const { place } of new FieldWalk(resource.object, each, {}).found) found.push(outerPath(place));
    }
  }
  return found;
}
