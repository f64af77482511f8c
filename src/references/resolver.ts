// What a reference should say, among one set of resources.
import { sameId } from '../resource/id.js';
import { listSome, showValue } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import type { Catalog } from '../select/catalog.js';
import { Candidates, isOfKind, wasIn } from './candidates.js';
import type { ReferenceContext } from './context.js';
import { isGoneFor, isSystemNamespace, Namespaces, wasItselfIn } from './namespaces.js';
import { hasNote, namesNamespace, type NamespacedName, type Rule, type Reference } from './reference.js';
import { agree, likeliest, reportAmbiguity } from './referents.js';

export interface Resolution extends NamespacedName {
  readonly rule: Rule;
  /** Undefined if only the namespace is known: that of a field that names one, or of a referent outside the input. */
  readonly referent?: Resource;
}

/** Good for as long as the catalog stays as it is. */
export class Resolver {
  readonly candidates: Candidates;
  readonly namespaces: Namespaces;

  constructor(
    catalog: Catalog,
    private readonly run: ReferenceContext,
  ) {
    this.candidates = new Candidates(catalog, run.kinds);
    this.namespaces = new Namespaces(catalog, run.kinds);
  }

  /** Undefined if the reference is to something outside the input, or is in doubt. `quietly` raises no doubts. */
  resolve(referrer: Resource, reference: Reference, quietly = false): Resolution | undefined {
    const { run } = this;
    if (reference.rule === 'mention') return undefined;
    if (namesNamespace(reference)) {
      const name = this.namespaceNow(referrer, reference, reference.name, quietly);
      return name === undefined ? undefined : { name, namespace: undefined, rule: reference.rule };
    }
    const left = likeliest(this.candidates.reachable(referrer, reference), referrer, reference, run);
    if (left.length === 0) return this.outside(referrer, reference);
    const referent = left[0]!;
    const rule =
      referent.id.kind.endsWith('Secret') && !isOfKind(reference.rows, referent, referrer)
        ? 'madeSecret'
        : reference.rule;
    if (run.underKustomize && rule !== 'table' && left.every(({ id, asRead }) => sameId(id, asRead.id))) {
      return undefined;
    }
    if (!agree(left, reference)) return void (quietly || reportAmbiguity(left, referrer, reference, run));
    const { name, namespace } = referent.id;
    // A resource that is left with only a generateName has no name to follow.
    if (name === '') return undefined;
    const follows =
      reference.namespace === undefined
        ? hasNote(reference, 'addsNamespace') && (referent.hasHistory || referent.aliases.length > 0)
        : wasIn(referent, reference.namespace);
    const moves = follows && namespace !== '' && !run.kinds.isClusterScoped(referent.id);
    return { name, namespace: moves ? namespace : reference.namespace, rule, referent };
  }

  /** The referent is not in the input, but it goes where its Namespace went. */
  private outside(referrer: Resource, reference: Reference): Resolution | undefined {
    const { name, namespace, rule } = reference;
    if (namespace === undefined || rule === 'dnsName' || rule === 'shortHost') return undefined;
    const now = this.namespaceNow(referrer, reference, namespace, true);
    return now === undefined ? undefined : { name, namespace: now, rule: 'namespace' };
  }

  /** The namespace itself unless it is gone, and undefined if the input does not show. */
  private namespaceNow(referrer: Resource, reference: Reference, name: string, quietly: boolean): string | undefined {
    const move = this.namespaces.moveOf(name);
    const { now } = move;
    if (now.length === 0 || (this.run.underKustomize && !move.movedInThisRun)) return undefined;
    if (hasNote(reference, 'own') && wasItselfIn(referrer, name)) return referrer.id.namespace || name;
    const needsDeclaration = !namesNamespace(reference) || hasNote(reference, 'declared') || hasNote(reference, 'own');
    if (needsDeclaration && !move.declaration) return undefined;
    const isThere = !isGoneFor(referrer, name, move) || (needsDeclaration && isSystemNamespace(name));
    if (isThere || now.includes(name) || now.includes('')) return name;
    if (now.length > 1 && !quietly) {
      this.run.report.add(
        'warning',
        `the namespace ${showValue(name)} is split into ${listSome(now, showValue)}, so it is left as it is; write the one that is meant, or list the field in ignoreReferences`,
        { resource: referrer, field: reference.path },
      );
    }
    return now.length === 1 ? now[0] : name;
  }
}
