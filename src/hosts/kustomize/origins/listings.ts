// From a built resource back to the kustomization that lists it.
import { GENERATORS } from '../../../kubernetes/generators.js';
import { namespaceOrDefault, type Id } from '../../../resource/id.js';
import type { Origin } from '../../../resource/resource.js';
import { listOf, mappingOf, textOf } from '../../../yaml/value.js';
import type { Kustomization } from '../kustomization.js';
import type { ListedFile } from '../listed-file.js';
import { once } from '../once.js';
import { filesIn, hasLostOrigin, type FileOrigin, type Trace } from './traces.js';

/** Where a resource may have entered the build. */
export interface Listing {
  readonly kustomization: Kustomization;
  /** The file that holds it, or the kustomization file that generates it. */
  readonly file?: ListedFile | undefined;
  /** Its place in that file. */
  readonly origin?: Origin;
}

type OriginalId = Pick<Id, 'group' | 'kind' | 'name' | 'namespace'>;
export type NamedListing = Listing & { readonly id: OriginalId };

function keyOf({ group, kind, name }: OriginalId): string {
  return `${group}\n${kind}\n${name}`;
}

export function listedBy(kustomization: Kustomization): NamedListing[] {
  const inFiles = kustomization.files.flatMap((file) =>
    file.resources.map(({ id, origin }) => ({ kustomization, file, origin, id })),
  );
  const generated = Object.entries(GENERATORS).flatMap(([key, kind]) =>
    listOf(kustomization.field(key))
      .map(mappingOf)
      .filter(({ behavior }) => behavior !== 'merge' && behavior !== 'replace')
      .map(({ name, namespace }) => ({ group: '', kind, name: textOf(name), namespace: textOf(namespace) })),
  );
  return [...inFiles, ...generated.map((id) => ({ kustomization, file: kustomization.file, id }))];
}

/** The files of the transformers that run on what this kustomization lists, on the way up to the root. */
function transformersAbove(kustomization: Kustomization): Set<string> {
  const running = [...kustomization.withComponents, ...kustomization.later];
  return new Set(running.flatMap((each) => each.filesConfiguring('transformers')));
}

export class Listings {
  private readonly byId = new Map<string, NamedListing[]>();
  private readonly all: readonly Kustomization[];
  private readonly files = once(() => this.byFile());
  readonly count: number;

  constructor(root: Kustomization) {
    this.all = root.all;
    const listings = this.all.flatMap(listedBy);
    this.count = listings.length;
    for (const listing of listings) {
      const key = keyOf(listing.id);
      const alike = this.byId.get(key);
      if (alike) alike.push(listing);
      else this.byId.set(key, [listing]);
    }
  }

  /** Whether two of the listings that share an id differ in this respect. */
  someDifferIn(respect: (listing: Listing) => unknown): boolean {
    return [...this.byId.values()].some(
      (alike) =>
        alike.length > 1 &&
        alike.some((each) => this.withId(each.id).some((other) => respect(other) !== respect(each))),
    );
  }

  /** By the id that the resource first had. */
  withId(id: OriginalId): readonly Listing[] {
    const named = this.byId.get(keyOf(id)) ?? [];
    if (named.length < 2) return named;
    const inNamespace = named.filter((each) => namespaceOrDefault(each.id) === namespaceOrDefault(id));
    return inNamespace.length > 0 ? inNamespace : named;
  }

  /** For a resource that no file at hand is known to hold. */
  get unlisted(): readonly Listing[] {
    const open = this.all.filter(({ hasUnlisted }) => hasUnlisted);
    return (open.length > 0 ? open : this.all).map((kustomization) => ({ kustomization }));
  }

  /**
   * Finds listings by kustomize's origins. A file that is listed twice has one origin, but each copy then went through
   * other transformers, or their ids would be the same.
   */
  tracer(
    traces: readonly (Trace | undefined)[],
    keyOfFile: (origin: FileOrigin) => string,
  ): (id: OriginalId, trace: Trace) => readonly Listing[] {
    const configured = new Set(this.all.flatMap((each) => each.filesConfiguring('transformers')));
    const keysOf = (trace: Trace | undefined): Set<string> => {
      const files = trace && hasLostOrigin(trace) ? filesIn(trace) : (trace?.transformers ?? []);
      return new Set(files.map(keyOfFile).filter((key) => configured.has(key)));
    };
    const transformersRun = new Map([...new Set(traces)].map((trace) => [trace, keysOf(trace)]));
    const everRun = new Set([...transformersRun.values()].flatMap((keys) => [...keys]));
    const expected = new Map(
      this.all.map((each) => [each, new Set([...transformersAbove(each)].filter((key) => everRun.has(key)))]),
    );
    return (id, trace) => {
      const { origin } = trace;
      const isLost = hasLostOrigin(trace);
      const run = transformersRun.get(trace)!;
      const fits = ({ kustomization }: Listing): boolean => {
        const due = expected.get(kustomization)!;
        return [...run].every((key) => due.has(key)) && (isLost || run.size === due.size);
      };
      const named = this.withId(id);
      const inFile = isLost ? [] : this.inFile(keyOfFile(origin));
      const isInFile = ({ kustomization, file }: Listing): boolean =>
        inFile.some((each) => each.kustomization === kustomization && each.file === file);
      // A generator that replaces a resource is its origin too, but the resource stays that of the base.
      const isReplaced = (listing: Listing): boolean =>
        /^(?:ConfigMap|Secret)Generator$/.test(origin.configures) &&
        inFile.some(({ kustomization }) => listing.kustomization.lineage.includes(kustomization.owner));
      const choices = [named.filter(isInFile), isLost ? named : named.filter(isReplaced), inFile];
      const found = choices.find((each) => each.length > 0) ?? this.unlisted;
      return found.length > 1 && found.some(fits) ? found.filter(fits) : found;
    };
  }

  /** By the key of a file that holds resources or generates them. */
  inFile(key: string): readonly Listing[] {
    return this.files().get(key) ?? [];
  }

  private byFile(): Map<string, Listing[]> {
    const byFile = new Map<string, Listing[]>();
    const add = (key: string, listing: Listing): unknown => byFile.set(key, [...(byFile.get(key) ?? []), listing]);
    for (const kustomization of this.all) {
      for (const file of kustomization.files) add(file.place.key, { kustomization, file });
      for (const key of kustomization.filesConfiguring('generators')) {
        add(key, { kustomization, file: kustomization.file });
      }
    }
    return byFile;
  }
}
