// A run's own and later renames are undone before the steps, and the later ones made again after.
import {
  describeChange,
  fieldOf,
  isEffective,
  isSignature,
  objectWithId,
  rename,
  type Rename,
} from '../../resource/history/rename.js';
import { rewindReferences } from '../../references/rewind.js';
import type { ReferenceContext } from '../../references/context.js';
import { fail, showId, type Report } from '../../resource/messages/report.js';
import { plural } from '../../resource/messages/wording.js';
import type { Origin, Resource } from '../../resource/resource.js';
import { withNamespaceFields } from '../../steps/rename/namespace-fields.js';
import { getIn, textOf } from '../../yaml/value.js';
import type { Authorship } from './authorship.js';

export class RenameHistory {
  /** The configs that follow this one: as the host says, and as any resource's renames show. */
  readonly later = new Set<string>();
  private readonly undone = new Map<Origin, readonly Rename[]>();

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
      hasFollowers ||= resource.historyVersion !== undefined && Object.keys(resource.originalReferences).length > 0;
      if (renames.length === 0 || placement.locked) return resource;
      const own = renames.findIndex((each) => this.authorship.ownsRename(each, resource));
      // A package's pipeline runs before its parent's.
      const isLater = ({ by, level }: Rename): boolean =>
        level > placement.level || (level === placement.level && (this.later.has(by) || this.authorship.later.has(by)));
      const first = own >= 0 ? own : renames.findIndex(isLater);
      if (first < 0) return resource;
      if (!this.undidAny) explain?.(0, 'heading', 'undoing earlier renames');
      const id = renames[first]!.from;
      this.undone.set(origin, renames.slice(first));
      explain?.(1, 'plain', `${showId(resource.id)} → ${showId(id)}`);
      return resource.with({ id, content: objectWithId(resource, id), renames: renames.slice(0, first) });
    });
    return this.undidAny || hasFollowers ? rewindReferences(resources, rewound, context) : resources;
  }

  replay(resources: readonly Resource[], report: Report): readonly Resource[] {
    if (!this.undidAny) return resources;
    const replaced = new Map<string, number>();
    const namespaces = new Set<string>();
    const describeOwn = (renames: readonly Rename[], resource: Resource): string[] =>
      renames.filter((each) => isEffective(each) && this.authorship.ownsRename(each, resource)).map(describeChange);
    report.explain?.(0, 'heading', 'renames of later configs');
    const replayed = resources.map((resource) => {
      const undone = this.undone.get(resource.origin) ?? [];
      const again = undone.filter((each) => !this.isSuperseded(each, resource));
      const result = again.reduce(rename, resource);
      for (const { operation, text } of again) if (operation === 'namespace') namespaces.add(text);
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
    if (namespaces.size === 0) return replayed;
    // A later namespace step had also set these fields, on resources that need have no history.
    return replayed.map((resource) =>
      withNamespaceFields(resource, (path) =>
        [textOf(getIn(resource.asRead.object, path))].find((stood) => namespaces.has(stood)),
      ),
    );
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
  private isSuperseded(undone: Rename, resource: Resource): boolean {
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
