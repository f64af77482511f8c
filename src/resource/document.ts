// A text's resources, and where each stands in it.
import { type Node } from '../yaml/tape.js';
import { type Tree } from '../yaml/tree.js';
import { getIn, textOf, type Path, type Value } from '../yaml/value.js';
import { filePathIn, HELM_FILE, KUSTOMIZE_ID, KUSTOMIZE_ORIGIN, NO_BOOKKEEPING } from './bookkeeping.js';
import { type Origin, type Resource } from './resource.js';

export interface InputText {
  readonly text: string;
  /** Undefined for standard input and for text given in memory. */
  readonly file?: string;
  /** The file's path below the folder that it was found in. */
  readonly within?: string;
}

export interface Document {
  readonly source: InputText;
  readonly tree: Tree;
  readonly resources: readonly Resource[];
  /** The maps that are neither resources nor lists, such as Helm values or a kustomization. Their values are built only if read. */
  readonly otherDocuments: readonly Resource[];
  /** The items, if the whole text is one list. */
  readonly list: Node | undefined;
}

/** The origin of a resource that stands in a text. */
export class Item implements Origin {
  /** The file that a host named, whose lines are not those of our input; empty if a host named none. */
  private hostFile: string | undefined;
  private whole: Value | undefined;

  constructor(
    readonly source: InputText,
    readonly tree: Tree,
    readonly node: Node,
  ) {}

  get file(): string | undefined {
    return this.source.file ?? (this.hostFile || undefined);
  }

  get paths(): readonly string[] {
    return [this.file, this.source.within].filter((path) => path !== undefined);
  }

  get line(): number | undefined {
    return this.hostFile !== undefined ? undefined : this.tree.lineAt(this.tree.start(this.node));
  }

  read(path: Path): Value | undefined {
    if (this.whole === undefined && path.length > 0) return this.tree.valueAt(this.node, path);
    return getIn((this.whole ??= this.build()), path);
  }

  /** Under kustomize, path annotations are invented; only its origin annotation names a real file. */
  takeFileFrom({ bookkeeping }: Resource): void {
    if (this.source.file !== undefined || bookkeeping === NO_BOOKKEEPING) return;
    const underKustomize = bookkeeping[KUSTOMIZE_ID] !== undefined;
    const recorded =
      bookkeeping[KUSTOMIZE_ORIGIN] === undefined
        ? undefined
        : /^path: (.+)$/m.exec(textOf(bookkeeping[KUSTOMIZE_ORIGIN]))?.[1];
    this.hostFile =
      (underKustomize ? undefined : filePathIn(bookkeeping)) ??
      recorded ??
      (textOf(bookkeeping[HELM_FILE]) || (underKustomize ? '' : undefined));
  }

  protected build(): Value {
    return this.tree.value(this.node);
  }
}
