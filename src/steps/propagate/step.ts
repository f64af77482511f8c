import { identityOf, namespaceOrDefault } from '../../resource/id.js';
import { describeResource, fail, showId } from '../../report/report.js';
import { showText } from '../../report/wording.js';
import { withFileAnnotations } from '../../resource/origins.js';
import type { Resource } from '../../resource/resource.js';
import { count, LIMITS } from '../../yaml/limits.js';
import { equal, type Mapping } from '../../yaml/value.js';
import type { Run, Step } from '../step.js';
import { newResource } from './copy.js';
import { Coverage } from './coverage.js';
import { readHierarchy, type Namespace } from './hierarchy.js';
import { isCopy, sourceNamespaceOf } from './hnc.js';
import { isActive, modesOf, type Modes } from './modes.js';
import { managedTest, namespaceObjects } from './namespace-metadata.js';
import type { PropagateOptions } from './options.js';
import { admissionTo, sourcesByNamespace, type Inheritable } from './sources.js';
import { Warnings } from './warnings.js';

/** Copies in the input are made anew, so the steps before `propagate` must not see them. */
export function setCopiesAside(options: PropagateOptions): Step {
  return (run) => {
    const modeOf = modesOf(run.resources, options, run);
    run.setAside((resource) => isActive(modeOf(resource.id)) && isCopy(resource));
  };
}

export function propagateStep(options: PropagateOptions): Step {
  return (run) => {
    run.bringBack();
    new Propagation(options, run).apply();
  };
}

class Propagation {
  private readonly modeOf: Modes;
  private readonly namespaces: readonly Namespace[];
  /** The resources of the kinds that propagate. */
  private readonly concerned: readonly Resource[];
  /** The copies of the input that have not been dealt with yet. */
  private readonly unclaimed: Set<Resource>;
  private readonly coverage: Coverage;
  /** `concerned`, by identity. */
  private readonly standing = new Map<string, Resource>();
  /** What becomes of resources of the input; undefined for one that goes. */
  private readonly replaced = new Map<Resource, Resource | undefined>();
  private readonly added: Resource[] = [];
  private readonly warnings = new Warnings();
  private readonly total = { copies: 0, characters: 0 };

  constructor(
    private readonly options: PropagateOptions,
    private readonly run: Run,
  ) {
    const { resources } = run;
    this.modeOf = modesOf(resources, options, run);
    this.namespaces = readHierarchy(resources, options, run);
    this.concerned = resources.filter(({ id, placement }) => isActive(this.modeOf(id)) && !placement.locked);
    const copies = this.concerned.filter(isCopy);
    this.unclaimed = new Set(copies);
    this.coverage = new Coverage(resources, this.namespaces, copies);
    // Another config's prefix may have taken an earlier copy for a new resource.
    for (const copy of copies) this.standing.set(identityOf(copy.ids[0]!), copy);
    for (const resource of this.concerned) {
      const identity = identityOf(resource.id);
      if (!this.unclaimed.has(resource) || !this.standing.has(identity)) this.standing.set(identity, resource);
    }
  }

  apply(): void {
    const { namespaces, replaced, options, run } = this;
    for (const doubt of this.coverage.doubts) run.report.add('warning', doubt, { at: options.at });
    const objects = namespaceObjects(namespaces, options);
    const isManaged = managedTest(namespaces, options, 'labels');
    const candidates = this.concerned.filter((resource) => !this.unclaimed.has(resource));
    const own = sourcesByNamespace(candidates, namespaces, this.modeOf, options, run);
    const passedDown = new Map<Namespace | undefined, readonly Inheritable[]>();
    for (const namespace of namespaces) {
      const inherited = passedDown.get(namespace.parent) ?? [];
      const object = this.updateNamespace(namespace, objects.get(namespace)!);
      this.inherit(namespace.name, admissionTo(namespace, object, isManaged), inherited);
      const surviving = own.get(namespace.name)?.filter(({ resource }) => !replaced.has(resource));
      if (!surviving) passedDown.set(namespace, inherited);
      else if (options.onConflict === 'keep') passedDown.set(namespace, [...surviving, ...inherited]);
      else passedDown.set(namespace, [...inherited, ...surviving]);
    }
    for (const copy of this.unclaimed) this.removeIfStale(copy);
    for (const resource of run.resources) {
      if (this.modeOf(resource.id) === undefined && isCopy(resource)) this.warnings.unlistedKind(resource);
    }
    this.warnings.report(run.report, options.at);
    run.replace(replaced, withFileAnnotations(this.added, run.resources));
  }

