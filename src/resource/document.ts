// A text's resources, and where each stands in it.
import { YamlError } from '../yaml/error.js';
import { lineFinder } from '../yaml/lines.js';
import { parse } from '../yaml/parse.js';
import { NONE, type Node } from '../yaml/tape.js';
import { SEQUENCE, type Tree } from '../yaml/tree.js';
import { getIn, isList, textOf, type Path, type Value } from '../yaml/value.js';
import { filePathIn, HELM_FILE, KUSTOMIZE_ID, KUSTOMIZE_ORIGIN } from './bookkeeping.js';
import { KIND, NAME } from './id.js';
import { fail } from './messages/report.js';
import type { Origin, Resource } from './resource.js';
import { readResource } from './history/storage.js';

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
  /** The items, if the whole text is one list. */
  readonly list: Node | undefined;
}

/** The origin of a resource that stands in a text. */
export class Item implements Origin {
  file: string | undefined;
  /** The file is one that a host named, whose lines are not those of our input. */
  private hosted = false;
  private whole: Value | undefined;

  constructor(
    private readonly source: InputText,
    readonly tree: Tree,
    readonly node: Node,
  ) {
    this.file = source.file;
  }

  get paths(): readonly string[] {
    return [this.file, this.source.within].filter((path) => path !== undefined);
  }

  get line(): number | undefined {
    return this.hosted ? undefined : this.tree.lineAt(this.tree.start(this.node));
  }

  read(path: Path): Value | undefined {
    if (this.whole === undefined && path.length > 0) return this.tree.valueAt(this.node, path);
    return getIn((this.whole ??= this.tree.value(this.node)), path);
  }

  /** Under kustomize, path annotations are invented; only its origin annotation names a real file. */
  takeFileFrom({ bookkeeping }: Resource): void {
    if (this.file !== undefined) return;
    const underKustomize = bookkeeping[KUSTOMIZE_ID] !== undefined;
    const recorded =
      bookkeeping[KUSTOMIZE_ORIGIN] === undefined
        ? undefined
        : /^path: (.+)$/m.exec(textOf(bookkeeping[KUSTOMIZE_ORIGIN]))?.[1];
    this.file =
      (underKustomize ? undefined : filePathIn(bookkeeping)) ??
      recorded ??
      (textOf(bookkeeping[HELM_FILE]) || undefined);
    this.hosted = underKustomize || this.file !== undefined;
  }
}

export function parseInput({ text, file }: InputText): Tree {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw fail(`not valid YAML or JSON: ${error.message}`, {
      at: () => `${file ?? 'input'}:${lineFinder(text)(error.offset)}`,
      file,
    });
  }
}

/** The documents that are not empty. */
export function filledRoots(tree: Tree): Node[] {
  return tree.roots.filter((root) => tree.isCollection(root) || tree.value(root) !== null);
}

/** A resource has a kind and a name. Lists are opened, and anything else is left alone. */
export function readDocument(source: InputText): Document {
  const tree = parseInput(source);
  const resources: Resource[] = [];
  let list: Node | undefined;
  const collect = (node: Node): void => {
    if (tree.type(node) === SEQUENCE) {
      list ??= node;
      return tree.children(node).forEach(collect);
    }
    const item = new Item(source, tree, node);
    const resource = readResource(item);
    const { kind, name } = resource.id;
    if (kind.endsWith('List') && holdsResources(tree, node)) {
      const items = tree.field(node, 'items');
      if (items === NONE || tree.type(items) !== SEQUENCE) {
        throw fail('the items of a list must be written out, not given by an alias', { resource });
      }
      collect(items);
    } else if (kind !== '' && (name !== '' || item.read(['metadata', 'generateName']) !== undefined)) {
      item.takeFileFrom(resource);
      resources.push(resource);
    }
  };
  tree.roots.forEach(collect);
  return { source, tree, resources, list: filledRoots(tree).length === 1 ? list : undefined };
}

/** A custom resource may be called `AllowList`, and have items. */
function holdsResources(tree: Tree, node: Node): boolean {
  const items = tree.field(node, 'items');
  if (items === NONE || tree.type(items) !== SEQUENCE) return isList(tree.valueAt(node, ['items']));
  const [first] = tree.children(items);
  return (
    tree.valueAt(node, NAME) === undefined ||
    (first !== undefined && tree.valueAt(first, KIND) !== undefined && tree.valueAt(first, NAME) !== undefined)
  );
}
