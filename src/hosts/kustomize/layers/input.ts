// The resources that kustomize hands to a config, each with the file that the user wrote it in.
import { KUSTOMIZE_ORIGIN } from '../../../resource/bookkeeping.js';
import { filledRoots, parseInput } from '../../../io/parse.js';
import { Item, type Document } from '../../../resource/document.js';
import type { Id } from '../../../resource/id.js';
import { readResource, type Origin, type Resource } from '../../../resource/resource.js';
import type { Spellings, UnrecordedIds } from '../../../resource/in-build.js';
import type { Kustomization } from '../kustomization.js';
import type { Listing, Listings } from '../origins/listings.js';
import { pathFinder } from '../origins/pasts.js';
import { showRemote } from '../origins/remotes.js';
import { tracesOf } from '../origins/traces.js';
import type { TempFolder } from '../temp-folder.js';

/** What is known of a resource beside its text. It is worked out only for a message or a selector that needs it. */
export interface SourceFile {
  readonly paths: readonly string[];
  readonly origin?: Origin | undefined;
}

export interface Known {
  readonly spellings: Spellings;
  file(): SourceFile;
  unrecordedIds(): UnrecordedIds | undefined;
}

class LayerItem extends Item {
  known: Known | undefined;

  override get file(): string | undefined {
    return this.paths[0];
  }

  override get paths(): readonly string[] {
    return this.known?.file().paths ?? [];
  }

  override get line(): number | undefined {
    return this.inFile?.line;
  }

  get inFile(): Origin | undefined {
    return this.known?.file().origin;
  }

  get spellings(): Spellings | undefined {
    return this.known?.spellings;
  }

  get unrecordedIds(): UnrecordedIds | undefined {
    return this.known?.unrecordedIds();
  }
}

export function readInput(text: string): Document {
  const source = { text };
  const tree = parseInput(source, 'kubectl');
  const resources = filledRoots(tree).map((root) => readResource(new LayerItem(source, tree, root)));
  return { source, tree, resources, otherDocuments: [], list: undefined };
}

export function setKnown({ origin }: Resource, known: Known | undefined): void {
  (origin as LayerItem).known = known;
}

/** Finds a resource's file by the id that it first had and, if the build asks for them, by kustomize's origins. */
export function fileFinder(
  root: Kustomization,
  listings: Listings,
  tempFolder: TempFolder,
): (resource: Resource, firstId: Id, lister: Kustomization | undefined) => SourceFile {
  const pathsOf = pathFinder(root);
  return ({ bookkeeping }, firstId, lister) => {
    const origin = KUSTOMIZE_ORIGIN in bookkeeping ? tracesOf([bookkeeping])[0]!.origin : undefined;
    if (origin?.repo) return { paths: [showRemote(origin.repo, origin.path), origin.path] };
    const isBelow = ({ kustomization }: Listing): boolean => !lister || kustomization.lineage.includes(lister.owner);
    const named = listings.withId(firstId).filter(isBelow);
    const key = origin && tempFolder.resolve(origin.path);
    const inFile = key === undefined ? [] : listings.inFile(key);
    const found = [named.filter(({ file }) => file?.place.key === key), inFile, named].find((each) => each.length > 0);
    const paths = found ? pathsOf(found) : [];
    return { paths, origin: paths.length > 0 ? found![0]!.origin : undefined };
  };
}