  private removeIfStale(copy: Resource): void {
    const reason = this.modeOf(copy.id) === 'Remove' ? undefined : this.coverage.whyKept(copy);
    if (reason) return this.warnings.keptCopy(copy, reason);
    this.replaced.set(copy, undefined);
    this.run.report.explain?.(1, 'change', `${describeResource(copy)}: removed, as it has no source now`);
  }

  /** Gives the Namespace as it will be. */
  private updateNamespace(namespace: Namespace, wanted: Mapping): Mapping {
    const { name, parent, resource, anchor } = namespace;
    const changes = resource !== undefined && wanted !== resource.object;
    const reason = changes && this.coverage.whyLabelsStay(namespace);
    if (reason) {
      this.warnings.keptLabels(name, reason);
      return resource.object;
    }
    if (changes) this.replaced.set(resource, resource.withObject(wanted));
    if (!resource && anchor) this.added.push(newResource(wanted, anchor));
    const news = changes ? ', relabelled' : !resource && anchor ? ', made for its anchor' : '';
    if (parent || news) {
      this.run.report.explain?.(
        1,
        'plain',
        `namespace ${showText(name)}${parent ? `, child of ${showText(parent.name)}` : ''}${news}`,
      );
    }
    return wanted;
  }

  /** Of the `sources` that may come here, the first of each kind and name wins. */
  private inherit(namespace: string, admits: ReturnType<typeof admissionTo>, sources: readonly Inheritable[]): void {
    const taken = new Set<string>();
    for (const source of sources) {
      const { id } = source.resource;
      const identity = identityOf({ ...id, namespace });
      if (taken.has(identity)) continue;
      const admitted = admits(source);
      if (admitted === false) {
        this.run.report.explain?.(2, 'skip', `${showId(id)}: kept out by its annotation`);
        continue;
      }
      taken.add(identity);
      const old = this.standing.get(identity);
      if (old) this.unclaimed.delete(old);
      if (admitted !== true) this.warnings.unknownLabel(source.resource, admitted, namespace);
      else if (!old || this.mayReplace(old, source.resource)) this.copy(source, namespace, old);
    }
  }

  private mayReplace(old: Resource, source: Resource): boolean {
    const from = namespaceOrDefault(source.id);
    if (isCopy(old)) {
      // Its own source might still win, if only it were in the input.
      const reason = sourceNamespaceOf(old) !== from && this.coverage.isBelowSource(old) && this.coverage.whyKept(old);
      if (reason) this.warnings.keptCopy(old, reason);
      return !reason;
    }
    const { onConflict, at } = this.options;
    if (onConflict === 'fail') {
      const advice =
        'rename one, keep the source out with an exception annotation, or set onConflict to overwrite or keep';
      throw fail(
        `conflict: namespace ${showText(namespaceOrDefault(old.id))} has its own, and would inherit ${describeResource(source)} from namespace ${showText(from)}; ${advice}`,
        { at, resource: old },
      );
    }
    if (onConflict === 'keep') {
      this.run.report.explain?.(2, 'skip', `${showId(source.id)}: the namespace keeps its own`);
    }
    return onConflict === 'overwrite';
  }

  private copy(source: Inheritable, namespace: string, old: Resource | undefined): void {
    this.checkLimits(source);
    const copy = source.copy(namespace, old);
    if (old) this.replaced.set(old, copy);
    else this.added.push(copy);
    const { explain } = this.run.report;
    if (!explain) return;
    const subject = showId(source.resource.id);
    if (old && equal(old.object, copy.object)) explain(2, 'skip', `${subject}: its copy is up to date`);
    else {
      explain(
        2,
        'change',
        `${subject}: ${!old ? 'copied' : isCopy(old) ? 'its copy is refreshed' : "overwrites the namespace's own"}`,
      );
    }
  }

  private checkLimits({ characters }: Inheritable): void {
    const { total } = this;
    total.characters += characters;
    if (++total.copies > LIMITS.copies || total.characters > LIMITS.writtenCharacters) {
      throw fail(
        `the copies would be past the limit of ${count(LIMITS.copies)} copies or ${count(LIMITS.writtenCharacters)} characters`,
        { at: this.options.at },
      );
    }
  }
}
