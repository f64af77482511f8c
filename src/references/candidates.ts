// The resources that a reference could mean, by kind, name and namespace.
import { keyNamesKind } from '../kubernetes/kind-keys.js';
import type { Kinds } from '../kubernetes/kinds.js';
import { hasExternalName, makesOwnSecret } from '../kubernetes/named-kinds.js';
import { rowFor, type ReferenceRow } from '../kubernetes/reference-table.js';
import { groupFits, isPluralOf, splitApiVersion } from '../kubernetes/scopes.js';
import { affixesOf } from '../resource/kustomize-ids.js';
import { namespaceOrDefault, type Id } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import { byName, FEW, namesOf, type Catalog, type Index } from '../select/catalog.js';
import { child, listOf, textOf } from '../yaml/value.js';
import { hasNote, type Reference } from './reference.js';
import { isAddress } from './text/settings.js';

const byNameAndNamespace: Index = (resource) =>
  namesOf(resource).flatMap((name) => resource.ids.map((id) => `${namespaceOrDefault(id)}/${name}`));

/** As `resource.ids.some`, which makes a list each time. */
function hadId({ id, renames, hostIds }: Resource, test: (id: Id) => boolean): boolean {
  return test(id) || renames.some(({ from }) => test(from)) || hostIds.some(test);
}

export function wasIn(resource: Resource, namespace: string): boolean {
  return hadId(resource, (id) => namespaceOrDefault(id) === namespace);
}

/** Its id before any rename of ours. */
export function originalId({ renames, id }: Resource): Id {
  return renames[0]?.from ?? id;
}

function kindFits({ kind, group, version, spelling, notes }: ReferenceRow, id: Id, referrer: Resource): boolean {
  if (notes.has('everyKind')) return true;
  if (!groupFits(group, id.group) || (version ?? id.version) !== id.version) return false;
  if (spelling === undefined) return kind === id.kind;
  return spelling === 'plural' ? isPluralOf(kind, id.kind) : keyNamesKind({ kind, spelling }, id, referrer.id);
}

export function isOfKind(rows: readonly ReferenceRow[], resource: Resource, referrer: Resource): boolean {
  return rows.some(
    (row) =>
      hadId(resource, (id) => kindFits(row, id, referrer)) && !(row.spelling === 'name' && hasExternalName(resource)),
  );
}

function makesWantedSecret(rows: readonly ReferenceRow[], resource: Resource, referrer: Resource): boolean {
  if (!makesOwnSecret(resource)) return false;
  const secret = { ...resource.id, group: '', version: 'v1', kind: 'Secret' };
  return rows.some((row) => kindFits(row, secret, referrer) && !row.notes.has('makes'));
}

/** A DNS name may well be that of a Service elsewhere, so an id that our renames only passed through does not count. */
function hadDnsName(resource: Resource, { name, namespace }: Reference): boolean {
  const original = originalId(resource);
  const ids =
    original.namespace === '' ? resource.ids : [...resource.hostIds, original, resource.asRead.id, resource.id];
  return ids.some((id) => id.name === name && namespaceOrDefault(id) === namespace);
}

/** Clients reach a headless or external Service on whatever port its hosts have. */
function hasPort(service: Resource, { port, setting }: Reference): boolean {
  const spec = service.read(['spec']);
  const isDirect = child(spec, 'clusterIP') === 'None' || child(spec, 'type') === 'ExternalName';
  const keys = isDirect ? ['port', 'targetPort'] : ['port'];
  const isListed = listOf(child(spec, 'ports')).some((each) => keys.some((key) => textOf(child(each, key)) === port));
  return isListed || (isDirect && isAddress(setting));
}

/** Good for as long as the catalog stays as it is. */
export class Candidates {
  /** For names that many resources share, as they do in a folder of overlays. */
  private readonly shared = new Map<string, Resource[]>();

  constructor(
    private readonly catalog: Catalog,
    private readonly kinds: Kinds,
  ) {}

  /** The resources of the right kind that have or had the name, and that the reference can reach. */
  reachable(referrer: Resource, reference: Reference): Resource[] {
    const namespace = this.namespaceOf(referrer, reference);
    // What reads a cluster-scoped resource may run in any namespace.
    if (namespace === undefined && reference.rule === 'shortHost') return [];
    return this.search('reachable', referrer, reference, (ofKind, named) => {
      if (namespace === undefined) return ofKind(named);
      // A reference that can state a namespace can follow its referent out of the referrer's.
      const followsMoves = reference.namespace !== undefined || hasNote(reference, 'addsNamespace');
      const found = ofKind(this.near(named, reference.name, namespace)).filter((each) => {
        if (reference.rule === 'dnsName') return hadDnsName(each, reference);
        if (this.kinds.isClusterScoped(each.id)) return true;
        return followsMoves ? wasIn(each, namespace) : namespaceOrDefault(each.id) === namespace;
      });
      return found.length === 0 && hasNote(reference, 'loose') ? ofKind(named) : found;
    });
  }

