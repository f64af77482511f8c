// Keys that a map of the input gives more than once. As for kubectl, the last counts.
import { ALIAS, MAPPING } from '../yaml/js-yaml.js';
import { overriddenKeys } from '../yaml/keys.js';
import { NONE, type Node } from '../yaml/tape.js';
import type { Tree } from '../yaml/tree.js';
import { equal, getIn, startsWith, type Path } from '../yaml/value.js';
import { Item } from '../resource/document.js';
import { KIND, NAME, NAMESPACE } from '../resource/id.js';
import type { Report } from './report.js';
import type { Resource } from '../resource/resource.js';

interface RepeatedKey {
  readonly path: Path;
  /** An occurrence that does not count. */
  readonly key: Node;
}

/** Every run reads these. */
const ID_FIELDS: readonly Path[] = [['apiVersion'], KIND, NAME, NAMESPACE];
const USED = new WeakMap<Item, Path[]>();

function mayRepeatKeys(origin: Resource['origin']): origin is Item {
  return origin instanceof Item && origin.tree.hasLayeredMaps;
}

/** For whatever takes a field's value, or decides by it. */
export function noteFieldUsed({ origin }: Resource, path: Path): void {
  if (mayRepeatKeys(origin)) (USED.get(origin) ?? USED.set(origin, []).get(origin)!).push(path);
}

/** Warns of the repeated keys that the run has used or changed. */
export function warnOfRepeatedKeys(resources: readonly Resource[], report: Report): void {
  for (const resource of resources) {
    const { origin } = resource;
    if (!mayRepeatKeys(origin)) continue;
    const { tree } = origin;
    const used = [...ID_FIELDS, ...(USED.get(origin) ?? [])];
    USED.delete(origin);
    for (const { path, key } of repeatedKeysIn(tree, origin.node)) {
      const isUsed = used.some((each) => startsWith(each, path) || startsWith(path, each));
      if (!isUsed && equal(getIn(resource.asRead.object, path), getIn(resource.object, path))) continue;
      const line = origin.line === undefined ? '' : ` on line ${tree.lineAt(tree.start(key))}`;
      report.add('warning', `the key${line} is given again later in its map, and as for kubectl only the last counts`, {
        resource,
        field: path,
      });
    }
  }
}

function repeatedKeysIn(tree: Tree, root: Node): RepeatedKey[] {
  const found: RepeatedKey[] = [];
  const path: (string | number)[] = [];
  const visitChild = (key: string | number, node: Node): void => {
    path.push(key);
    visit(node);
    path.pop();
  };
  const visit = (node: Node): void => {
    if (tree.type(node) === ALIAS) return visit(tree.aliases.get(node) ?? NONE);
    if (tree.type(node) !== MAPPING) return tree.children(node).forEach((item, index) => visitChild(index, item));
    const overridden = new Set(overriddenKeys(tree, node));
    for (const key of tree.children(node).filter((_, index) => index % 2 === 0)) {
      if (overridden.has(key)) found.push({ path: [...path, tree.key(key)], key });
      else if (tree.isMergeKey(key)) visit(tree.next(key));
      else visitChild(tree.key(key), tree.next(key));
    }
  };
  visit(root);
  return found;
}
