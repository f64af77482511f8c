import { Editor } from './editor.js';
import { isJson } from './layout.js';
import { parse } from './parse.js';
import { NONE } from './tape.js';
import type { Tree } from './tree.js';
import type { Value } from './value.js';

/** The JSON or YAML documents that a string holds. Throws a YamlError. */
export class Embedded {
  readonly documents: readonly Value[];
  private readonly tree: Tree;

  constructor(text: string) {
    this.tree = parse(text);
    this.documents = this.tree.roots.map((root) => this.tree.value(root));
  }

  isJson(index: number): boolean {
    return index < this.documents.length && isJson(this.tree, this.tree.roots[index]!);
  }

  /** The string, changed only where `documents` differ from those that it holds. */
  withDocuments(documents: readonly Value[]): string {
    const editor = new Editor(this.tree);
    for (const [index, document] of documents.entries()) {
      if (index < this.documents.length) editor.update(this.tree.roots[index]!, this.documents[index], document);
      else editor.add(NONE, [undefined, document]);
    }
    return editor.toString();
  }
}
