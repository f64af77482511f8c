// The resources of a build, each with its previous ids and the place that it came from.
import type { BuildRecord, BuiltOrigin } from '../../../references/after-build.js';
import { parseInput } from '../../../io/parse.js';
import { Item, type Document, type InputText } from '../../../resource/document.js';
import { kustomizeIds } from '../../../resource/kustomize-ids.js';
import { withStoredIds } from '../../../history/storage.js';
import { LOCAL_CONFIG } from '../../../resource/annotations.js';
import type { Spellings, UnrecordedIds } from '../../../resource/in-build.js';
import { textOf } from '../../../yaml/value.js';
import { ANNOTATIONS, describeId, type Id } from '../../../resource/id.js';
import { fail } from '../../../report/report.js';
import { readResource, type Origin, type Resource } from '../../../resource/resource.js';
import type { Listing } from '../origins/listings.js';
import { spellingsIn } from '../origins/spellings.js';
import type { Trace } from '../origins/traces.js';
import { SEPARATOR, type Printed } from './printout.js';
import { WAS_HASHED } from './wrapper.js';

const HASH = /-[a-z\d]{10}$/;

/** What is known of a resource's past. */
export interface Past extends BuildRecord {
  /** Whether its name ends in a hash of its data. */
  readonly isHashed?: boolean;
  /** Given by a config that ran at its layer. */
  readonly serial?: string | undefined;
  readonly unrecordedIds?: () => UnrecordedIds | undefined;
  readonly trace: Trace | undefined;
  /** Usually one. */
  readonly listings: readonly Listing[];
  /** The spellings of its file's path, the first of them for messages. */
  readonly paths: readonly string[];
}

/** It stands in kustomize's output, but users know it by the file that they wrote. */
class BuiltItem extends Item implements BuiltOrigin {
  past: Past = { previousIds: [], trace: undefined, listings: [], paths: [] };

  override get file(): string | undefined {
    return this.past.paths[0];
  }

  override get paths(): readonly string[] {
    return this.past.paths;
  }

  get inFile(): Origin | undefined {
    return this.file === undefined ? undefined : this.past.listings[0]?.origin;
  }

  get spellings(): Spellings | undefined {
    const root = this.past.listings[0]?.kustomization.lineage.at(-1);
    return root && spellingsIn(root);
  }

  get unrecordedIds(): UnrecordedIds | undefined {
    return this.past.unrecordedIds?.();
  }

  override get line(): number | undefined {
    return this.inFile?.line;
  }
}

/** One build's resources, in three documents by what becomes of them. */
export class Built {
  readonly documents: Readonly<Record<Printed['role'], Document>>;
  /** In the order of the printout. */
  readonly resources: readonly Resource[];

  constructor(readonly printed: readonly Printed[]) {
    const read = (role: Printed['role']): Document => {
      const source: InputText = { text: textOfRole(printed, role) };
      const tree = parseInput(source);
      const resources = tree.roots.map((root) => readResource(new BuiltItem(source, tree, root)));
      return { source, tree, resources, otherDocuments: [], list: undefined };
    };
    this.documents = { output: read('output'), local: read('local'), config: read('config') };
    const taken = { output: 0, local: 0, config: 0 };
    this.resources = printed.map(({ role }) => this.documents[role].resources[taken[role]++]!);
  }

  /** The same resources, in the order of these indexes. */
  reordered(indexes: readonly number[]): Built {
    const built = new Built(indexes.map((index) => this.printed[index]!));
    built.resources.forEach((resource, index) => setPast(resource, pastOf(this.resources[indexes[index]!]!)));
    return built;
  }

  previousIdsAt(index: number): Id[] {
    const { internal, marks } = this.printed[index]!;
    const { id } = this.resources[index]!;
    return [...(internal ? kustomizeIds(internal, id) : []), ...(WAS_HASHED in marks ? [withoutHash(id)] : [])];
  }

  /** From another build of the same folder, which may have hashed some resources otherwise. */
  takePastFrom(other: Built): void {
    const keyOf = (id: Id): string => `${id.group}/${id.version} ${describeId(id)}`;
    const pasts = new Map<string, Past>();
    for (const [index, resource] of other.resources.entries()) {
      if (WAS_HASHED in other.printed[index]!.marks) pasts.set(`#${keyOf(withoutHash(resource.id))}`, pastOf(resource));
      pasts.set(keyOf(resource.id), pastOf(resource));
    }
    for (const resource of this.resources) {
      const past = pasts.get(keyOf(resource.id)) ?? pasts.get(`#${keyOf(withoutHash(resource.id))}`);
      if (!past) {
        throw fail('this folder had to be built twice, and only one of the builds has this resource', { resource });
      }
      setPast(resource, past);
    }
  }
}

export function textOfRole(printed: readonly Printed[], role: Printed['role']): string {
  return printed.flatMap((each) => (each.role === role ? [each.text] : [])).join(SEPARATOR);
}

export function withoutHash(id: Id): Id {
  return { ...id, name: id.name.replace(HASH, '') };
}

/** A resource that a step made counts as the one that it was made from. */
export function builtItemOf(origin: Origin): BuiltItem {
  return origin.madeFrom ? builtItemOf(origin.madeFrom) : (origin as BuiltItem);
}

/** kustomize leaves such a resource out of what it prints. */
export function isLocalConfig(resource: Resource): boolean {
  const mark = resource.read([...ANNOTATIONS, LOCAL_CONFIG]);
  return mark !== undefined && textOf(mark) !== 'false';
}

export function pastOf({ origin }: Resource): Past {
  return builtItemOf(origin).past;
}

export function setPast({ origin }: Resource, past: Past): void {
  builtItemOf(origin).past = past;
}

/** The resource as steps get it. Ids that an earlier run in place left in the file come before kustomize's. */
export function withPreviousIds(resource: Resource): Resource {
  const { previousIds } = pastOf(resource);
  const stored = withStoredIds(previousIds[0] ? resource.restarted({ id: previousIds[0] }) : resource).ids.slice(0, -1);
  return stored.length + previousIds.length === 0
    ? resource
    : resource.restarted({ settledIds: [...stored, ...previousIds] });
}
