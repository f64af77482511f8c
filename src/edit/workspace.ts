// The resources of a run, and the one way in which steps choose and change them.
import type { Kinds } from '../kubernetes/kinds.js';
import type { ReferenceContext } from '../references/context.js';
import { checkHashFollows, resolvedValue } from '../references/copied.js';
import { hasOtherNames } from '../references/follow.js';
import { withoutBookkeeping } from '../resource/bookkeeping.js';
import { Draft } from '../resource/draft.js';
import { rename, renamesByWrite, type Operation } from '../resource/rename.js';
import { sameId } from '../resource/id.js';
import { describeResource, fail, KrmReplaceError, showId, type Report } from '../report/report.js';
import type { Origin, Resource } from '../resource/resource.js';
import { Catalog } from '../select/catalog.js';
import { checkScope } from '../select/hints.js';
import { describeChosen, forEachChosen, judge, type Limit, type Scope, type Verdict } from '../select/scope.js';
import { getIn, type Mapping, type Path, type Value } from '../yaml/value.js';
import { ResourceEditor } from './editor.js';
import type { Carried, Journal, Target } from './journal.js';

const EVERYTHING: Scope = { reject: [] };

export class Workspace {
  readonly report: Report;
  readonly kinds: Kinds;
  /** The current version of each resource. */
  catalog: Catalog;
  private readonly editorContext: ConstructorParameters<typeof ResourceEditor>[2];
  private positions: Map<Origin, number> | undefined;
  private drafted: Origin[] = [];
  private hasRenames: boolean | undefined;
  private scope = EVERYTHING;
  /** What the scope selected as its first step began, if it is a real scope. */
  private atStart: Map<Origin, { readonly resource: Resource; readonly verdict: Verdict }> | undefined;
  private limit: Limit | undefined;
  private author: () => string = () => '';
  /** All resources in order, while some of them are set aside. */
  private aside: { readonly all: readonly Resource[]; readonly hidden: ReadonlySet<Resource> } | undefined;

  constructor(
    resources: readonly Resource[],
    readonly context: ReferenceContext,
    readonly journal?: Journal,
  ) {
    this.report = context.report;
    this.kinds = context.kinds;
    this.catalog = new Catalog(resources);
    this.editorContext = { report: context.report, kinds: context.kinds, total: { characters: 0 } };
  }

  get resources(): readonly Resource[] {
    return this.catalog.resources;
  }

  /** For the pipeline. Steps that share a scope object share what it chose. Renames are credited to `author`. */
  runStep(step: (workspace: Workspace) => void, scope: Scope, author: () => string): void {
    if (scope !== this.scope) {
      this.atStart = scope.select || scope.reject.length > 0 ? this.selectedBy(scope) : undefined;
    }
    [this.scope, this.author, this.limit] = [scope, author, undefined];
    step(this);
    for (const origin of this.drafted.splice(0)) {
      const resource = this.versionOf({ origin });
      if (resource?.draft) this.put(resource.with({ content: resource.object }));
    }
  }

  /** Undefined if it is gone. */
  versionOf({ origin }: Pick<Resource, 'origin'>): Resource | undefined {
    return this.resources[this.positionOf(origin) ?? -1];
  }

  /** Calls `act` for each resource that the step's own `select` and `reject` choose. */
  forEachInScope(act: (resource: Resource, why: () => string) => void): void {
    if (!this.atStart) {
      return void forEachChosen(this.catalog, this.scope, this, 1, ({ position }) => {
        const resource = this.resources[position]!;
        act(resource, () => showId(resource.id));
      });
    }
    // For its warnings.
    this.limitOfStep();
    for (const { resource: chosen, verdict } of this.atStart.values()) {
      const resource = this.versionOf(chosen);
      if (verdict.refusal) this.report.explain?.(1, 'skip', `${describeResource(chosen)}: ${verdict.refusal()}`);
      else if (resource) {
        act(resource, () => (this.scope.select ? describeChosen(chosen, verdict) : showId(resource.id)));
      }
    }
  }

  /** Calls `act` for each resource that a target chooses, within the step's scope. Gives all that it selects, rejected or not. */
  forEachTarget(target: Scope, act: (resource: Resource) => void): Resource[] {
    const visit = (verdict: Verdict): void => {
      const resource = this.resources[verdict.position]!;
      this.report.explain?.(2, 'plain', describeChosen(resource, verdict));
      act(resource);
    };
    return forEachChosen(this.catalog, target, this, 2, visit, this.limitOfStep());
  }

  /** What a target would choose, with no warning or explanation. */
  chosenBy(target: Scope): Resource[] {
    return judge(this.catalog, target, this, this.limitOfStep()).flatMap(({ position, refusal }) =>
      refusal ? [] : [this.resources[position]!],
    );
  }

  /** A field's value, with the references in it naming their referents as those are now. */
  resolved(resource: Resource, path: Path): Value | undefined {
    this.hasRenames ??= this.resources.some(hasOtherNames);
    return this.hasRenames
      ? resolvedValue(this.catalog, resource, path, this.context)
      : resource.draft
        ? resource.draft.get(path)
        : getIn(resource.object, path);
  }

  /** The ConfigMaps and Secrets of the input that a pod template reads. For final steps, which see references fixed. */
  dataUsedBy(resource: Resource, template: Path): Resource[] {
    const { dataUsedByPod } = require('../references/pod-data.js') as typeof import('../references/pod-data.js');
    // The references that the host will fix still hold old names.
    const current = this.context.underKustomize
      ? resource.withObject(this.resolved(resource, []) as Mapping)
      : resource;
    return dataUsedByPod(this.catalog, current, template, this.context);
  }

