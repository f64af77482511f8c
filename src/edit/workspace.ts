// The one way in which steps choose and change resources.
import type { Kinds } from '../kubernetes/kinds.js';
import type { ReferenceContext } from '../references/context.js';
import { checkHashFollows, resolvedValue } from '../references/copied.js';
import { hasOtherNames } from '../references/follow.js';
import type { PlaceholderValues } from '../references/text/fields.js';
import { CHECKSUM_PATH } from '../resource/annotations.js';
import { withoutBookkeeping } from '../resource/bookkeeping.js';
import { Draft } from '../resource/draft.js';
import { rename, renamesByWrite, type Operation } from '../resource/rename.js';
import { sameId } from '../resource/id.js';
import { fail, showId, type Location, type Report } from '../report/report.js';
import type { Origin, Resource } from '../resource/resource.js';
import type { Scope } from '../select/scope.js';
import { getIn, type Mapping, type Path, type Value } from '../yaml/value.js';
import { ResourceEditor, type EditorContext } from './editor.js';
import type { Carried, Target } from './target.js';
import { ResourceSet } from './resource-set.js';
import { StepScope } from './step-scope.js';
import type { Usage } from './usage.js';

export class Workspace extends ResourceSet {
  readonly report: Report;
  readonly kinds: Kinds;
  /** What `drop` took away, and where the config says so. */
  readonly dropped = new Map<Resource, Location>();
  private readonly editorContext: EditorContext;
  private stepScope: StepScope;
  private drafted: Origin[] = [];
  private hasRenames: boolean | undefined;

  constructor(
    resources: readonly Resource[],
    readonly context: ReferenceContext,
    readonly usage: Usage,
  ) {
    super(resources);
    this.report = context.report;
    this.kinds = context.kinds;
    this.editorContext = { report: context.report, kinds: context.kinds, usage, total: { characters: 0 } };
    this.stepScope = new StepScope({ reject: [] }, this);
  }

  /** For the pipeline. Steps that share a scope object share what it chose. */
  runStep(step: () => void, scope: Scope): void {
    if (scope !== this.stepScope.scope) this.stepScope = new StepScope(scope, this);
    step();
    for (const origin of this.drafted.splice(0)) {
      const resource = this.versionOf({ origin });
      if (resource?.draft) this.put(resource.with({ content: resource.object }));
    }
  }

  /** Calls `act` for each resource that the step's own `select` and `reject` choose. */
  forEachInScope(act: (resource: Resource, why: () => string) => void): void {
    this.stepScope.forEach(act);
  }

  /** Calls `act` for each resource that a target chooses, within the step's scope. Gives all that it selects, rejected or not. */
  forEachTarget(target: Scope, act: (resource: Resource) => void): Resource[] {
    return this.stepScope.forEachTarget(target, act);
  }

  /** What a target would choose, with no warning or explanation. */
  chosenBy(target: Scope): Resource[] {
    return this.stepScope.chosenBy(target);
  }

  /** A field's value, with the references in it naming their referents as those are now. */
  resolved(resource: Resource, path: Path, placeholders?: PlaceholderValues): Value | undefined {
    this.hasRenames ??= this.resources.some(hasOtherNames);
    if (this.hasRenames) return resolvedValue(this.catalog, resource, path, this.context, placeholders);
    return resource.draft ? resource.draft.get(path) : getIn(resource.object, path);
  }

  /** The ConfigMaps and Secrets of the input that a pod template's checksum is of. For final steps, which see references fixed. */
  dataUsedBy(resource: Resource, template: Path): Resource[] {
    const { dataUsedByPod } = require('../references/pod-data.js') as typeof import('../references/pod-data.js');
    // The references that the host will fix still hold old names.
    const current = this.context.underKustomize
      ? resource.withObject(this.resolved(resource, []) as Mapping)
      : resource;
    const used = dataUsedByPod(this.catalog, current, template, this.context);
    const path = [...template, ...CHECKSUM_PATH];
    for (const on of used) this.usage.dependencies.push({ origin: resource.origin, path, on });
    return used;
  }

  /**
   * Changes fields of the resource's current version. `carried` is the value that is being written. Without a target,
   * the edits are the step's own doing: they are not explained, and count as no user's write.
   */
  edit(given: Resource, target: Target | undefined, change: (editor: ResourceEditor) => void, carried?: Carried): void {
    const before = this.versionOf(given)!;
    const draft = before.draft ?? new Draft(before.object, [...before.written]);
    draft.release();
    const editor = new ResourceEditor(before, draft, this.editorContext, target, carried);
    change(editor);
    editor.finish();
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
    this.put(sameId(before.id, after.id) ? after : this.withNewId(before, after, target));
  }

  /** Gives the new version. */
  rename(given: Resource, operation: Operation, text: string): Resource {
    this.hasRenames = true;
    return this.put(rename(this.versionOf(given)!, { operation, text }));
  }

  override replace(replaced: ReadonlyMap<Resource, Resource | undefined>, added: readonly Resource[]): void {
    const { made, exchanged } = this.usage;
    if ([...replaced.values(), ...added].some((each) => each && hasOtherNames(each))) this.hasRenames = true;
    for (const resource of added) made.set(resource.origin, resource);
    for (const [old, resource] of replaced) {
      if (resource?.written.some((path) => path.length === 0)) made.set(old.origin, resource);
      else if (resource) exchanged.set(old.origin, [old, resource]);
    }
    super.replace(replaced, added);
  }

  override reset(resources: readonly Resource[]): void {
    this.hasRenames = undefined;
    super.reset(resources);
  }

  private withNewId(before: Resource, after: Resource, target: Target | undefined): Resource {
    const lostName = after.id.name === '' && before.id.name !== '' && !after.read(['metadata', 'generateName']);
    if (after.id.kind === '' || lostName) {
      throw fail('the write would leave the resource without a kind or a name', { at: target?.at, resource: before });
    }
    this.report.explain?.(3, 'change', `renamed to ${showId(after.id)}`);
    if (target?.leavesReferences) return after.with({ settledIds: [...before.settledIds, before.id] });
    this.hasRenames = true;
    return after.with({ renames: renamesByWrite(before, after.id) });
  }
}
