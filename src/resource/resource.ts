import { mayCollectGarbage } from '../yaml/garbage.js';
import { getIn, type Mapping, type Path, type Value } from '../yaml/value.js';
import { bookkeepingIn, NO_BOOKKEEPING, withoutBookkeeping } from './bookkeeping.js';
import type { Draft, WrittenPath } from './draft.js';
import type { Rename } from './rename.js';
import { ANNOTATIONS, idOf, readId, type Id } from './id.js';

/** Where a resource stands in the input. It is the same object for every version of the resource. */
export interface Origin {
  /** The file's name for messages, if there is a file. */
  readonly file: string | undefined;
  /** The spellings of the file's path that `pathGlob` is tried on. */
  readonly paths: readonly string[];
  readonly line: number | undefined;
  /** For a resource that a step made: where the one that it was made from stands. */
  readonly madeFrom?: Origin;
  /** For a made Namespace: it is written out before the first resource that is in it, and not at the end. */
  readonly goesFirst?: boolean;
  /** A field as it was stored, bookkeeping included. */
  read(path: Path): Value | undefined;
}

export function originInMemory(value: Value, madeFrom?: Origin): Origin {
  return { file: undefined, paths: [], line: undefined, madeFrom, read: (path) => getIn(value, path) };
}

/** How a resource stands to the config that is running. The host says so, and no step changes it. */
export interface Placement {
  /** Configures a tool: never renamed, moved or written. */
  readonly locked: boolean;
  /** How many folders its package lies below the one whose config is running. */
  readonly level: number;
  /** In a kustomize build: whether it belongs to the kustomization that lists the config, to one above, or to neither. */
  readonly reach: 'own' | 'above' | 'outside';
}

type State = Pick<
  Resource,
  'id' | 'origin' | 'placement' | 'bookkeeping' | 'settledIds' | 'hostIds' | 'renames' | 'aliases' | 'written' | 'draft'
> & { readonly content: Mapping | undefined };

const NOTHING: readonly never[] = [];
export const ORDINARY: Placement = { locked: false, level: 0, reach: 'own' };

/** What most resources have none of. They then share one of these, which in a large stream saves a third of each. */
interface Extras {
  readonly placement: Placement;
  readonly bookkeeping: Mapping;
  /** Previous ids that no reference holds any more, oldest first. Only selectors see them. */
  readonly settledIds: readonly Id[];
  /** Previous ids that are not ours to undo or store, oldest first. */
  readonly hostIds: readonly Id[];
  /** More names that references may know it by: a copy has those of its source. */
  readonly aliases: readonly string[];
}

const NO_EXTRAS: Extras = {
  placement: ORDINARY,
  bookkeeping: NO_BOOKKEEPING,
  settledIds: NOTHING,
  hostIds: NOTHING,
  aliases: NOTHING,
};

function extrasWith(base: Extras, state: Partial<Extras>): Extras {
  const {
    placement = base.placement,
    bookkeeping = base.bookkeeping,
    settledIds = base.settledIds,
    hostIds = base.hostIds,
    aliases = base.aliases,
  } = state;
  const isSame =
    placement === base.placement &&
    bookkeeping === base.bookkeeping &&
    settledIds === base.settledIds &&
    hostIds === base.hostIds &&
    aliases === base.aliases;
  return isSame ? base : { placement, bookkeeping, settledIds, hostIds, aliases };
}

/** Immutable: a change gives a new Resource, which shares all that it can with the old. */
export class Resource {
  readonly id: Id;
  readonly origin: Origin;
  /** Ours, oldest first. They follow `hostIds`. */
  readonly renames: readonly Rename[];
  /** The fields that steps have written in this run. */
  readonly written: readonly WrittenPath[];
  /** Set until the step that is editing it ends. All its versions then show the newest fields, but their own metadata. */
  readonly draft: Draft | undefined;
  /** The version that the run began with. */
  readonly asRead: Resource;
  /** Undefined while it is what the origin holds. */
  private readonly content: Mapping | undefined;
  private readonly extras: Extras;
  private built: Mapping | undefined;

  constructor(state: Partial<State> & Pick<State, 'id' | 'origin'>, asRead?: Resource, base?: Resource) {
    mayCollectGarbage();
    this.id = state.id;
    this.origin = state.origin;
    this.extras = extrasWith(base?.extras ?? NO_EXTRAS, state);
    this.renames = state.renames ?? base?.renames ?? NOTHING;
    this.written = state.written ?? base?.written ?? NOTHING;
    this.draft = state.content ? state.draft : base?.draft;
    this.content = state.content ?? base?.content;
    this.built = this.content;
    this.asRead = asRead ?? this;
  }

  get placement(): Extras['placement'] {
    return this.extras.placement;
  }

  get bookkeeping(): Extras['bookkeeping'] {
    return this.extras.bookkeeping;
  }

  get settledIds(): Extras['settledIds'] {
    return this.extras.settledIds;
  }

  get hostIds(): Extras['hostIds'] {
    return this.extras.hostIds;
  }

  get aliases(): Extras['aliases'] {
    return this.extras.aliases;
  }

  /** The whole resource, less its bookkeeping. */
  get object(): Mapping {
    return this.draft?.object ?? (this.built ??= withoutBookkeeping(this.origin.read(NOTHING) as Mapping));
  }

  /** One field, without building the rest. An annotation that holds bookkeeping may show. */
  read(path: Path): Value | undefined {
    if (this.draft && path[0] !== 'metadata') return this.draft.get(path);
    return this.built ? getIn(this.built, path) : this.origin.read(path);
  }

  get pristine(): boolean {
    return this.content === undefined;
  }

  /** Oldest first; the last is the current one. */
  get ids(): readonly Id[] {
    return this.hasHistory ? [...this.hostIds, ...this.renames.map((rename) => rename.from), this.id] : [this.id];
  }

  get selectableIds(): readonly Id[] {
    return this.settledIds.length > 0 ? [...this.settledIds, ...this.ids] : this.ids;
  }

  get hasHistory(): boolean {
    return this.hostIds.length > 0 || this.renames.length > 0;
  }

  with(changes: Partial<State>): Resource {
    return new Resource({ id: this.id, origin: this.origin, ...changes }, this.asRead, this);
  }

  /** As `with`, for what is settled before a run: the result is its own `asRead`. */
  restarted(changes: Partial<State>): Resource {
    return new Resource({ id: this.id, origin: this.origin, ...changes }, undefined, this);
  }

  /** The id follows the object; recording a rename is up to the caller. */
  withObject(object: Mapping, changes: Partial<State> = {}): Resource {
    const before = this.content ?? this.object;
    const sameHead =
      object.metadata === before.metadata && object.kind === before.kind && object.apiVersion === before.apiVersion;
    return this.with({ content: object, id: sameHead ? this.id : idOf(object), ...changes });
  }
}

/** The resource that `origin` holds, or `stored` in its place. */
export function readResource(origin: Origin, stored?: Mapping): Resource {
  const read = (path: Path): Value | undefined => (stored ? getIn(stored, path) : origin.read(path));
  return new Resource({
    id: readId(read),
    origin,
    bookkeeping: bookkeepingIn(read(ANNOTATIONS)),
    content: stored && withoutBookkeeping(stored),
  });
}
