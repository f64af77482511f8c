// Which entries are the running config's own, and which configs run before and after it.
import type { Resource } from '../resource/resource.js';
import type { ConfigHistory } from './annotation.js';

export type Relation = 'own' | 'earlier' | 'later' | 'unordered';

/** The configs that run with this one, as far as its host knows. */
export interface Pipeline {
  /** What the host calls the running config, if that has no name of its own. */
  readonly name?: string;
  /** The names of the configs before it and after it. Both are empty if it is not listed. */
  readonly earlier: readonly string[];
  readonly later: readonly string[];
  /** The names that it takes over. */
  readonly replaces?: readonly string[];
  /** One of ours runs before it, here or in another package. */
  readonly followsAnother: boolean;
  /** A package's pipeline runs before those of its subpackages, and not after. */
  readonly isTopDown?: boolean;
  /** The later configs are about to run. */
  readonly goesOn?: boolean;
  /** Nothing but the history will remember this order. */
  readonly isForgotten?: boolean;
  /** How far above the resource's package that config runs now, where the file has moved between packages. */
  readonly heightOf?: (resource: Resource, config: ConfigHistory) => number | undefined;
}

export interface Identity {
  readonly name: string;
  /** Its file's, which it takes over unless they seem to be another job's. */
  readonly fileName: string | undefined;
  readonly after: readonly string[];
  readonly replaces: readonly string[];
}

export const BY_FILE = 'file:';
export const BY_TEXT = 'text:';

/** The name of a config whose file is `env.yaml` may be given as that. */
function spellings(names: readonly string[]): string[] {
  return names.flatMap((name) => [name, BY_FILE + name]);
}

export class ConfigOrder {
  private readonly own: ReadonlySet<string>;
  private readonly earlier: Set<string>;
  private readonly later: Set<string>;
  /** What is to be stored as this config's `after`. */
  readonly after: readonly string[];

  /** `stored` has each config of the running package that has entries, with those that it ran after. */
  constructor(
    readonly identity: Identity,
    readonly pipeline: Pipeline,
    stored: ReadonlyMap<string, ReadonlySet<string>>,
  ) {
    const { name, fileName } = identity;
    const declared = spellings(identity.after);
    const others = new Set([...declared, ...pipeline.earlier, ...pipeline.later]);
    const former = fileName === undefined || others.has(BY_FILE + fileName) ? [] : [BY_FILE + fileName];
    const own = (this.own = new Set([name, ...former, ...spellings(identity.replaces), ...(pipeline.replaces ?? [])]));
    const remembered = [...own]
      .flatMap((each) => [...(stored.get(each) ?? [])])
      .filter((each) => !stored.get(each)?.has(name));
    const listedLater = new Set(pipeline.later);
    const earlier = (this.earlier = new Set(
      [...pipeline.earlier, ...declared, ...remembered].filter((each) => !listedLater.has(each)),
    ));
    for (const each of earlier) {
      for (const before of stored.get(each) ?? []) {
        if (!own.has(before) && !listedLater.has(before)) earlier.add(before);
      }
    }
    const later = (this.later = listedLater);
    const ordered = new Set([...own, ...later]);
    for (const each of ordered) {
      for (const [other, after] of stored) {
        if (!after.has(each) || earlier.has(other) || own.has(other)) continue;
        ordered.add(other);
        later.add(other);
      }
    }
    // A config that is known only by its text runs last.
    for (const other of stored.keys()) {
      if (own.has(other) || earlier.has(other) || later.has(other)) continue;
      if (name.startsWith(BY_TEXT)) earlier.add(other);
      else if (other.startsWith(BY_TEXT)) later.add(other);
    }
    const implied =
      pipeline.isForgotten || name.startsWith(BY_TEXT) ? earlier : remembered.filter((each) => earlier.has(each));
    const named = identity.after.map((each) => (stored.has(BY_FILE + each) ? BY_FILE + each : each));
    this.after = [
      ...new Set([
        ...named,
        ...(pipeline.isForgotten ? pipeline.earlier : []),
        ...[...implied].filter((each) => stored.has(each) && !own.has(each)),
      ]),
    ].toSorted();
  }

  relationOf({ name, up = 0 }: ConfigHistory, { placement }: Resource): Relation {
    if (up !== placement.level) {
      return up > placement.level === (this.pipeline.isTopDown ?? false) ? 'earlier' : 'later';
    }
    if (this.own.has(name)) return 'own';
    return this.earlier.has(name) ? 'earlier' : this.later.has(name) ? 'later' : 'unordered';
  }

  /** Whether the config says so itself. */
  replaces(name: string): boolean {
    return spellings(this.identity.replaces).includes(name);
  }

  /** Whether the host is known to run this later config next. */
  runsNext({ name, up = 0 }: ConfigHistory, { placement }: Resource): boolean {
    return this.pipeline.goesOn === true && up === placement.level && this.pipeline.later.includes(name);
  }

  /** kpt does not tell a function whether it is rendering the packages around this one too. */
  mayRunNext({ up = 0 }: ConfigHistory, { placement }: Resource): boolean {
    return this.pipeline.goesOn === true && up !== placement.level;
  }
}
