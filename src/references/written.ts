// Which references the steps of this run wrote.
import type { WrittenPath } from '../resource/draft.js';
import type { Resource } from '../resource/resource.js';
import { Embedded } from '../yaml/embedded.js';
import { YamlError } from '../yaml/error.js';
import { applySplices } from '../yaml/splice.js';
import { getIn, type Key, type Path } from '../yaml/value.js';
import { plainText, type Reference } from './reference.js';
import { Text } from './text/lines.js';

/** The written paths of one resource, as a tree. */
interface Written {
  isEnd: boolean;
  readonly below: Map<Key, Written>;
  readonly paths: WrittenPath[];
}

/** A written string. */
interface Texts {
  readonly before: Text;
  readonly now: Text;
  /** The lines of `now` that `before` lacks. */
  readonly changed: Text;
  /** The lines of `before` that `now` lacks. */
  readonly replaced: Text;
  /** The values that were written into it, if it is a document. */
  readonly inside: Text | undefined;
  /** As long as `now`, with a mark for each character that a step wrote, if steps wrote only parts of the text. */
  readonly marks: string | undefined;
}

const MARK = '#';

/** By the path that the references of one string share. */
const texts = new WeakMap<Path, Texts>();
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

/**
 * A write to a part of a string counts only for that part, and one into a document only for that field. Any other write
 * of a string counts for the lines that it changed.
 */
export function wasWritten(referrer: Resource, reference: Reference): boolean {
  const tree = referrer.written.length > 0 ? treeAt(referrer, reference) : undefined;
  if (!tree || !reference.isInText || treeOf(referrer).isEnd) return tree !== undefined;
  const { before, now, changed, inside, marks } = textsOf(referrer, reference);
  if (marks !== undefined) return isMarked(reference, marks);
  if (inside && !inside.hasNameOf(reference)) return false;
  // If no changed line has the name, a step may have written what stood there already.
  const isOnlyPlace = inside ? !changed.hasNameOf(reference) : now.text === before.text;
  return isOnlyPlace || changed.lines.has(now.lineAt(reference.nameAt));
}

function isMarked({ name, nameAt, namespace = '', namespaceAt }: Reference, marks: string): boolean {
  const hasMark = (start: number, text: string): boolean => marks.slice(start, start + text.length).includes(MARK);
  return hasMark(nameAt, name) || (namespaceAt !== undefined && hasMark(namespaceAt, namespace));
}

function marksOf(before: string, now: string, writes: readonly WrittenPath[], path: Path): string | undefined {
  let marks = ' '.repeat(before.length);
  for (const { length, splices } of writes) {
    if (!splices || length !== path.length) return undefined;
    const marked = splices.map((splice) => ({ ...splice, text: MARK.repeat(splice.text.length) }));
    marks = applySplices(marks, marked);
  }
  // Otherwise the splices were those of another text, such as an embedded document or an item that has since moved.
  return writes.reduce((text, { splices }) => applySplices(text, splices!), before) === now ? marks : undefined;
}

/** For a written reference: whether the text had this name before the write too. */
export function wasThereBefore(referrer: Resource, reference: Reference): boolean {
  return reference.isInText === true && textsOf(referrer, reference).replaced.hasNameOf(reference);
}

function treeAt(referrer: Resource, { path }: Reference): Written | undefined {
  let tree: Written | undefined = treeOf(referrer);
  for (const key of path) if (tree && !tree.isEnd) tree = tree.below.get(key);
  return tree;
}

function textsOf(referrer: Resource, reference: Reference): Texts {
  const { path, isBase64 } = reference;
  const known = texts.get(path);
  if (known) return known;
  const tree = treeAt(referrer, reference)!;
  const before = new Text(plainText(referrer.asRead.read(path), isBase64));
  const now = new Text(plainText(referrer.read(path), isBase64));
  const innerPaths = tree.paths.map((each) => each.slice(path.length));
  const inside = tree.isEnd ? undefined : valuesAt(now.text, innerPaths);
  const marks = marksOf(before.text, now.text, tree.paths, path);
  texts.set(path, { before, now, changed: now.without(before), replaced: before.without(now), inside, marks });
  return texts.get(path)!;
}

/**
 * A name that a step wrote is the user's choice, but in a known field it follows, as it does in kustomize. So it does in
 * a resource that a step made as a whole.
 */
export function isLeftAsWritten(referrer: Resource, reference: Reference): boolean {
  return reference.rule !== 'table' && wasWritten(referrer, reference) && !treeOf(referrer).isEnd;
}

/** Undefined if the text is no YAML or JSON that has these fields. */
function valuesAt(text: string, paths: readonly Path[]): Text | undefined {
  try {
    const { documents } = new Embedded(text);
    const values = paths.map((path) => documents.map((each) => getIn(each, path)).filter((each) => each !== undefined));
    return values.some((each) => each.length === 0)
      ? undefined
      : new Text(JSON.stringify(values).replace(/\\[nrt]/g, ' '));
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}
