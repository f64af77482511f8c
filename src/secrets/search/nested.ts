// Finds Secrets wherever they stand: as resources, inside others, and inside strings.
import { YamlError } from '../../yaml/error.js';
import { endOf } from '../../yaml/extent.js';
import { lineEnd } from '../../yaml/lines.js';
import { parse } from '../../yaml/parse.js';
import { NONE, type Node } from '../../yaml/tape.js';
import { MAPPING, SCALAR, type Dialect, type Tree } from '../../yaml/tree.js';
import { child, isCollection, listOf, type Value } from '../../yaml/value.js';
import { Item } from '../../resource/document.js';
import type { Resource } from '../../resource/resource.js';
import { fromBase64, textIn } from '../../resource/text/base64.js';
import { isSecretObject, SECRET_KEYS } from '../secret-fields.js';
import type { Range } from './ranges.js';

/** The word, and base64 of it at each of its three alignments. */
const MAY_HOLD_SECRET = /Secret|U2VjcmV0|NlY3Jld|TZWNyZX/;
/** `stringData`, with room for quotes and escapes. */
const LONGEST_KEY = 64;

export function treeIn(text: string, dialect?: Dialect): Tree | undefined {
  try {
    return parse(text, dialect);
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

function dataOf(secret: Value): Value[] {
  return SECRET_KEYS.flatMap((key) => {
    const data = child(secret, key) ?? null;
    return isCollection(data) ? Object.values(data) : [data];
  });
}

/** The values of the Secrets in a value. What is in `seen` is skipped: versions of a resource share most of it. */
export function secretsIn(root: Value | undefined, seen: WeakSet<object>): Value[] {
  const found: Value[][] = [];
  const visit = (value: Value | undefined): void => {
    if (typeof value === 'string' && MAY_HOLD_SECRET.test(value)) found.push(secretsInText(value, seen));
    if (!isCollection(value) || seen.has(value)) return;
    seen.add(value);
    if (isSecretObject(value)) found.push(dataOf(value));
    else if (child(value, 'kind') === 'SecretList') found.push(listOf(child(value, 'items')).flatMap(dataOf));
    for (const each of Object.values(value)) visit(each);
  };
  visit(root);
  return found.flat();
}

/** A Go template is no YAML, so its Secret's data is told by indentation. Quoted text in an action may be a default. */
function dataInTemplate(text: string): string[] {
  if (!/\bkind["']?:[ \t]*["']?Secret\b/.test(text)) return [];
  const values: string[] = [];
  let column: number | undefined;
  for (const line of text.split(/\r?\n/)) {
    const indent = line.search(/\S/);
    const [section, rest] = /\b(?:data|stringData)["']?:(.*)/.exec(line) ?? [];
    const isInside = column !== undefined && (indent < 0 || indent > column || line.startsWith('{{', indent));
    if (!isInside) column = section === undefined ? undefined : indent;
    const value = isInside ? line.replace(/^\s*["']?[\w.-]+["']?:(?=\s|$)/, '') : rest;
    if (value === undefined) continue;
    const quoted = Array.from(value.matchAll(/"([^"]+)"|'([^']+)'/g), (match) => match[1] ?? match[2]!);
    values.push(...quoted, ...value.split(/\{\{.*?\}\}|\s#/).map((each) => each.trim()));
  }
  return values.filter((value) => /[\p{L}\p{N}]/u.test(value));
}

function secretsInText(text: string, seen: WeakSet<object>): Value[] {
  if (!text.includes('kind')) return secretsIn(textIn(fromBase64(text)), seen);
  const tree = treeIn(text);
  if (!tree) {
    // One document that is a template must not hide the others.
    const documents = text.split(/^---.*\n/m);
    return documents.length > 1 ? documents.flatMap((each) => secretsIn(each, seen)) : dataInTemplate(text);
  }
  return [
    ...tree.roots.flatMap((root) => {
      const document = tree.value(root);
      return typeof document === 'string' && document.length >= text.trim().length
        ? secretsIn(textIn(fromBase64(text)), seen)
        : secretsIn(document, seen);
    }),
    ...secretPlaces(tree).others.map(({ start, end }) => text.slice(start, end)),
  ];
}

/** Tells from its text, so that one warning does not turn every resource into values. */
function cannotHoldSecret({ pristine, origin, id }: Resource): boolean {
  if (!pristine || !(origin instanceof Item) || id.kind === 'Secret' || origin.tree.aliases.size > 0) return false;
  const { tree, node } = origin;
  return !MAY_HOLD_SECRET.test(tree.text.slice(tree.start(node), endOf(tree, node)));
}

export function secretsOfResource(resource: Resource, seen: WeakSet<object>): Value[] {
  if (cannotHoldSecret(resource)) return [];
  // The items of a SecretList need not have a kind of their own.
  const isItem = resource.id.kind === 'Secret' && !isSecretObject(resource.object);
  return [...(isItem ? dataOf(resource.object) : []), ...secretsIn(resource.object, seen)];
}

export interface SecretPlaces {
  /** The scalars under `data` and `stringData`, but for the keys directly there. */
  readonly scalars: Node[];
  /** Comments in and around them may hold an old password, and an unquoted one may read as a tag or an anchor. */
  readonly others: Range[];
}

function isSecretNode(tree: Tree, node: Node): boolean {
  const kind = tree.valueAt(node, ['kind']);
  if (kind !== undefined || tree.parent(node) === NONE) return kind === 'Secret';
  const list = tree.parent(tree.parent(node));
  return list !== NONE && tree.valueAt(list, ['kind']) === 'SecretList';
}

export function nodeCount(tree: Tree): number {
  return tree.roots.length === 0 ? 0 : tree.next(tree.roots.at(-1)!);
}

/** From the line after the scalar before `first`, to the scalar at or after `end`, within one document. */
function commentsAround(tree: Tree, first: Node, end: Node): Range[] {
  const isText = (node: Node): boolean => !tree.isCollection(node) && tree.start(node) !== NONE;
  let node = first - 1;
  while (node >= 0 && !isText(node)) node--;
  let from = node < 0 ? 0 : Math.min(lineEnd(tree.text, tree.end(node) - 1), tree.start(first));
  const comments: Range[] = [];
  for (node = first; ; node++) {
    const atEnd = node >= nodeCount(tree);
    if (!atEnd && !isText(node)) continue;
    for (const { 1: words, 0: found, index } of tree.text
      .slice(from, atEnd ? undefined : tree.start(node))
      .matchAll(/^---|#+[ \t]*(.*)/gm)) {
      if (words === undefined && node >= end) break;
      if (words) comments.push({ start: from + index + found.length - words.length, end: from + index + found.length });
    }
    if (node >= end) return comments;
    from = tree.end(node);
  }
}

function misreadParts(tree: Tree, node: Node): Range[] {
  const properties = tree.properties.get(node);
  if (!properties) return [];
  const { tagStart, tagEnd, anchorStart, anchorEnd } = properties;
  return [
    ...(/^!(?!!(?:str|binary)$)/.test(tree.tag(node)) ? [{ start: tagStart, end: tagEnd }] : []),
    ...(anchorStart !== NONE && tree.start(node) === NONE ? [{ start: anchorStart, end: anchorEnd }] : []),
  ];
}

/** Where the Secrets in a text have their values. */
export function secretPlaces(tree: Tree): SecretPlaces {
  const places: SecretPlaces = { scalars: [], others: [] };
  const count = tree.text.includes('Secret') ? nodeCount(tree) : 0;
  const holders = new Set<Node>();
  for (let node = 0; node < count; node++) {
    const mayBeKey =
      tree.type(node) === SCALAR &&
      'ds"\'\\'.includes(tree.text[tree.start(node)]!) &&
      tree.end(node) - tree.start(node) < LONGEST_KEY;
    if (mayBeKey && SECRET_KEYS.includes(tree.scalarText(node))) holders.add(tree.parent(node));
  }
  for (const node of holders) {
    if (node === NONE || tree.type(node) !== MAPPING || !isSecretNode(tree, node)) continue;
    const entries = tree.children(node);
    for (let index = 0; index < entries.length; index += 2) {
      const [key, data] = [entries[index]!, entries[index + 1]!];
      if (!SECRET_KEYS.includes(tree.key(key))) continue;
      const keys = new Set(tree.type(data) === MAPPING ? tree.children(data).filter((_, at) => at % 2 === 0) : []);
      for (let each = data; each < tree.next(data); each++) {
        if (tree.type(each) === SCALAR && tree.start(each) !== NONE && !keys.has(each)) places.scalars.push(each);
        places.others.push(...misreadParts(tree, each));
      }
      for (const comment of commentsAround(tree, key, tree.next(data))) places.others.push(comment);
    }
  }
  return places;
}
