// The stored form of a resource's history, version 3. docs/reference/history-annotation.md is its specification.
import { fail } from '../report/report.js';
import { HISTORY, INTERNAL } from '../resource/bookkeeping.js';
import type { Id } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import { YamlError } from '../yaml/error.js';
import { parse } from '../yaml/parse.js';
import { renderFlow, renderString, YAML_FLOW } from '../yaml/render.js';
import { child, isList, isMapping, textOf, type Mapping, type Value } from '../yaml/value.js';
import { parseAddress } from './entries/address.js';

const VERSION = 3;

/** One change that a config made, or several equal ones. Its texts have marks in place of secrets. */
export interface Entry {
  readonly path: string;
  /** `was` and `now` are of the decoded text. */
  readonly encoding?: 'base64';
  /** What it is about, if not the whole value: lines, a part of a long line, or the key. */
  readonly of?: 'line' | 'part' | 'key';
  /** The resources that the text was derived from, as by a reference or a checksum. */
  readonly follows?: readonly string[];
  /** How many places on the path say `now`, and which of them are meant, from 0. By default one, and all. */
  readonly count?: number;
  readonly which?: readonly number[];
  /** Where marks make other texts, which are not secret, look the same: one byte of their digest, to notice that they have moved. */
  readonly beside?: number;
  /** How many places in items of other names say `now`, and have no entry. */
  readonly others?: number;
  /** How many items or lines there are, where the text alone could not tell a deletion from an edit. */
  readonly among?: number;
  /** Of a removal: its position, its comment, and how many equal items stayed. */
  readonly at?: number;
  readonly comment?: string;
  readonly twins?: number;
  /** How `was` was quoted, which matters to a placeholder. */
  readonly style?: string;
  readonly was?: Value;
  readonly now?: Value;
}

/** What one config did to one resource. */
export interface ConfigHistory {
  readonly name: string;
  /** How many folders above the resource's package the config's package is. */
  readonly up?: number;
  readonly after?: readonly string[];
  /** The config made the resource. */
  readonly created?: boolean;
  /** The ids between the config's first and last, each by how it differs from the last. */
  readonly via?: readonly Partial<Id>[];
  readonly fields: readonly Entry[];
}

export interface History {
  /** In the order in which they were applied. */
  readonly configs: readonly ConfigHistory[];
  /** The resource's own `annotations`, where they are empty and so cannot be told from none. */
  readonly annotations?: Value;
}

type Test = (value: Value) => boolean;

const isText: Test = (value) => typeof value === 'string';
const isCount: Test = (value) => Number.isInteger(value) && (value as number) >= 0;
const isAnything: Test = () => true;
const listOf =
  (test: Test): Test =>
  (value) =>
    isList(value) && value.every(test);
const oneOf =
  (...allowed: Value[]): Test =>
  (value) =>
    allowed.includes(value);
const mapOf =
  (keys: Record<string, Test>, ...required: string[]): Test =>
  (value) =>
    isMapping(value) &&
    required.every((key) => key in value) &&
    Object.entries(value).every(([key, item]) => Object.hasOwn(keys, key) && keys[key]!(item));

/** In the order in which they are written. `now` is last, so that git sees it apart from the other entries' `now`. */
const ENTRY_KEYS: Record<keyof Entry, Test> = {
  path: (value) => typeof value === 'string' && parseAddress(value) !== undefined,
  encoding: oneOf('base64'),
  of: oneOf('line', 'part', 'key'),
  follows: listOf(isText),
  count: isCount,
  which: listOf(isCount),
  beside: isCount,
  others: isCount,
  among: isCount,
  at: isCount,
  comment: isText,
  twins: isCount,
  style: isText,
  was: isAnything,
  now: isAnything,
};

function isEntry(value: Value): boolean {
  if (!mapOf(ENTRY_KEYS, 'path')(value)) return false;
  const { of, was, now, at, count = 1, which = [] } = value as unknown as Entry;
  if (of && [was, now].some((side) => side !== undefined && !isText(side))) return false;
  const saysWhatChanged =
    of === 'key' ? was !== undefined : now !== undefined || (was !== undefined && at !== undefined);
  return saysWhatChanged && which.every((each) => each < count);
}

const CONFIG_KEYS: Record<keyof ConfigHistory, Test> = {
  name: isText,
  up: isCount,
  after: listOf(isText),
  created: oneOf(true),
  via: listOf(mapOf({ kind: isText, namespace: isText, name: isText })),
  fields: listOf(isEntry),
};

const isHistory = mapOf(
  { version: oneOf(VERSION), annotations: isAnything, configs: listOf(mapOf(CONFIG_KEYS, 'name', 'fields')) },
  'version',
  'configs',
);

/** Versions 1 and 2 were JSON. */
export function hasEarlierVersion({ bookkeeping }: Resource): boolean {
  return textOf(bookkeeping[HISTORY]).trimStart().startsWith('{');
}

export function parseHistory(resource: Resource): History {
  const refusal = (text: string): Error => fail(`the annotation ${HISTORY} ${text}`, { resource });
  let value: Value = null;
  try {
    const tree = parse(textOf(resource.bookkeeping[HISTORY]));
    if (tree.roots.length === 1) value = tree.value(tree.roots[0]!);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
  }
  const version = child(value, 'version');
  if (typeof version === 'number' && version > VERSION) {
    throw refusal(
      `has version ${version}, written by a newer krm-replace; this one reads up to version ${VERSION}. Upgrade krm-replace`,
    );
  }
  if (isHistory(value)) return value as unknown as History;
  throw refusal(
    'is damaged. After a merge conflict, take one side of the whole file and run again. Otherwise restore it from version control, or remove it to make the resource as it stands the original',
  );
}

/** An item of a block list, with each key on one line. */
function formatItem(item: object, keys: readonly string[], indent: string): string {
  let text = '';
  for (const key of keys) {
    const value = (item as Mapping)[key];
    if (value === undefined) continue;
    const shown = typeof value === 'string' ? renderString(value, false) : renderFlow(value, YAML_FLOW);
    text += `${indent}${text === '' ? '- ' : '  '}${key}: ${shown}\n`;
  }
  return text;
}

const ENTRY_LINES = Object.keys(ENTRY_KEYS);
const CONFIG_LINES = Object.keys(CONFIG_KEYS).filter((key) => key !== 'fields');

/** kpt takes a file's layout of lists from the first list in its text, which is the annotation's. */
export function indentsLists({ bookkeeping }: Resource): boolean {
  const style = bookkeeping[`${INTERNAL}seqindent`];
  return style === undefined ? textOf(bookkeeping[HISTORY]).includes('configs:\n  - ') : style === 'wide';
}

export function formatHistory({ configs, annotations }: History, isWide = false): string {
  const indent = isWide ? '  ' : '';
  let text = `version: ${VERSION}\n`;
  if (annotations !== undefined) text += `annotations: ${renderFlow(annotations, YAML_FLOW)}\n`;
  text += 'configs:\n';
  for (const config of configs) {
    text += `${formatItem(config, CONFIG_LINES, indent)}${indent}  fields:${config.fields.length === 0 ? ' []' : ''}\n`;
    for (const entry of config.fields) text += formatItem(entry, ENTRY_LINES, `${indent}${indent}  `);
  }
  return text;
}
