// What each reference of a resource says once it has followed the renames.
import { describeResource, showPath } from '../report/report.js';
import { showValue } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import { Catalog } from '../select/catalog.js';
import type { Path } from '../yaml/value.js';
import { AfterBuild, followsKustomize, isBuilt, withBuildIds } from './after-build.js';
import type { ReferenceContext } from './context.js';
import { Doubts, isIdleMention } from './doubts.js';
import { referencesIn } from './find.js';
import { resolveBeforeKustomize } from './kustomize.js';
import { ListedFields } from './listed.js';
import { OldNames } from './old-names.js';
import { readsAlike, type NamespacedName, type Redirection, type Reference, type Rule } from './reference.js';
import { Resolver } from './resolver.js';
import { warnIfSeparated } from './separated.js';
import type { PlaceholderValues } from './text/fields.js';
import type { Names } from './text/words.js';
import { isLeftAsWritten, wasThereBefore, wasWritten } from './written.js';

export interface Followed extends Redirection {
  readonly rule: Rule;
  readonly referent?: Resource;
}

/** A resource, and what the config says of its fields. */
interface Referrer {
  readonly resource: Resource;
  readonly ignored: ListedFields;
  readonly followed: ListedFields;
}

/** Good for as long as the catalog stays as it is. */
export class Follower {
  readonly oldNames: OldNames;
  private readonly resolver: Resolver;
  private readonly afterBuild: AfterBuild;
  private doubts: Doubts | undefined;

  /** A source is `reading`: it wants names as they are now, even in the fields that kustomize will fix later. */
  constructor(
    private readonly catalog: Catalog,
    private readonly run: ReferenceContext,
    private readonly reading = false,
  ) {
    this.oldNames = new OldNames(run.report);
    this.resolver = new Resolver(catalog, run);
    this.afterBuild = new AfterBuild(catalog, this.resolver, run);
  }

  /** The references at or below `within`, less those that are to stay. */
  followAll(resource: Resource, names: Names, within?: Path, placeholders?: PlaceholderValues): Followed[] {
    const { run } = this;
    const ignored = new ListedFields(resource, run.ignoreReferences, run.kinds);
    const followed = new ListedFields(resource, run.followReferences, run.kinds);
    const referrer = { resource, ignored, followed };
    const references = referencesIn(resource, run.references, { within, texts: { names, followed, placeholders } });
    return references.map((reference) => this.follow(referrer, reference)).filter((each) => each !== undefined);
  }

  private follow(referrer: Referrer, reference: Reference): Followed | undefined {
    const { resource, ignored, followed } = referrer;
    const { run, resolver } = this;
    if (ignored.has(reference)) {
      return void (run.report.explain && this.keep(resource, reference, 'ignoreReferences lists it'));
    }
    const isListed = followed.has(reference);
    if (!isListed && isLeftAsWritten(resource, reference)) return this.keepAsWritten(resource, reference);
    if (reference.rule === 'mention') return this.settle(referrer, reference, reference);

    const meant = this.afterBuild.caughtUp(resource, reference, followsKustomize(resource, reference, isListed, run));
    const found =
      run.underKustomize && !this.reading
        ? resolveBeforeKustomize(this.catalog, resolver, resource, meant, run)
        : resolver.resolve(resource, meant);
    if (!found && !wasWritten(resource, reference)) warnIfSeparated(resource, meant, resolver.candidates, run);
    const change = { reference, now: found ?? meant, rule: found?.rule ?? reference.rule, referent: found?.referent };
    const isResolved = change.referent !== undefined || meant !== reference;
    return isResolved ? change : (this.settle(referrer, reference, change.now) ?? change);
  }

  /** For a reference that names nothing for sure: it follows if the config says so, and may otherwise be reported. */
  private settle(
    { resource, ignored, followed }: Referrer,
    reference: Reference,
    said: NamespacedName,
  ): Followed | undefined {
    const { run } = this;
    if (followed.isEmpty && (this.reading || (isIdleMention(reference) && !run.report.explain))) return undefined;
    const isListed = followed.has(reference);
    const isAsked = followsKustomize(resource, reference, isListed, run);
    const question = { referrer: withBuildIds(resource), reference, followsKustomize: isAsked, isListed };
    const doubt = (this.doubts ??= this.newDoubts(resource)).about(question, said);
    const warnedName = doubt?.isLikely ? doubt.name : undefined;
    if (!doubt || ignored.has(reference, warnedName)) return undefined;
    if (!followed.has(reference, warnedName)) return void this.oldNames.add(resource, reference, doubt);
    if (doubt.now) return { reference, now: doubt.now, rule: 'mention', referent: doubt.referent };
    // It has several things to follow. If it has none, either list says that the user knows.
    if (doubt.referent) this.oldNames.add(resource, reference, { ...doubt, isLikely: true });
    return undefined;
  }

  private newDoubts(referrer: Resource): Doubts {
    if (!isBuilt(referrer)) return new Doubts(this.resolver);
    return new Doubts(new Resolver(new Catalog(this.catalog.resources.map(withBuildIds)), this.run));
  }

  /** Gives what the reference would have said, if that differs. */
  private keep(resource: Resource, reference: Reference, reason: string): NamespacedName | undefined {
    const now = this.resolver.resolve(resource, reference, true);
    if (!now || readsAlike(reference, now, reference)) return undefined;
    this.run.report.explain?.(
      1,
      'skip',
      `${describeResource(resource)}: ${showPath(reference.path)} stays, as ${reason}`,
    );
    return now;
  }

  /** A write that only repeats a name, as when it changes the path of a URL, may not be meant to keep the old one. */
  private keepAsWritten(resource: Resource, reference: Reference): undefined {
    const now = this.keep(resource, reference, 'a step wrote it');
    if (!now || !wasThereBefore(resource, reference)) return;
    const show = ({ name, namespace }: NamespacedName): string =>
      showValue(reference.namespaceAt === undefined ? name : `${name}.${namespace}`);
    this.run.report.add(
      'warning',
      `${show(reference)} is left as it is, as a step wrote this field, but it is now ${show(now)}; list the field in followReferences to make it follow, or in ignoreReferences to keep it`,
      { resource, field: reference.path },
    );
  }
}
