// Whether the input shows enough of the tree to tell that a copy or a tree label is stale. What is missing from it may
// have been deleted, or may only not have been passed.
import { isNamespace, LABELS, namespaceOrDefault, readId, type Id } from '../../resource/id.js';
import { didYouMean, listSome, showText } from '../../report/wording.js';
import { inputOf, unreadBeside } from '../../resource/origins.js';
import type { Resource } from '../../resource/resource.js';
import { mappingOf, textOf } from '../../yaml/value.js';
import { ancestorsOf, isExternal, type Namespace } from './hierarchy.js';
import { DEPTH_SUFFIX, isCopy, sourceNamespaceOf } from './hnc.js';

const WHOLE_TREE = 'run on one folder that holds the whole tree';

/** What the resources other than copies show, under their present ids and those that their files give. */
interface Shown {
  readonly sources: Set<string>;
  /** By namespace. */
  readonly inputs: Map<string, Set<string | undefined>>;
}

function sourceKey({ group, kind, name }: Id, namespace: string): string {
  return `${group}/${kind}/${namespace}/${name}`;
}

export class Coverage {
  /** A warning for each child that `parents` seems to have mistyped. */
  readonly doubts: readonly string[];
  private readonly byName: ReadonlyMap<string, Namespace>;
  private readonly hasTree: boolean;
  private found: Shown | undefined;

  constructor(
    private readonly resources: readonly Resource[],
    namespaces: readonly Namespace[],
    copies: readonly Resource[],
  ) {
    this.byName = new Map(namespaces.map((each) => [each.name, each]));
    this.hasTree = namespaces.some(({ parent }) => parent);
    this.doubts = this.mistypedChildren(namespaces, copies);
  }

  /** Why a copy that no source has claimed must stay all the same; undefined if it is stale. */
  whyKept(copy: Resource): string | undefined {
    const from = sourceNamespaceOf(copy);
    if (!this.isBelowSource(copy)) return this.whyUnsure(copy, from);
    return this.shown.sources.has(sourceKey(copy.id, from)) ? undefined : this.whyUnseen(copy, from);
  }

  isBelowSource(copy: Resource): boolean {
    const from = sourceNamespaceOf(copy);
    return ancestorsOf(this.byName.get(namespaceOrDefault(copy.id))).some(({ name }) => name === from);
  }

  /** Why a Namespace keeps its labels, if they say that its tree goes higher than the input shows. */
  whyLabelsStay(namespace: Namespace): string | undefined {
    const { resource } = namespace;
    if (!resource) return undefined;
    const ancestors = ancestorsOf(namespace);
    const root = ancestors.at(-1) ?? namespace;
    const labels = mappingOf(resource.read(LABELS));
    const isAt = (key: string, depth: number): boolean =>
      key.endsWith(DEPTH_SUFFIX) && textOf(labels[key]) === `${depth}`;
    if (root.configuration || isExternal(root) || !isAt(root.name + DEPTH_SUFFIX, ancestors.length)) return undefined;
    const above = Object.keys(labels).find((key) => isAt(key, ancestors.length + 1));
    return above && this.whyUnsure(resource, above.slice(0, -DEPTH_SUFFIX.length));
  }

  /** For a resource that was below `ancestor`, and no longer seems to be. */
  private whyUnsure(resource: Resource, ancestor: string): string | undefined {
    if (this.doubts.length > 0) return 'a child in parents seems to be mistyped';
    return (
      this.whyUnseen(resource, ancestor) ??
      (this.hasTree ? undefined : `no namespace has a parent, in the input or under parents; ${WHOLE_TREE}`)
    );
  }

  /**
   * A folder or stream that holds both ends is taken to be whole, unless something was left out of the run. Files that
   * were named one by one may be any few.
   */
  private whyUnseen({ origin }: Resource, ancestor: string): string | undefined {
    const unread = unreadBeside(origin);
    if (unread.length > 0) {
      return `the run leaves out ${listSome(unread, String, 3)}, which may hold part of the tree; leave nothing out, or make the change by hand`;
    }
    const inputs = this.shown.inputs.get(ancestor);
    if (inputs?.has(inputOf(origin))) return undefined;
    return `the input holds ${inputs ? 'perhaps only part' : 'nothing'} of namespace ${showText(ancestor)}; ${WHOLE_TREE}`;
  }

  private get shown(): Shown {
    if (this.found) return this.found;
    const shown: Shown = { sources: new Set(), inputs: new Map() };
    for (const { id, origin } of this.resources.filter((each) => !isCopy(each))) {
      for (const each of [id, readId((path) => origin.read(path))]) {
        const namespace = isNamespace(each) ? each.name : namespaceOrDefault(each);
        shown.sources.add(sourceKey(each, namespace));
        shown.inputs.set(namespace, (shown.inputs.get(namespace) ?? new Set()).add(inputOf(origin)));
      }
    }
    return (this.found = shown);
  }

  /** A child need not be in the input. That is suspect only where its like are, or where another loses its copies. */
  private mistypedChildren(namespaces: readonly Namespace[], copies: readonly Resource[]): string[] {
    const unseen = namespaces.filter(({ parent, isInInput }) => parent && !isInInput);
    if (unseen.length === 0) return [];
    const parents = new Set(namespaces.map(({ parent }) => parent));
    const declared = namespaces.filter(({ resource }) => resource);
    const orphans = [...new Set(copies.map(({ id }) => namespaceOrDefault(id)))].filter(
      (name) => !this.byName.get(name)?.parent,
    );
    const isSuspect =
      declared.some((each) => !parents.has(each)) ||
      orphans.some((name) => declared.length > 0 || this.byName.get(name)?.isInInput);
    const candidates = [
      ...orphans,
      ...namespaces.filter((each) => !each.parent && !parents.has(each)).map(({ name }) => name),
    ];
    return unseen.flatMap(({ name }) => {
      const hint = didYouMean(name, isSuspect ? candidates : orphans);
      if (!isSuspect && !hint) return [];
      return `the child ${showText(name)} has neither a Namespace nor a resource of its own in the input${hint}`;
    });
  }
}
