// Which references the steps of this run wrote.
import type { Resource } from '../resource/resource.js';
import { Embedded } from '../yaml/embedded.js';
import { YamlError } from '../yaml/error.js';
import { getIn, textOf, type Key, type Path } from '../yaml/value.js';
import type { Reference } from './reference.js';

/** The written paths of one resource, as a tree. */
interface Written {
  isEnd: boolean;
  readonly below: Map<Key, Written>;
  readonly paths: Path[];
  /** For a string: all that was written inside it. */
  inside?: string;
}

const trees = new WeakMap<Resource, Written>();

function treeOf(resource: Resource): Written {
  const newTree = (): Written => ({ isEnd: false, below: new Map(), paths: [] });
  if (!trees.has(resource)) {
    const root = newTree();
    for (const path of resource.written) {
      let tree = root;
      for (const key of path) {
        tree = tree.below.get(key) ?? tree.below.set(key, newTree()).get(key)!;
        tree.paths.push(path);
      }
      tree.isEnd = true;
    }
    trees.set(resource, root);
  }
  return trees.get(resource)!;
}

/** A write inside a string counts only for the field that it wrote. */
export function wasWritten(referrer: Resource, { path, name, namespace }: Reference): boolean {
  if (referrer.written.length === 0) return false;
  let tree: Written | undefined = treeOf(referrer);
  for (const key of path) if (tree && !tree.isEnd) tree = tree.below.get(key);
  if (!tree || tree.isEnd) return tree !== undefined;
  tree.inside ??= textAt(
    textOf(getIn(referrer.object, path)),
    tree.paths.map((each) => each.slice(path.length)),
  );
  return tree.inside.includes(`${name}.${namespace}.svc`);
}

/**
 * A name that a step wrote is the user's choice, but in a known field it follows, as it does in kustomize. So it does in
 * a resource that a step made as a whole.
 */
export function isLeftAsWritten(referrer: Resource, reference: Reference): boolean {
  return reference.foundBy !== 'a known field' && wasWritten(referrer, reference) && !treeOf(referrer).isEnd;
}

function textAt(text: string, paths: readonly Path[]): string {
  try {
    return JSON.stringify(new Embedded(text).documents.map((document) => paths.map((path) => getIn(document, path))));
  } catch (error) {
    if (error instanceof YamlError) return text;
    throw error;
  }
}
