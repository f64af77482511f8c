// What one reference says after the steps, and what is stored of its past.
import { describeResource, showPath } from '../report/report.js';
import { showValue } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import { Catalog, namesOf } from '../select/catalog.js';
import { AfterBuild, followsKustomize, withBuildIds } from './after-build.js';
import { ResourcesAsRead } from './as-read.js';
import type { ReferenceContext } from './context.js';
import { Doubts, isIdleMention } from './doubts.js';
import { referencesIn } from './find.js';
import { ListedFields } from './ignored.js';
import { OldNames } from './old-names.js';
import { resolveBeforeKustomize } from './kustomize.js';
import { asOriginal, storedOriginal, type Original, type Outcome } from './originals.js';
import { readsAlike, type NamespacedName, type Rule, type Reference } from './reference.js';
import { addressAfter, Resolver } from './resolver.js';
import { warnIfSeparated } from './separated.js';
import type { Names } from './text/words.js';
import { isLeftAsWritten, wasThereBefore, wasWritten } from './written.js';

export interface Followed extends Outcome {
  readonly rule: Rule;
  readonly referent?: Resource;
}

/** What the config says of one resource's fields. */
interface Listed {
  readonly ignored: ListedFields;
  readonly followed: ListedFields;
}

export class Follower {
  private readonly catalog: Catalog;
  private readonly resolver: Resolver;
  private readonly input: ResourcesAsRead;
  private readonly afterBuild: AfterBuild;
  private readonly doubts: Doubts;
  readonly oldNames: OldNames;

  constructor(
    resources: readonly Resource[],
    private readonly run: ReferenceContext,
    private readonly again: boolean,
  ) {
    this.oldNames = new OldNames(run.report);
    this.catalog = new Catalog(resources);
    this.resolver = new Resolver(this.catalog, run);
    this.afterBuild = new AfterBuild(this.catalog, this.resolver, run);
    const withIds = resources.map(withBuildIds);
    const isBuilt = withIds.some((each, index) => each !== resources[index]);
    this.doubts = new Doubts(isBuilt ? new Resolver(new Catalog(withIds), run) : this.resolver);
    this.input = new ResourcesAsRead(
      resources.map(({ asRead }) => asRead),
      run,
    );
  }

  /** Every reference of the resource, and every mention of one of the names. */
  followAll(referrer: Resource, names: Names): Followed[] {
    const { run } = this;
    const ignored = new ListedFields(referrer, run.ignoreReferences, run.kinds);
    const followed = new ListedFields(referrer, run.followReferences, run.kinds);
    const subject = this.again ? referrer.with({ written: [] }) : referrer;
    return referencesIn(referrer, run.references, { texts: { names, followed } }).map((reference) =>
      this.follow(subject, reference, { ignored, followed }),
    );
  }

  private follow(referrer: Resource, reference: Reference, listed: Listed): Followed {
    const ignored = listed.ignored.has(reference);
    const isListed = listed.followed.has(reference);
    const isAsked = followsKustomize(referrer, reference, isListed, this.run);
    const meant = ignored ? reference : this.afterBuild.caughtUp(referrer, reference, isAsked);
    const followed =
      reference.rule === 'mention'
        ? { reference, address: reference, original: undefined, rule: reference.rule }
        : this.followOurRenames(referrer, meant, ignored, isListed);
    if (meant !== reference) return { ...followed, reference };
    return ignored || followed.referent ? followed : this.settle(referrer, followed, listed, isAsked);
  }

  private settle(referrer: Resource, followed: Followed, listed: Listed, isAsked: boolean): Followed {
    const { reference, address } = followed;
    const isListed = listed.followed.has(reference);
    if (isIdleMention(reference) && listed.followed.isEmpty && !this.run.report.explain) return followed;
    if (!isListed && isLeftAsWritten(referrer, reference)) return followed;
    const question = { referrer: withBuildIds(referrer), reference, followsKustomize: isAsked, isListed };
    const doubt = this.doubts.about(question, address);
    if (!doubt) return followed;
    const warnedName = doubt.isLikely ? doubt.name : undefined;
    if (listed.ignored.has(reference, warnedName)) return followed;
    const isConfirmed = listed.followed.has(reference, warnedName);
    if (isConfirmed && doubt.now) {
      return { reference, address: doubt.now, original: reference, rule: 'mention', referent: doubt.referent };
    }
    // Where there is nothing to follow, either list says that the user knows.
    const isSettled = isConfirmed && !doubt.referent;
    if (!isSettled) this.oldNames.add(referrer, reference, isConfirmed ? { ...doubt, isLikely: true } : doubt);
    return followed;
  }

  private followOurRenames(referrer: Resource, reference: Reference, ignored: boolean, isListed: boolean): Followed {
    const { resolver, run } = this;
    const written = wasWritten(referrer, reference);
    const known: Original | undefined = written
      ? undefined
      : (storedOriginal(referrer, reference) ?? (ignored ? undefined : this.unstoredOriginal(referrer, reference)));
    const stays = ignored || known?.leftBehind === true || (!isListed && isLeftAsWritten(referrer, reference));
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
      rule: resolution?.rule ?? reference.rule,
      referent: resolution?.referent,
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
  private warnIfWrittenAround(referrer: Resource, reference: Reference, wanted: NamespacedName): void {
    if (!wasThereBefore(referrer, reference) || storedOriginal(referrer.asRead, reference)?.leftBehind) return;
    const show = ({ name, namespace }: NamespacedName): string =>
      showValue(
        reference.rule === 'dnsName' && reference.namespaceAt !== undefined ? `${name}.${namespace}.svc` : name,
      );
    this.run.report.add(
      'warning',
      `${show(reference)} is left as it is, as a step wrote this field, but it is now ${show(wanted)}; list the field in followReferences to make it follow, or in ignoreReferences to keep it`,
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
