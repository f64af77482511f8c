// The edits that move a kustomization's vars into a config beside it.
import { existsSync } from 'node:fs';
import { basename, join, normalize } from 'node:path';
import { readInputs, type InputFile } from '../../inputs.js';
import { filledRoots, readDocument } from '../../../io/parse.js';
import type { Document } from '../../../resource/document.js';
import { fail, unlessFailing } from '../../../report/report.js';
import { Editor } from '../../../yaml/editor.js';
import { breakAt, endsLine } from '../../../yaml/lines.js';
import { renderDocument } from '../../../yaml/render.js';
import { applySplices, type Splice } from '../../../yaml/splice.js';
import { child, equal, listOf, mappingOf, textOf, withChild, type Mapping, type Value } from '../../../yaml/value.js';
import { CONFIG_API_VERSION, keyOf, type Kustomization } from '../kustomization.js';

const CONFIG_FILE = 'krm-replace.yaml';
/** Used where a config under `transformers` already has the usual name. */
const OTHER_CONFIG_FILE = 'krm-replace-vars.yaml';
const LONGEST_NAME = 50;

export interface FileEdit {
  readonly action: 'change' | 'create';
  readonly file: string;
  readonly document: Document;
  readonly added: readonly [];
  readonly splices: readonly Splice[];
  readonly text: string;
  /** Whose mode and owner it gets. */
  readonly like: InputFile;
}

export function varsOf(kustomization: Kustomization): readonly Value[] {
  return listOf(kustomization.field('vars'));
}

function fieldsOf({ tree }: Document): Mapping {
  const [root, second] = filledRoots(tree);
  return root === undefined || second !== undefined ? {} : mappingOf(tree.value(root));
}

function splicesTo({ tree }: Document, before: Mapping, after: Value): Splice[] {
  const editor = new Editor(tree);
  editor.update(filledRoots(tree)[0]!, before, after);
  return editor.splices();
}

function editOf(document: Document, text: string, like = document.source as InputFile): FileEdit {
  const { file, text: before } = document.source;
  const splices = [{ start: 0, end: before.length, text }];
  return {
    action: like === document.source ? 'change' : 'create',
    file: file!,
    document,
    added: [],
    splices,
    text,
    like,
  };
}

/** Two configs of one build need two names, and no two vars of one build have the same. */
function nameFor(vars: readonly Value[], taken: Set<string>): string {
  const words = textOf(child(vars[0], 'name')).toLowerCase().slice(0, LONGEST_NAME);
  const stem = ['vars', ...(words.match(/[a-z\d]+/g) ?? [])].join('-');
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
  taken.add(name);
  return name;
}

function means(text: string, fields: Mapping): boolean {
  return unlessFailing(() => equal(fieldsOf(readDocument({ text })), fields)) ?? false;
}

/** The lines move as they are, comments and all, unless they would then mean something else, as those of JSON would. */
function withVars(config: Document, vars: readonly Value[], lines: string): string {
  const { text } = config.source;
  const before = fieldsOf(config);
  const after = { ...before, vars: [...listOf(before.vars), ...vars] };
  const joined = text + (endsLine(text) ? '' : breakAt(text, 0)) + lines;
  const moved = joined + (endsLine(joined) ? '' : breakAt(text, 0));
  return before.vars === undefined && means(moved, after)
    ? moved
    : applySplices(text, splicesTo(config, before, after));
}

function existingConfig(file: string, isListed: boolean): Document {
  const [config] = readInputs([file]) as [Document];
  const fields = fieldsOf(config);
  if (isListed && fields.apiVersion === CONFIG_API_VERSION && fields.steps === undefined) return config;
  const reason = !isListed ? 'the kustomization beside it does not list it' : 'it is not one config without steps';
  throw fail(`the vars belong in ${file}, which exists, but ${reason}; rename it`, { file });
}

export function editsFor(kustomization: Kustomization, takenNames: Set<string>): FileEdit[] {
  const { key } = kustomization.file!.place;
  const folder = kustomization.shownFolder;
  const [document] = readInputs([join(folder, basename(key))]) as [Document];
  const { text } = document.source;
  const fields = fieldsOf(document);
  const vars = varsOf(kustomization);
  const resourcesKey = keyOf(fields, 'resources');
  const resources = listOf(fields[resourcesKey]);
  const lists = (entries: readonly Value[], name: string): boolean =>
    entries.some((entry) => normalize(textOf(entry)) === name);
  const configFile = lists(listOf(kustomization.field('transformers')), CONFIG_FILE) ? OTHER_CONFIG_FILE : CONFIG_FILE;
  const isListed = lists(resources, configFile);
  const withoutVars = withChild(fields, keyOf(fields, 'vars'), undefined);
  const lines = splicesTo(document, fields, withoutVars)
    .map(({ start, end }) => text.slice(start, end))
    .join('')
    .replace(/^(?:\r?\n)+/, '');
  const after = isListed ? withoutVars : withChild(withoutVars, resourcesKey, [...resources, configFile]);
  const splices = splicesTo(document, fields, after);
  const own = { ...editOf(document, applySplices(text, splices)), splices };
  const file = join(folder, configFile);
  if (existsSync(file)) {
    const config = existingConfig(file, isListed);
    return [own, editOf(config, withVars(config, vars, lines))];
  }
  const head = {
    apiVersion: CONFIG_API_VERSION,
    kind: 'ReplacementTransformer',
    metadata: { name: nameFor(vars, takenNames) },
  };
  const config = readDocument({ text: renderDocument(head).replaceAll('\n', breakAt(text, 0)) });
  return [own, editOf(readDocument({ file, text: '' }), withVars(config, vars, lines), own.like)];
}
