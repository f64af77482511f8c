// Makes a run safe to repeat: its own and later renames are undone before the steps, and the later ones made again
// after.
import { describeId, type Id } from '../../resource/id.js';
import {
  describeChange,
  fieldOf,
  idAfter,
  isEffective,
  isSignature,
  objectWithId,
  rename,
  signature,
  type Rename,
} from '../../resource/history/rename.js';
import type { Origin, Resource } from '../../resource/resource.js';
import { plural } from '../../resource/messages/wording.js';
import { getIn, textOf } from '../../yaml/value.js';
import { rewindReferences } from '../../references/rewind.js';
import { withNamespaceFields } from '../../steps/rename/namespace-fields.js';
import { authorsOf, type Plan, type Run } from '../../steps/step.js';

const STEP_KEYS = { prefix: 'namePrefix', suffix: 'nameSuffix', namespace: 'namespace' } as const;

export class Rewind {
  private readonly undone = new Map<Origin, readonly Rename[]>();
  private planned: ReadonlySet<string | undefined> | undefined;
  private authors: ReadonlySet<string> | undefined;

  /** `later` names the configs that the host is known to run after this one. */
  constructor(
    private readonly plan: Plan,
    private readonly later: ReadonlySet<string>,
  ) {}

  get undidAny(): boolean {
    return this.undone.size > 0;
  }

  undo(resources: readonly Resource[], run: Run): readonly Resource[] {
    const later = this.laterAuthors(resources);
    const rewound = resources.map((resource) => {
      const { renames, placement, origin } = resource;
      if (renames.length === 0 || placement.locked) return resource;
      const own = renames.findIndex((each) => this.owns(each, resource));
      // A package's pipeline runs before its parent's.
      const first =
        own >= 0
          ? own
          : renames.findIndex(
              ({ by, level }) => level > placement.level || (level === placement.level && later.has(by)),
            );
      if (first < 0) return resource;
      if (!this.undidAny) run.report.explain?.(0, 'heading', 'undoing earlier runs');
      const id = renames[first]!.from;
      this.undone.set(origin, renames.slice(first));
      run.report.explain?.(1, 'plain', `${describeId(resource.id)} → ${describeId(id)}`);
      return resource.with({ id, content: objectWithId(resource, id), renames: renames.slice(0, first) });
    });
    return this.undidAny ? rewindReferences(resources, rewound, run) : resources;
  }

  replay(resources: readonly Resource[], run: Run): readonly Resource[] {
    if (!this.undidAny) return resources;
    const replaced = new Map<string, number>();
    const namespaces = new Set<string>();
    const describeOwn = (renames: readonly Rename[], resource: Resource): string[] =>
      renames.filter((each) => this.owns(each, resource) && isEffective(each)).map(describeChange);
    run.report.explain?.(0, 'heading', 'renames of later configs');
    const replayed = resources.map((resource) => {
      const undone = this.undone.get(resource.origin) ?? [];
      const again = undone.filter((each) => !this.isSuperseded(each, resource));
      const result = again.reduce(rename, resource);
      for (const { operation, text } of again) if (operation === 'namespace') namespaces.add(text);
      if (again.length > 0) run.report.explain?.(1, 'change', `${describeId(resource.id)} → ${describeId(result.id)}`);
      const [old, now] = [describeOwn(undone, resource), describeOwn(result.renames, resource)];
      const [before, after] = [
        old.filter((each) => !now.includes(each)).join(', '),
        now.filter((each) => !old.includes(each)).join(', '),
      ];
      const news = `this config's earlier ${before} ${after ? `is replaced by ${after}` : 'is undone'}`;
      if (before !== '') replaced.set(news, (replaced.get(news) ?? 0) + 1);
      return result;
    });
    for (const [news, count] of replaced) run.report.add('info', `${news} on ${plural(count, 'resource')}`);
    if (namespaces.size === 0) return replayed;
    // A later namespace step had also set these fields, on resources that need have no history.
    return replayed.map((resource) =>
      withNamespaceFields(resource, (path) =>
        [textOf(getIn(resource.asRead.object, path))].find((arrived) => namespaces.has(arrived)),
      ),
    );
  }

  formerIds(resource: Resource): Id[] {
    const undone = this.undone.get(resource.origin);
    if (!undone || this.plan.name === undefined) return [];
    const planned = (this.planned ??= new Set(this.plan.steps.map((step) => step.signature?.())));
    const isPlanned = ({ operation, text }: Rename): boolean =>
      operation === 'kind' || operation === 'name' || planned.has(signature(STEP_KEYS[operation], text));
    const first = undone.findIndex((each) => this.owns(each, resource) && isEffective(each) && !isPlanned(each));
    return first < 0
      ? []
      : undone
          .slice(first)
          .map((each) => idAfter(each.from, each))
          .toReversed();
  }

  private owns({ by, level }: Rename, { placement }: Resource): boolean {
    this.authors ??= new Set(authorsOf(this.plan));
    return level === placement.level && this.authors.has(by);
  }

  /** Also those that follow ours in any resource's history. */
  private laterAuthors(resources: readonly Resource[]): Set<string> {
    const later = new Set(this.later);
    for (const resource of resources) {
      const own = resource.renames.findIndex((each) => this.owns(each, resource));
      if (own >= 0) {
        for (const { by, level } of resource.renames.slice(own)) if (level === resource.placement.level) later.add(by);
      }
    }
    return later;
  }

  /** A named config answers for all its renames. Nameless ones stack, but the last to assign a field wins. */
  private isSuperseded(undone: Rename, resource: Resource): boolean {
    if (this.plan.name !== undefined) return this.owns(undone, resource);
    if (!isSignature(undone.by) || undone.level !== resource.placement.level) return false;
    const assigns = fieldOf(undone.operation) === undone.operation;
    return resource.renames.some(
      (made) =>
        this.owns(made, resource) && (made.by === undone.by || (assigns && made.operation === undone.operation)),
    );
  }
}