  /** The resources that it would reach if an unset namespace, theirs or the referrer's, turned out to fit. */
  reachableIfUnsetFits(referrer: Resource, reference: Reference): Resource[] {
    const isStated = reference.namespace !== undefined;
    if (!isStated && referrer.id.namespace === '') return this.anywhere(referrer, reference);
    // A namespace step does not show that a stated namespace was theirs.
    return this.search('unset', referrer, reference, (ofKind, named) =>
      ofKind(this.near(named, reference.name, 'default')).filter(
        (each) => (isStated ? originalId(each) : each.id).namespace === '',
      ),
    );
  }

  anywhere(referrer: Resource, reference: Reference): Resource[] {
    return this.search('anywhere', referrer, reference, (ofKind, named) => ofKind(named));
  }

  private namespaceOf(referrer: Resource, { namespace }: Reference): string | undefined {
    return namespace ?? (this.kinds.isClusterScoped(referrer.id) ? undefined : namespaceOrDefault(referrer.id));
  }

  /** At least those in the namespace, and those in none. */
  private near(named: readonly number[], name: string, namespace: string): readonly number[] {
    return named.length <= FEW
      ? named
      : this.catalog.find(byNameAndNamespace, [`${namespace}/${name}`, `default/${name}`]);
  }

  private search(
    purpose: string,
    referrer: Resource,
    reference: Reference,
    pick: (ofKind: (positions: readonly number[]) => Resource[], named: readonly number[]) => Resource[],
  ): Resource[] {
    const named = this.catalog.find(byName, [reference.name]);
    if (named.length === 0) return [];
    const rows = this.rowsOf(referrer, reference);
    const find = (): Resource[] =>
      preferringKind(
        pick(
          (positions) =>
            positions
              .map((position) => this.catalog.resources[position]!)
              .filter((each) => isOfKind(rows, each, referrer) || makesWantedSecret(rows, each, referrer)),
          named,
        ),
        rows,
        referrer,
      );
    if (named.length <= FEW) return this.meetingConditions(find(), referrer, reference);
    const key = JSON.stringify([
      purpose,
      reference.name,
      reference.rule,
      reference.namespace,
      this.namespaceOf(referrer, reference),
      referrer.id.group,
      referrer.id.kind,
      rows.map((row) => [row.kind, row.group, row.version, row.spelling, ...row.notes.keys()]),
    ]);
    if (!this.shared.has(key)) this.shared.set(key, distinct(find(), reference));
    return this.meetingConditions(this.shared.get(key)!, referrer, reference);
  }

  private meetingConditions(found: Resource[], referrer: Resource, reference: Reference): Resource[] {
    const { port, partner } = reference;
    if (found.length > 0 && partner) {
      const isKnown =
        this.reachable(referrer, partner).length + this.reachableIfUnsetFits(referrer, partner).length > 0;
      if (!isKnown) return [];
    }
    return port === undefined ? found : found.filter((each) => hasPort(each, reference));
  }

  /** An admission policy says what kind its bindings' parameters are. */
  private rowsOf(referrer: Resource, reference: Reference): readonly ReferenceRow[] {
    if (!hasNote(reference, 'paramKind')) return reference.rows;
    const { catalog } = this;
    const policy = catalog
      .find(byName, [textOf(referrer.read(['spec', 'policyName']))])
      .map((position) => catalog.resources[position]!)
      .find(({ id }) => `${id.kind}Binding` === referrer.id.kind);
    const paramKind = (key: string): string => textOf(policy?.read(['spec', 'paramKind', key]));
    return paramKind('kind')
      ? [rowFor(paramKind('kind'), splitApiVersion(paramKind('apiVersion')).group)]
      : reference.rows;
  }
}

/** A Secret comes before its maker. Of the kinds that a key ends with, it names the longest. */
function preferringKind(found: Resource[], rows: readonly ReferenceRow[], referrer: Resource): Resource[] {
  if (found.length < 2) return found;
  const isKey = rows[0]!.spelling !== undefined && rows[0]!.spelling !== 'plural';
  const rank = (each: Resource): number => (isOfKind(rows, each, referrer) ? 1 + (isKey ? each.id.kind.length : 0) : 0);
  const best = found.reduce((most, each) => Math.max(most, rank(each)), 0);
  return found.filter((each) => rank(each) === best);
}

/** One of each set of resources that no reference could tell apart. */
function distinct(found: readonly Resource[], { namespace }: Reference): Resource[] {
  const [first] = found;
  const isLikeFirst = ({ id }: Resource): boolean =>
    id.name === first!.id.name &&
    id.kind === first!.id.kind &&
    (namespace === undefined || id.namespace === first!.id.namespace);
  if (first && found.every(isLikeFirst)) return [first];
  const traits = (each: Resource): string =>
    JSON.stringify([each.ids, each.asRead.id, each.aliases, affixesOf(each, 'prefix'), affixesOf(each, 'suffix')]);
  return [...new Map(found.map((each) => [traits(each), each])).values()];
}
