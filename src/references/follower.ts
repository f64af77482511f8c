// What one reference says after the steps, and what is stored of its past.
import { describeResource, showPath } from '../report/report.js';
import { showValue } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import { Catalog, namesOf } from '../select/catalog.js';
import { textOf } from '../yaml/value.js';
import { AfterBuild } from './after-build.js';
import { ResourcesAsRead } from './as-read.js';
import type { ReferenceContext } from './context.js';
import { resolveBeforeKustomize } from './kustomize.js';
import { asOriginal, storedOriginal, type Original, type Outcome } from './originals.js';
import { readsAlike, type Address, type FoundBy, type Reference } from './reference.js';
import { addressAfter, Resolver } from './resolver.js';
import { warnIfSeparated } from './separated.js';
import { isLeftAsWritten, wasWritten } from './written.js';

export interface Followed extends Outcome {
  readonly foundBy: FoundBy;
}

export class Follower {
  private readonly catalog: Catalog;
  private readonly resolver: Resolver;
  private readonly input: ResourcesAsRead;
  private readonly afterBuild: AfterBuild;

  constructor(
    resources: readonly Resource[],
    private readonly run: ReferenceContext,
    private readonly again: boolean,
  ) {
    this.catalog = new Catalog(resources);
    this.resolver = new Resolver(this.catalog, run);
    this.afterBuild = new AfterBuild(this.catalog, this.resolver, run);
    this.input = new ResourcesAsRead(
      resources.map(({ asRead }) => asRead),
      run,
    );
  }

  follow(referrer: Resource, reference: Reference, ignored: boolean): Followed {
    const meant = ignored ? reference : this.afterBuild.caughtUp(referrer, reference);
    const followed = this.followOurRenames(referrer, meant, ignored);
    return meant === reference ? followed : { ...followed, reference };
  }

  private followOurRenames(referrer: Resource, reference: Reference, ignored: boolean): Followed {
    const { resolver, run } = this;
    const written = wasWritten(referrer, reference);
    const known: Original | undefined = written
      ? undefined
      : (storedOriginal(referrer, reference) ?? (ignored ? undefined : this.unstoredOriginal(referrer, reference)));
    const stays = ignored || known?.leftBehind === true || isLeftAsWritten(referrer, reference);
    const found =
      run.underKustomize && !stays
        ? resolveBeforeKustomize(this.catalog, resolver, referrer, reference, run)
        : resolver.resolve(referrer, asOriginal(reference, known), stays);
    if (!found && !stays && !written) warnIfSeparated(referrer, asOriginal(reference, known), resolver.candidates, run);
    // Its own referent is not in the input, and another has just been given that one's original name.
    const resolution = found?.referent && !namesOf(found.referent).includes(reference.name) ? undefined : found;
    const wanted = addressAfter(reference, resolution) ?? reference;
    const outcome = {
      reference,
      address: stays ? reference : wanted,
      foundBy: resolution?.foundBy ?? reference.foundBy,
    };
    const { name, namespace } = known ?? reference;
    if (known?.setBy?.length) return { ...outcome, original: known };
    if (stays && (known?.leftBehind || !readsAlike(reference, wanted, reference))) {
      const reason = ignored ? 'ignoreReferences lists it' : written ? 'a step wrote it' : 'an earlier config kept it';
      run.report.explain?.(1, 'skip', `${describeResource(referrer)}: ${showPath(reference.path)} stays, as ${reason}`);
      if (written && !ignored) this.warnIfWrittenAround(referrer, reference, wanted);
      return { ...outcome, original: { name, namespace, leftBehind: true } };
    }
    // A copy is made anew by each run, and then answers to the name that it had.
    if (resolution?.referent?.aliases.length) return { ...outcome, original: undefined };
    if (!written && !readsAlike(reference, wanted, { name, namespace })) {
      return { ...outcome, original: { name, namespace } };
    }
    if (!resolution) return { ...outcome, original: undefined };
    // The next run would take a name that we gave for one that has followed, unless it is told otherwise.
    const assumed = resolver.originalOf(referrer, { ...reference, name: wanted.name, namespace: wanted.namespace });
    return { ...outcome, original: assumed && (written ? assumed : { name, namespace }) };
  }

  /** A write to another part of a text, such as its port, was hardly meant to keep a host on its old name. */
  private warnIfWrittenAround(referrer: Resource, reference: Reference, wanted: Address): void {
    const { asRead } = referrer;
    const host = `${reference.name}.${reference.namespace}.svc`;
    const before = textOf(asRead.read(reference.path));
    if (
      before === referrer.read(reference.path) ||
      !before.includes(host) ||
      storedOriginal(asRead, reference)?.leftBehind
    ) {
      return;
    }
    this.run.report.add(
      'warning',
      `${showValue(host)} is left as it is, as a step wrote this field, but that Service is now ${showValue(`${wanted.name}.${wanted.namespace}.svc`)}; write the host with a replacement too, or list the field in ignoreReferences`,
      { resource: referrer, field: reference.path },
    );
  }

  /** In the second pass, a reference with no stored original is its own: the first pass stored all that differ. */
  private unstoredOriginal(referrer: Resource, reference: Reference): Original | undefined {
    return this.again
      ? { name: reference.name, namespace: reference.namespace }
      : this.input.originalOf(referrer, reference);
  }
}
