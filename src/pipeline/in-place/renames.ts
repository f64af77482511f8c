// A run's own and later renames are undone before the steps, and the later ones made again after.
import { mayHaveNamespaceFields } from '../../kubernetes/namespace-fields.js';
import type { ReferenceContext } from '../../references/context.js';
import { fixReferences } from '../../references/follow.js';
import { hasOriginals } from '../../references/originals.js';
import { rewindReferences } from '../../references/rewind.js';
import { withSetNamespacesNoted, withSetNamespacesReplayed } from '../../references/set-namespaces.js';
import {
  describeChange,
  fieldOf,
  isEffective,
  isSignature,
  objectWithId,
  rename,
  type Change,
  type Rename,
} from '../../resource/rename.js';
import { fail, showId, type Report } from '../../report/report.js';
import { plural } from '../../report/wording.js';
import type { Origin, Resource } from '../../resource/resource.js';
import type { Authorship } from './authorship.js';

export class RenameHistory {
  /** The configs that follow this one: as the host says, and as any resource's renames show. */
  readonly later = new Set<string>();
  /** If so, references have followed this config's renames already. */
  replayedAny = false;
  private readonly undone = new Map<Origin, readonly Rename[]>();
  /** The resources with fields that a namespace step sets, as the steps found them. */
  private readonly beforeSteps = new Map<Origin, Resource>();
  private rewound = false;
  private context!: ReferenceContext;

  constructor(
    input: readonly Resource[],
    private readonly authorship: Authorship,
  ) {
    for (const resource of input) {
      const own = resource.renames.findIndex((each) => authorship.ownsRename(each, resource));
      if (own < 0) continue;
      for (const { by, level } of resource.renames.slice(own)) {
        if (level === resource.placement.level) this.later.add(by);
      }
    }
  }

  get undidAny(): boolean {
    return this.undone.size > 0;
  }

  undo(resources: readonly Resource[], context: ReferenceContext): readonly Resource[] {
    const { explain } = context.report;
    let hasFollowers = false;
    const rewound = resources.map((resource) => {
      const { renames, placement, origin } = resource;
      hasFollowers ||= resource.historyVersion !== undefined && hasOriginals(resource);
      if (renames.length === 0 || placement.locked) return resource;
      const first = this.firstUndone(renames, resource);
      if (first === renames.length) return resource;
      if (!this.undidAny) explain?.(0, 'heading', 'undoing earlier renames');
      const id = renames[first]!.from;
      this.undone.set(origin, renames.slice(first));
      explain?.(1, 'plain', `${showId(resource.id)} → ${showId(id)}`);
      return resource.with({ id, content: objectWithId(resource, id), renames: renames.slice(0, first) });
    });
    const keptOf = (changes: readonly Change[], resource: Resource): Change[] =>
      changes.slice(0, this.firstUndone(changes, resource));
    this.rewound = this.undidAny || hasFollowers;
    const result = this.rewound ? rewindReferences(resources, rewound, context, keptOf) : resources;
    this.context = context;
    for (const resource of result) {
      if (mayHaveNamespaceFields(resource.id)) this.beforeSteps.set(resource.origin, resource);
    }
    return result;
  }

