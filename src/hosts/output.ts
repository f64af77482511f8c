// Resources back into the documents that they came from.
import { located } from '../io/parse.js';
import { Item, type Document } from '../resource/document.js';
import { storedForm, type HistoryMode } from '../history/storage.js';
import type { Origin, Resource } from '../resource/resource.js';
import { Editor } from '../yaml/editor.js';
import { mayCollectGarbage } from '../yaml/garbage.js';
import { joinStreams } from '../yaml/join.js';
import { NONE } from '../yaml/tape.js';
import type { Mapping } from '../yaml/value.js';
import { safeForCommentCopy } from './kpt/comment-ids.js';

export class Output {
  /** The resources that steps made, but for those that go first. */
  readonly added: readonly Resource[];
  /** Those, by the resource that they go before. */
  private readonly leading = new Map<Origin, Resource>();
  private readonly kept = new Map<Origin, Resource>();

  constructor(
    resources: readonly Resource[],
    private readonly history: HistoryMode,
  ) {
    resources.forEach((resource) => this.kept.set(resource.origin, resource));
    this.added = resources.filter((made) => {
      if (made.origin instanceof Item) return false;
      const next =
        made.origin.goesFirst &&
        resources.find(({ id, origin }) => origin instanceof Item && id.namespace === made.id.name);
      if (next) this.leading.set(next.origin, made);
      return !next;
    });
  }

  /** What became of a resource of the input; undefined if it is gone. */
  versionOf({ origin }: Resource): Resource | undefined {
    return this.kept.get(origin);
  }

  stored(resource: Resource): Mapping {
    return storedForm(resource, this.history) ?? (resource.origin.read([]) as Mapping);
  }

  /** An editor that holds the changes to the given resources of a document, and any new ones. */
  edit(document: Document, added: readonly Resource[] = [], resources = document.resources): Editor {
    const { tree } = document;
    const editor = new Editor(tree);
    // A run is given the other documents only if it selects some, so their absence does not remove them.
    const others = document.otherDocuments.filter((each) => resources === document.resources && this.versionOf(each));
    try {
      for (const read of [...resources, ...others]) {
        mayCollectGarbage();
        const { node } = read.origin as Item;
        const resource = this.versionOf(read);
        const stored = resource && storedForm(resource, this.history);
        const namespace = this.leading.get(read.origin);
        if (namespace) editor.addBefore(node, this.stored(namespace));
        if (!resource) editor.remove(node);
        else if (stored) editor.update(node, read.origin.read([]), safeForCommentCopy(read.origin.read([]), stored));
      }
    } catch (error) {
      throw located(error, document.source);
    }
    for (const resource of added) editor.add(document.list ?? NONE, [undefined, this.stored(resource)]);
    return editor;
  }

  /** All documents as one stream, in pieces, with the new resources last. */
  stream(documents: readonly Document[]): string[] {
    return joinStreams(
      documents.map((document, index) =>
        this.edit(document, index === documents.length - 1 ? this.added : []).pieces(),
      ),
    );
  }
}
