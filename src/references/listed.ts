// The fields that `ignoreReferences` and `followReferences` list.
import type { Kinds } from '../kubernetes/kinds.js';
import type { FieldPath } from '../resource/paths/field-path.js';
import { outerPath, routeKey } from '../resource/paths/place.js';
import type { Resource } from '../resource/resource.js';
import { FieldWalk } from '../select/field-walk.js';
import type { Scope } from '../select/scope.js';
import { isUnconditional, matchingId } from '../select/selector.js';
import type { Path } from '../yaml/value.js';
import type { Reference } from './reference.js';

export const ANY_NAME = '*';

/** An entry of either list. */
export interface ListedEntry extends Scope {
  /** Undefined for the whole resource. */
  readonly paths: readonly FieldPath[] | undefined;
  /** If given, the entry is only about the places where the run would warn of one of these names. */
  readonly doubtful?: readonly string[];
}

/** The fields of one resource that a list of entries chooses. A path into a string stands for the whole string. */
export class ListedFields {
  /** By `routeKey`. */
  private readonly entries = new Map<string, ListedEntry[]>();

  constructor(resource: Resource, entries: readonly ListedEntry[] = [], kinds: Kinds) {
    for (const entry of entries) {
      const { select, reject, paths } = entry;
      if (select && !matchingId(select, resource, kinds)) continue;
      if (reject.some((each) => !isUnconditional(each) && matchingId(each, resource, kinds))) continue;
      const found = paths?.flatMap((each) => new FieldWalk(resource.object, each, {}).found);
      for (const key of found?.map(({ place }) => routeKey(outerPath(place))) ?? ['']) {
        this.entries.set(key, [...(this.entries.get(key) ?? []), entry]);
      }
    }
  }

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  /** A name and the namespace beside it are listed together. `warnedName` is given if the run would warn of it. */
  has({ path, namespacePath }: Pick<Reference, 'path' | 'namespacePath'>, warnedName?: string): boolean {
    return (
      this.covers(path, 0, warnedName) || (namespacePath !== undefined && this.covers(namespacePath, 0, warnedName))
    );
  }

  /** Whether the field is listed by a path of at least `fewestKeys` keys. */
  covers(path: Path, fewestKeys: number, warnedName?: string): boolean {
    for (let length = fewestKeys; length <= path.length && this.entries.size > 0; length++) {
      const entries = this.entries.get(routeKey(path.slice(0, length)));
      if (
        entries?.some(
          ({ doubtful }) =>
            !doubtful ||
            (warnedName !== undefined && doubtful.some((each) => each === warnedName || each === ANY_NAME)),
        )
      ) {
        return true;
      }
    }
    return false;
  }
}
