// From a text to its resources.
import { YamlError } from '../yaml/error.js';
import { duplicateKey, overriddenKeys } from '../yaml/keys.js';
import { lineFinder } from '../yaml/lines.js';
import { parse } from '../yaml/parse.js';
import { NONE, type Node } from '../yaml/tape.js';
import { MAPPING, SEQUENCE, type Dialect, type Tree } from '../yaml/tree.js';
import { getIn, isList, mappingOf, type Mapping, type Path, type Value } from '../yaml/value.js';
import { apiVersionOf, KIND, NAME, type Id } from '../resource/id.js';
import { fail } from '../report/report.js';
import { readResource, type Resource } from '../resource/resource.js';
import { Item, type Document, type InputText } from '../resource/document.js';

/** An item of a PodList or the like, which leaves its `apiVersion` and `kind` to the list. */
class TypedListItem extends Item {
  constructor(
    source: InputText,
    tree: Tree,
    node: Node,
    private readonly type: Mapping,
  ) {
    super(source, tree, node);
  }

  override read(path: Path): Value | undefined {
    return getIn(super.read([]), path);
  }

  protected override build(): Value {
    return { ...this.type, ...mappingOf(super.build()) };
  }
}

/** Strict, as for a config, unless it is told to read as kubectl does. */
export function parseInput(source: InputText, dialect: Dialect = 'yaml'): Tree {
  try {
    return parse(source.text, dialect);
  } catch (error) {
    if (error instanceof YamlError && isNearPlaceholder(source.text, error.offset)) error.message += PLACEHOLDER_ADVICE;
    throw located(error, source, 'not valid YAML or JSON: ');
  }
}

const PLACEHOLDER_ADVICE =
  '; the text is parsed before ${...} is filled, so a placeholder must stand in a key or a value, and needs quotes inside [] or {}, or if it holds ": "';

/** The parser may notice only on the next line. */
function isNearPlaceholder(text: string, offset: number): boolean {
  const lines = [...text.slice(0, offset).split('\n').slice(-2), text.slice(offset).split('\n', 1)[0]];
  return lines.join('').includes('${');
}

/** A YamlError as the user's own error, with its file and line. */
export function located(error: unknown, { text, file }: InputText, preface = ''): unknown {
  if (!(error instanceof YamlError)) return error;
  return fail(preface + error.message, { at: () => `${file ?? 'input'}:${lineFinder(text)(error.offset)}`, file });
}

/** For a config that came among the resources. */
export function refuseRepeatedKeys({ source, tree }: Document, root: Node): void {
  for (let node = root; node < tree.next(root); node++) {
    const [key] = overriddenKeys(tree, node);
    if (key !== undefined) throw located(duplicateKey(tree, key), source);
  }
}

/** The documents that are not empty. */
export function filledRoots(tree: Tree): Node[] {
  return tree.roots.filter((root) => tree.isCollection(root) || tree.value(root) !== null);
}

/** A resource has a kind and a name. Lists are opened. */
export function readDocument(source: InputText): Document {
  const tree = parseInput(source, 'kubectl');
  const resources: Resource[] = [];
  const otherDocuments: Resource[] = [];
  let list: Node | undefined;
  const collect = (node: Node, itemType?: Mapping): void => {
    if (tree.type(node) === SEQUENCE) {
      list ??= node;
      return tree.children(node).forEach((each) => collect(each, itemType));
    }
    const item =
      itemType && lacksType(tree, node)
        ? new TypedListItem(source, tree, node, itemType)
        : new Item(source, tree, node);
    const resource = readResource(item);
    const { kind, name } = resource.id;
    if (kind.endsWith('List') && holdsResources(tree, node)) {
      const items = tree.field(node, 'items');
      if (items === NONE || tree.type(items) !== SEQUENCE) {
        throw fail('the items of a list must be written out, not given by an alias', { resource });
      }
      collect(items, itemTypeOf(resource.id));
    } else if (kind !== '' && (name !== '' || item.read(['metadata', 'generateName']) !== undefined)) {
      item.takeFileFrom(resource);
      resources.push(resource);
    } else if (tree.type(node) === MAPPING && !tree.isTemplate(node)) {
      item.takeFileFrom(resource);
      otherDocuments.push(resource);
    }
  };
  for (const root of tree.roots) collect(root);
  return {
    source,
    tree,
    resources,
    otherDocuments,
    list: list !== undefined && filledRoots(tree).length === 1 ? list : undefined,
  };
}

/** What the API server leaves out of the items of a PodList or the like. */
function itemTypeOf(list: Id): Mapping | undefined {
  const kind = list.kind.slice(0, -'List'.length);
  return kind === '' || kind === 'Resource' ? undefined : { apiVersion: apiVersionOf(list), kind };
}

function lacksType(tree: Tree, node: Node): boolean {
  return tree.valueAt(node, KIND) === undefined && tree.valueAt(node, ['apiVersion']) === undefined;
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