  replay(stepped: readonly Resource[], report: Report): readonly Resource[] {
    const { context, beforeSteps } = this;
    let resources =
      beforeSteps.size === 0
        ? stepped
        : stepped.map((resource) => {
            const before = beforeSteps.get(resource.origin);
            return before && before !== resource ? withSetNamespacesNoted(before, resource, context) : resource;
          });
    if (!this.rewound) return resources;
    // References follow this config's renames first, as a later one may move a referent out of their reach.
    this.replayedAny = resources.some((resource) => this.toReplay(resource).length > 0);
    if (this.replayedAny) resources = fixReferences(resources, context);
    const replaced = new Map<string, number>();
    const moves = new Map<string, Change>();
    const describeOwn = (renames: readonly Rename[], resource: Resource): string[] =>
      renames.filter((each) => isEffective(each) && this.authorship.ownsRename(each, resource)).map(describeChange);
    if (this.replayedAny) report.explain?.(0, 'heading', 'renames of later configs');
    const replayed = resources.map((resource) => {
      const undone = this.undone.get(resource.origin) ?? [];
      const again = this.toReplay(resource);
      const result = again.reduce(rename, resource);
      for (const each of again) {
        if (each.operation === 'namespace' && resource.historyVersion === 1) moves.set(each.text, each);
      }
      if (again.length > 0) report.explain?.(1, 'change', `${showId(resource.id)} → ${showId(result.id)}`);
      const [old, now] = [describeOwn(undone, resource), describeOwn(result.renames, resource)];
      const [before, after] = [
        old.filter((each) => !now.includes(each)).join(', '),
        now.filter((each) => !old.includes(each)).join(', '),
      ];
      const news = `this config's earlier ${before} ${after ? `is replaced by ${after}` : 'is undone'}`;
      if (before !== '') replaced.set(news, (replaced.get(news) ?? 0) + 1);
      return result;
    });
    for (const [news, count] of replaced) report.add('info', `${news} on ${plural(count, 'resource')}`);
    return replayed.map((resource) => this.withNamespacesSetAgain(resource, moves));
  }

  /** History version 1 does not say which fields a namespace step set, so its `moves` are taken to have set them all. */
  private withNamespacesSetAgain(resource: Resource, moves: ReadonlyMap<string | undefined, Change>): Resource {
    const toReplay = (changes: readonly Change[], namespace: string | undefined): Change[] =>
      changes.length === 0 && moves.has(namespace)
        ? [moves.get(namespace)!]
        : changes.slice(this.firstUndone(changes, resource)).filter((each) => !this.isSuperseded(each, resource));
    return this.beforeSteps.has(resource.origin)
      ? withSetNamespacesReplayed(resource, toReplay, this.context)
      : resource;
  }

  /** The position of this config's first change, or else of the first later config's, or else the end. */
  private firstUndone(changes: readonly Change[], resource: Resource): number {
    const { authorship } = this;
    const { placement } = resource;
    // A package's pipeline runs before its parent's.
    const isLater = ({ by, level }: Change): boolean =>
      level > placement.level || (level === placement.level && (this.later.has(by) || authorship.later.has(by)));
    const own = changes.findIndex((each) => authorship.ownsRename(each, resource));
    const first = own >= 0 ? own : changes.findIndex(isLater);
    return first < 0 ? changes.length : first;
  }

  private toReplay(resource: Resource): Rename[] {
    return this.undone.get(resource.origin)?.filter((each) => !this.isSuperseded(each, resource)) ?? [];
  }

  /** Fails if this config has added a prefix or suffix that another had added already. */
  checkDoubling(resources: readonly Resource[]): void {
    const { authorship } = this;
    for (const resource of resources) {
      const before = resource.asRead.renames;
      for (const other of before) {
        const { operation, text } = other;
        if ((operation !== 'prefix' && operation !== 'suffix') || authorship.ownsRename(other, resource)) continue;
        const isOwnTwin = (each: Rename): boolean =>
          each.operation === operation && each.text === text && authorship.ownsRename(each, resource);
        if (!resource.renames.some(isOwnTwin) || before.some(isOwnTwin) || authorship.isListedBeside(other, resource)) {
          continue;
        }
        throw fail(
          `it has the ${describeChange(other)} already, from the config ${JSON.stringify(other.by)}, and this config would add it again. If that is this config under an old name, run it once under that name without the ${operation}, or change "by" in the krm-replace/history annotations. To add the text twice, list both configs in a Kptfile, or use two steps of one config`,
          { resource: resource.asRead },
        );
      }
    }
  }

  /** A config with a name or a file answers for all its renames. Others stack, but the last to assign a field wins. */
  private isSuperseded(undone: Change, resource: Resource): boolean {
    const isOwn = this.authorship.ownsRename(undone, resource);
    if (this.authorship.name !== undefined) return isOwn;
    if (!isSignature(undone.by) || (!isOwn && undone.level !== resource.placement.level)) return false;
    const assigns = fieldOf(undone.operation) === undone.operation;
    return resource.renames.some(
      (made) =>
        this.authorship.ownsRename(made, resource) &&
        (made.by === undone.by || ((assigns || (isOwn && made.byReplacement)) && made.operation === undone.operation)),
    );
  }
}
