import { getIn, type Mapping, type Path, type Value } from '../yaml/value.js';
import { NO_BOOKKEEPING, withoutBookkeeping } from './bookkeeping.js';
import { idOf, type Id } from './id.js';
import type { Rename } from './history/rename.js';

/** Where a resource stands in the input. It is the same object for every version of the resource. */
export interface Origin {
  /** The file's name for messages, if there is a file. */
  readonly file: string | undefined;
  /** The spellings of the file's path that `pathGlob` is tried on. */
  readonly paths: readonly string[];
  readonly line: number | undefined;
  /** For a resource that a step made: where the one that it was made from stands. */
  readonly madeFrom?: Origin;
  /** A field as it was stored, bookkeeping included. */
  read(path: Path): Value | undefined;
}

export function originInMemory(value: Value, madeFrom?: Origin): Origin {
  return { file: undefined, paths: [], line: undefined, madeFrom, read: (path) => getIn(value, path) };
}

/** What no step changes. */
export interface Placement {
  /** Configures a tool: never renamed, moved or written. */
  readonly locked: boolean;
  /** How many folders its package lies below the one whose config is running. */
  readonly level: number;
}

type State = Pick<
  Resource,
  | 'id'
  | 'origin'
  | 'placement'
  | 'bookkeeping'
  | 'hostIds'
  | 'renames'
  | 'aliases'
  | 'originalReferences'
  | 'written'
  | 'holdsSecret'
> & { readonly content: Mapping | undefined };

const NOTHING: readonly never[] = [];
const NO_REFERENCES = {};
export const ORDINARY: Placement = { locked: false, level: 0 };

/** Immutable: a change gives a new Resource, which shares all that it can with the old. */
export class Resource {
  readonly id: Id;
  readonly origin: Origin;
  readonly placement: Placement;
  readonly bookkeeping: Mapping;
  /** Previous ids that are not ours to undo or store, oldest first. */
  readonly hostIds: readonly Id[];
  /** Ours, oldest first. They follow `hostIds`. */
  readonly renames: readonly Rename[];
  /** More names that references may know it by: a copy has those of its source. */
  readonly aliases: readonly string[];
  /** For references that followed a rename: from what each says now to what it said at first. Stored in the history. */
  readonly originalReferences: Readonly<Record<string, string>>;
  /** The fields that replacements have written in this run. */
  readonly written: readonly Path[];
  /** Has been given a value from a Secret or from the environment. */
  readonly holdsSecret: boolean;
  /** The version that the run began with. */
  readonly asRead: Resource;
  /** Undefined while it is what the origin holds. */
  private readonly content: Mapping | undefined;
  private built: Mapping | undefined;

  constructor(state: Partial<State> & Pick<State, 'id' | 'origin'>, asRead?: Resource) {
    this.id = state.id;
    this.origin = state.origin;
    this.placement = state.placement ?? ORDINARY;
    this.bookkeeping = state.bookkeeping ?? NO_BOOKKEEPING;
    this.hostIds = state.hostIds ?? NOTHING;
    this.renames = state.renames ?? NOTHING;
    this.aliases = state.aliases ?? NOTHING;
    this.originalReferences = state.originalReferences ?? NO_REFERENCES;
    this.written = state.written ?? NOTHING;
    this.holdsSecret = state.holdsSecret ?? false;
    this.content = state.content;
    this.built = state.content;
    this.asRead = asRead ?? this;
  }

  /** The whole resource, less its bookkeeping. */
  get object(): Mapping {
    return (this.built ??= withoutBookkeeping(this.origin.read(NOTHING) as Mapping));
  }

  /** One field outside the annotations, without building the rest. */
  read(path: Path): Value | undefined {
    return this.built ? getIn(this.built, path) : this.origin.read(path);
  }

  get pristine(): boolean {
    return this.content === undefined;
  }

  /** Oldest first; the last is the current one. */
  get ids(): readonly Id[] {
    return this.hasHistory ? [...this.hostIds, ...this.renames.map((rename) => rename.from), this.id] : [this.id];
  }

  get hasHistory(): boolean {
    return this.hostIds.length > 0 || this.renames.length > 0;
  }

  /** Whether its values must stay out of messages. */
  get sensitive(): boolean {
    return this.holdsSecret || this.id.kind === 'Secret';
  }

  with(changes: Partial<State>): Resource {
    return new Resource(this.stateWith(changes), this.asRead);
  }

  /** As `with`, for what is settled before a run: the result is its own asRead. */
  restarted(changes: Partial<State>): Resource {
    return new Resource(this.stateWith(changes));
  }

  /** The id follows the object; recording a rename is up to the caller. */
  withObject(object: Mapping, changes: Partial<State> = {}): Resource {
    const before = this.object;
    const sameHead =
      object.metadata === before.metadata && object.kind === before.kind && object.apiVersion === before.apiVersion;
    return this.with({ content: object, id: sameHead ? this.id : idOf(object), ...changes });
  }

  private stateWith(changes: Partial<State>): State {
    const {
      id,
      origin,
      placement,
      bookkeeping,
      hostIds,
      renames,
      aliases,
      originalReferences,
      written,
      holdsSecret,
      content,
    } = this;
    return {
      id,
      origin,
      placement,
      bookkeeping,
      hostIds,
      renames,
      aliases,
      originalReferences,
      written,
      holdsSecret,
      content,
      ...changes,
    };
  }
}
