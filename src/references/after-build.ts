// After a kustomize build, the references that kustomize does not know still hold the names from before it.
import { namespaceOrDefault, sameId, type Id } from '../resource/id.js';
import { describeResource } from '../report/report.js';
import { listSome, showValue } from '../report/wording.js';
import type { Origin, Resource } from '../resource/resource.js';
import { byName, Catalog } from '../select/catalog.js';
import { equal, type Mapping, type Path } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { isSystemNamespace } from './namespaces.js';
import { hasNote, isKnownToKustomize, namesNamespace, readsAlike, type Reference } from './reference.js';
import { affixesAgree, agree, likeliest } from './referents.js';
import { Resolver } from './resolver.js';
import { wasWritten } from './written.js';

/** What kustomize did to the id of a resource that it built. */
export interface BuildRecord {
  /** Oldest first. */
  readonly previousIds: readonly Id[];
  /** Its internal annotations, which list the prefixes and suffixes. */
  readonly internal?: Mapping | undefined;
  /** A config renamed it during the build, so all references to it follow to its final id. */
  readonly renamedByConfig?: boolean;
}

export interface BuiltOrigin extends Origin {
  readonly past: BuildRecord;
}

function recordOf({ origin }: Resource): BuildRecord | undefined {
  return (origin as Partial<BuiltOrigin>).past;
}

export function isBuilt(resource: Resource): boolean {
  return recordOf(resource) !== undefined;
}

export function wasRenamedByConfig(resource: Resource): boolean {
  return recordOf(resource)?.renamedByConfig === true;
}

/** Whether the reference follows what kustomize alone has renamed. `isListed` is for `followReferences`. */
export function followsKustomize(
  referrer: Resource,
  reference: Reference,
  isListed: boolean,
  run: ReferenceContext,
): boolean {
  const isAsked = run.followKustomize === true || isListed || hasNote(reference, 'configured');
  return isAsked && isBuilt(referrer) && referrer.placement.reach === 'own';
}

/** The resource as it is now, with the ids that it had during the build before those that we have given it. */
export function withBuildIds(resource: Resource): Resource {
  const built = withBuildRecord(resource.asRead);
  return built === resource.asRead ? resource : resource.with({ hostIds: built.hostIds });
}

/**
 * The resource as a plugin would have got it. Once an earlier config has renamed it, kustomize's ids no longer count:
 * a reference that still holds one was left behind on purpose.
 */
function withBuildRecord(resource: Resource): Resource {
  const record = recordOf(resource);
  if (!record?.previousIds.length) return resource;
  const { settledIds, hasHistory } = resource.asRead;
  const hasBuiltId = !hasHistory && settledIds.at(-1) === record.previousIds.at(-1);
  return resource.restarted({ hostIds: hasBuiltId ? record.previousIds : [], bookkeeping: record.internal });
}

function isAsBuilt(referrer: Resource, reference: Reference): boolean {
  const isSame = (path: Path | undefined): boolean => !path || equal(referrer.origin.read(path), referrer.read(path));
  return !wasWritten(referrer, reference) && isSame(reference.path) && isSame(reference.namespacePath);
}

/** Among the resources as each run found them. */
const resolvers = new WeakMap<ReferenceContext, Resolver>();

/** Good for as long as the catalog stays as it is. */
export class AfterBuild {
  private readonly renamed = new Map<Origin, boolean>();
  private readonly namespaces = new Map<string, boolean>();

  constructor(
    private readonly catalog: Catalog,
    private readonly resolver: Resolver,
    private readonly run: ReferenceContext,
  ) {}

  /**
   * The reference as it would be had kustomize fixed it, if the config asks for that, or has itself renamed or moved
   * what it means. Otherwise the reference itself, so that it stays as kustomize printed it.
   */
  caughtUp(referrer: Resource, reference: Reference, isAsked: boolean): Reference {
    if (!isBuilt(referrer) || isKnownToKustomize(reference) || !isAsBuilt(referrer, reference)) {
      return reference;
    }
    const built = withBuildRecord(referrer.asRead);
    if (namesNamespace(reference)) return this.namespaceCaughtUp(referrer, built, reference, isAsked);
    const counts = (each: Resource): boolean => isAsked || this.isRenamed(each);
    const candidates = this.asBuilt.candidates.reachable(built, reference);
    if (!candidates.some(counts)) return reference;
    const warn = (possible: readonly Resource[], doubt: string): Reference => {
      if (!possible.some(counts)) return reference;
      const message = `${showValue(reference.name)} ${doubt}; write the name with a replacement, or list the field in ignoreReferences`;
      this.run.report.add('warning', message, { resource: referrer, field: reference.path });
      return reference;
    };

    const holder = candidates.find(
      ({ id }) => id.name === reference.name && [undefined, namespaceOrDefault(id)].includes(reference.namespace),
    );
    if (holder) {
      // `configurations` may have made kustomize fix the field, or the user may have written the final name.
      const rivals = candidates.filter((each) => !agree([holder, each], reference) && affixesAgree(each, built, false));
      if (rivals.length === 0) return reference;
      const doubt = `is taken to mean ${describeResource(holder)}, but before kustomize's renames it meant ${listSome(rivals, describeResource)}`;
      return warn([holder, ...rivals], doubt);
    }
    const left = likeliest(candidates, built, reference, this.run);
    if (!agree(left, reference) || !left.some((each) => affixesAgree(each, built, true))) {
      return warn(
        left,
        `could mean ${listSome(left, describeResource)}, which kustomize renamed, and is left as it is`,
      );
    }
    const resolved = left.some(counts) && this.asBuilt.resolve(built, reference, true);
    return resolved
      ? { ...reference, name: resolved.name, namespace: resolved.namespace, partner: undefined }
      : reference;
  }

  private namespaceCaughtUp(referrer: Resource, built: Resource, reference: Reference, isAsked: boolean): Reference {
    // kustomize records an unset namespace as `default`.
    const name = isSystemNamespace(reference.name) ? undefined : this.asBuilt.resolve(built, reference, true)?.name;
    if (name === undefined) return reference;
    const caughtUp = { ...reference, name };
    if (isAsked || this.hadRenamedMember(reference.name)) {
      return caughtUp;
    }
    const now = this.resolver.resolve(referrer, caughtUp, true);
    return now && !readsAlike(reference, now, caughtUp) ? caughtUp : reference;
  }

  private hadRenamedMember(namespace: string): boolean {
    if (!this.namespaces.has(namespace)) {
      this.namespaces.set(namespace, this.asBuilt.namespaces.moveOf(namespace).members.some(wasRenamedByConfig));
    }
    return this.namespaces.get(namespace)!;
  }

  private get asBuilt(): Resolver {
    const { run, catalog } = this;
    if (!resolvers.has(run)) {
      const built = catalog.resources.filter(isBuilt).map(({ asRead }) => withBuildRecord(asRead));
      resolvers.set(run, new Resolver(new Catalog(built), run));
    }
    return resolvers.get(run)!;
  }

  private isRenamed({ id, origin }: Resource): boolean {
    const { catalog } = this;
    if (!this.renamed.has(origin)) {
      for (const position of catalog.find(byName, [id.name])) {
        const each = catalog.resources[position]!;
        this.renamed.set(each.origin, !sameId(each.id, each.asRead.id) || wasRenamedByConfig(each));
      }
    }
    return this.renamed.get(origin) === true;
  }
}
