// Gives each built resource its previous ids, its file and its kustomization.
import { dirname, relative } from 'node:path';
import type { Resource } from '../../../resource/resource.js';
import { pastOf, setPast, type Built } from '../output/built.js';
import type { Kustomization } from '../kustomization.js';
import type { ListedFile } from '../listed-file.js';
import type { Listing, Listings } from './listings.js';
import { tracesOf, type FileOrigin, type Trace } from './traces.js';
import { showRemote } from './remotes.js';
import { WAS_HASHED } from '../output/wrapper.js';

export function findPasts(
  built: Built,
  root: Kustomization,
  listings: Listings,
  keyOfFile: (origin: FileOrigin) => string,
): void {
  const traces = tracesOf(built.printed.map(({ marks }) => marks));
  const traced = traces.some(Boolean) ? listings.tracer(traces, keyOfFile) : undefined;
  const pathsOf = pathFinder(root);
  for (const [index, resource] of built.resources.entries()) {
    const previousIds = built.previousIdsAt(index);
    const [firstId, trace] = [previousIds[0] ?? resource.id, traces[index]];
    const named = trace ? traced!(firstId, trace) : listings.withId(firstId);
    const found = named.length > 0 ? named : listings.unlisted;
    const { internal, marks, serial } = built.printed[index]!;
    const isHashed = WAS_HASHED in marks;
    setPast(resource, {
      previousIds,
      internal,
      isHashed,
      serial,
      trace,
      listings: found,
      paths: pathsOf(found, trace),
    });
  }
}

/** `pathGlob` is tried on the path that messages give, and on the one that kustomize's origin would. */
export function pathFinder(root: Kustomization): (listings: readonly Listing[], trace?: Trace) => string[] {
  const known = new Map<ListedFile, string[]>();
  return (listings, trace) => {
    const { file } = listings[0]!;
    if (trace?.origin.repo && !file) return [showRemote(trace.origin.repo, trace.origin.path), trace.origin.path];
    if (!file || listings.some((each) => each.file?.place.path !== file.place.path)) return [];
    if (!known.has(file)) {
      const { key, isRemote } = file.place;
      known.set(file, [
        file.name,
        isRemote ? file.name.split('//').at(-1)! : relative(dirname(root.file!.place.key), key),
      ]);
    }
    return known.get(file)!;
  };
}

/** A config of the root has every resource, wherever it came from. */
export function isBelowRoot(config: Resource): boolean {
  return pastOf(config).listings.some(({ kustomization }) => kustomization.owner.parent !== undefined);
}

/** Whether each resource's first id leads to its file and, if a config needs that, to one kustomization. */
export function idsTellEnough(
  { resources }: Built,
  root: Kustomization,
  { count }: Listings,
  hasInnerConfig: boolean,
): boolean {
  const hasUnlisted = root.all.some((each) => each.hasUnlisted);
  const claims = new Map<Listing, number>();
  const isClear = resources.every((resource) => {
    const { listings, paths } = pastOf(resource);
    const [first] = listings as [Listing];
    if (hasInnerConfig && (hasUnlisted || listings.length > 1)) return false;
    if (!first.file) return hasUnlisted;
    claims.set(first, (claims.get(first) ?? 0) + 1);
    return paths.length > 0 && claims.get(first)! <= listings.length;
  });
  // What seems to come from a chart may be a listed resource that one of kustomize's replacements renamed.
  const claimed = [...claims.values()].reduce((sum, each) => sum + each, 0);
  return isClear && (claimed === resources.length || claimed === count);
}