  /**
   * Changes fields of the resource's current version. `carried` is the value that is being written. Without a target,
   * the edits are the step's own doing: they are not explained, and count as no user's write.
   */
  edit(given: Resource, target: Target | undefined, change: (editor: ResourceEditor) => void, carried?: Carried): void {
    const before = this.versionOf(given)!;
    const draft = before.draft ?? new Draft(before.object, [...before.written]);
    draft.release();
    const log = this.journal?.open(before, draft, target);
    const editor = new ResourceEditor(before, draft, this.editorContext, target, carried, log);
    try {
      change(editor);
      editor.finish();
    } catch (error) {
      if (!(error instanceof KrmReplaceError && log?.survives())) throw error;
    }
    if (!editor.changed && editor.written.length === 0) return;
    for (const path of editor.written) draft.written.push(path);
    // Ids and indexes are read from the metadata of each version, so it must not change under them.
    if (draft.root.metadata !== (before.draft ? before.read(['metadata']) : before.object.metadata)) {
      const { object } = draft;
      draft.root = withoutBookkeeping(object);
      if (draft.root !== object) {
        editor.warn(
          'annotations that hold bookkeeping cannot be written, and are left as they are',
          'metadata.annotations',
        );
      }
    }
    if (!before.draft) this.drafted.push(before.origin);
    const after = before.withObject(draft.root, { draft, written: draft.written });
    for (const { hashed, path } of editor.hashedNames) {
      checkHashFollows(after, [path], hashed, target!.at, this.context);
    }
    this.put(sameId(before.id, after.id) ? after : this.withRenames(before, after, target));
  }

  /** Gives the new version. */
  rename(given: Resource, operation: Operation, text: string): Resource {
    const resource = this.versionOf(given)!;
    this.hasRenames = true;
    return this.put(rename(resource, { operation, text, by: this.author(), level: resource.placement.level }));
  }

  /** Replaces resources as a whole, removes those that map to undefined, and adds new ones at the end. */
  replace(replaced: ReadonlyMap<Resource, Resource | undefined>, added: readonly Resource[]): void {
    const byOrigin = new Map(Array.from(replaced, ([old, resource]) => [old.origin, resource]));
    for (const old of replaced.keys()) this.journal?.forget(old);
    this.reset([
      ...this.resources.flatMap((each) => (byOrigin.has(each.origin) ? (byOrigin.get(each.origin) ?? []) : each)),
      ...added,
    ]);
  }

  /** Keeps resources from the steps that follow, until one calls `bringBack`. */
  setAside(test: (resource: Resource) => boolean): void {
    const hidden = new Set(this.resources.filter(test));
    if (hidden.size === 0) return;
    this.aside = { all: this.resources, hidden };
    this.reset(this.resources.filter((resource) => !hidden.has(resource)));
  }

  bringBack(): void {
    const { aside } = this;
    this.aside = undefined;
    if (!aside) return;
    const known = new Set(aside.all.map(({ origin }) => origin));
    this.reset([
      ...aside.all.flatMap((each) => (aside.hidden.has(each) ? each : (this.versionOf(each) ?? []))),
      ...this.resources.filter(({ origin }) => !known.has(origin)),
    ]);
  }

  /** For the pipeline, whose own phases work on whole lists. */
  reset(resources: readonly Resource[]): void {
    if (resources === this.resources) return;
    [this.catalog, this.positions, this.hasRenames] = [new Catalog(resources), undefined, undefined];
  }

  private positionOf(origin: Origin): number | undefined {
    if (!this.positions) {
      this.positions = new Map();
      for (let position = 0; position < this.resources.length; position++) {
        this.positions.set(this.resources[position]!.origin, position);
      }
    }
    return this.positions.get(origin);
  }

  private put(resource: Resource): Resource {
    this.catalog.set(this.positionOf(resource.origin)!, resource);
    return resource;
  }

  private selectedBy(scope: Scope): Workspace['atStart'] {
    return new Map(
      judge(this.catalog, scope, this).map((verdict) => {
        const resource = this.resources[verdict.position]!;
        return [resource.origin, { resource, verdict }];
      }),
    );
  }

  private limitOfStep(): Limit | undefined {
    const { atStart, scope } = this;
    if (atStart && !this.limit) {
      const verdicts = [...atStart].flatMap(([origin, { verdict }]) => {
        const position = this.positionOf(origin);
        return position === undefined ? [] : { ...verdict, position };
      });
      checkScope(this.catalog, scope, verdicts, this);
      this.limit = { ...scope, atStart: (resource) => atStart.get(resource.origin)?.resource ?? resource };
    }
    return this.limit;
  }

  private withRenames(before: Resource, after: Resource, target: Target | undefined): Resource {
    const losesName = after.id.name === '' && before.id.name !== '' && !after.read(['metadata', 'generateName']);
    if (after.id.kind === '' || losesName) {
      throw fail('the write would leave the resource without a kind or a name', { at: target?.at, resource: before });
    }
    this.hasRenames = true;
    this.report.explain?.(3, 'change', `renamed to ${showId(after.id)}`);
    return after.with({ renames: renamesByWrite(before, after.id, this.author()) });
  }
}
