import { Catalog } from '../../resource/selectors/catalog.js';
import { describeId, identityOf, LABELS, namespaceOrDefault } from '../../resource/id.js';
import { meetsAll, type Requirement } from '../../resource/selectors/label-selector.js';
import { describeResource, fail } from '../../resource/messages/report.js';
import type { Resource } from '../../resource/resource.js';
import { count, LIMITS } from '../../yaml/limits.js';
import { child, equal, getIn, type Mapping } from '../../yaml/value.js';
import { measure } from '../../yaml/measure.js';
import { forEachChosen } from '../../resource/selectors/scope.js';
import type { Run, Scope, Step } from '../step.js';
import { copier, newResource } from './copy.js';
import { reachOf } from './exceptions.js';
import { readHierarchy, type Namespace } from './hierarchy.js';
import { isCopy } from './hnc.js';
import { modesOf } from './modes.js';
import { namespaceObjects } from './namespace-metadata.js';
import type { Mode, PropagateOptions } from './options.js';

interface Inheritable {
  readonly resource: Resource;
  readonly requirements: readonly Requirement[];
  readonly characters: number;
  readonly copy: ReturnType<typeof copier>;
}

/** Copies in the input are made anew, so the steps before `propagate` must not see them. */
export function setCopiesAside(options: PropagateOptions): Step {
  return (run) => {
    const modeOf = modesOf(run.resources, options, run);
    run.setAside((resource) => modeOf(resource.id) !== 'Ignore' && isCopy(resource));
  };
}

export function propagateStep(options: PropagateOptions): Step {
  return (run) => {
    run.bringBack();
    new Propagation(run.resources, options, run).apply();
  };
}

class Propagation {
  private readonly modeOf: (kind: Resource['id']) => Mode;
  /** What becomes of resources of the input; undefined for one that goes. */
  private readonly replaced = new Map<Resource, Resource | undefined>();
  private readonly added: Resource[] = [];
  /** The resources of the kinds that propagate, by identity. */
  private readonly standing = new Map<string, Resource>();
  private readonly total = { copies: 0, characters: 0 };

  constructor(
    private readonly resources: readonly Resource[],
    private readonly options: PropagateOptions,
    private readonly run: Run,
  ) {
    this.modeOf = modesOf(resources, options, run);
  }

  apply(): void {
    const { resources, replaced, standing, run } = this;
    const namespaces = readHierarchy(resources, this.options, run);
    const objects = namespaceObjects(namespaces, this.options);
    const concerned = resources.filter(
      (resource) => this.modeOf(resource.id) !== 'Ignore' && !resource.placement.locked,
    );
    const copies = concerned.filter(isCopy);
    for (const copy of copies) {
      replaced.set(copy, undefined);
      // Another config's prefix may have taken an earlier copy for a new resource.
      standing.set(identityOf(copy.ids[0]!), copy);
    }
    for (const resource of concerned) {
      if (!replaced.has(resource) || !standing.has(identityOf(resource.id))) {
        standing.set(identityOf(resource.id), resource);
      }
    }

    const own = this.sourcesByNamespace(
      concerned.filter((resource) => !replaced.has(resource)),
      new Set(namespaces.flatMap(({ parent }) => parent?.name ?? [])),
    );
    const passedDown = new Map<Namespace | undefined, readonly Inheritable[]>();
    for (const namespace of namespaces) {
      const inherited = passedDown.get(namespace.parent) ?? [];
      this.updateNamespace(namespace, objects.get(namespace)!);
      this.inherit(namespace.name, objects.get(namespace)!, inherited);
      const surviving = own.get(namespace.name)?.filter(({ resource }) => !replaced.has(resource));
      passedDown.set(namespace, surviving ? [...inherited, ...surviving] : inherited);
    }
    for (const copy of copies) {
      if (!replaced.get(copy)) {
        run.report.explain?.(1, 'change', `${describeResource(copy)}: removed, as it has no source now`);
      }
    }
    run.replace(replaced, this.added);
  }

  private sourcesByNamespace(
    candidates: readonly Resource[],
    parents: ReadonlySet<string>,
  ): Map<string, Inheritable[]> {
    const { run } = this;
    const within = (resources: readonly Resource[], scope: Scope): Resource[] => {
      const chosen: Resource[] = [];
      forEachChosen(new Catalog(resources), scope, run, 1, ({ position }) => chosen.push(resources[position]!));
      return chosen;
    };
    const sources = this.options.scopes
      .reduce(
        within,
        candidates.filter(({ id }) => this.modeOf(id) !== 'Remove'),
      )
      .flatMap((resource): Inheritable[] => {
        const requirements = reachOf(resource, this.modeOf(resource.id));
        if (!parents.has(namespaceOrDefault(resource.id))) return [];
        if (typeof requirements === 'string') {
          run.report.explain?.(1, 'skip', `${describeResource(resource)}: not copied, as ${requirements}`);
          return [];
        }
        const object = run.resolved(resource, []) as Mapping;
        return [{ resource, requirements, characters: measure(object).characters, copy: copier(resource, object) }];
      });
    const groupBy = require('lodash/groupBy.js') as typeof import('lodash').groupBy;
    return new Map(Object.entries(groupBy(sources, ({ resource }) => namespaceOrDefault(resource.id))));
  }

  private updateNamespace({ name, parent, resource, anchor }: Namespace, object: Mapping): void {
    if (resource && object !== resource.object) this.replaced.set(resource, resource.withObject(object));
    if (!resource && anchor) this.added.push(newResource(object, anchor));
    const news = resource ? (object === resource.object ? '' : ', relabelled') : anchor ? ', made for its anchor' : '';
    if (parent || news) {
      this.run.report.explain?.(1, 'plain', `namespace ${name}${parent ? `, child of ${parent.name}` : ''}${news}`);
    }
  }

  /** `sources` has the topmost first, and the first that may come here wins. */
  private inherit(namespace: string, object: Mapping, sources: readonly Inheritable[]): void {
    const { report } = this.run;
    const labels = getIn(object, LABELS);
    const taken = new Set<string>();
    for (const source of sources) {
      const { id } = source.resource;
      const identity = identityOf({ ...id, namespace });
      if (taken.has(identity)) continue;
      if (!meetsAll(source.requirements, (key) => child(labels, key))) {
        report.explain?.(2, 'skip', `${describeId(id)}: kept out by its annotation`);
        continue;
      }
      taken.add(identity);
      this.checkLimits(source);
      const old = this.standing.get(identity);
      const conflicts = old !== undefined && !isCopy(old);
      if (conflicts && !this.options.overwrite) {
        const advice = 'rename one, keep the source out with an exception annotation, or set onConflict: overwrite';
        throw fail(
          `conflict: namespace ${namespace} has its own, and would inherit ${describeResource(source.resource)} from namespace ${namespaceOrDefault(id)}; ${advice}`,
          { at: this.options.at, resource: old },
        );
      }
      const copy = source.copy(namespace, old);
      if (old) this.replaced.set(old, copy);
      else this.added.push(copy);
      if (old && report.explain && equal(old.object, copy.object)) {
        report.explain(2, 'skip', `${describeId(id)}: its copy is up to date`);
      } else {
        report.explain?.(
          2,
          'change',
          `${describeId(id)}: ${conflicts ? "overwrites the namespace's own" : old ? 'its copy is refreshed' : 'copied'}`,
        );
      }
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
