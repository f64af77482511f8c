// The ways of running configs in place, and the fresh plain run that they are compared with.
import * as assert from 'uvu/assert';
import YAML from 'yaml';
import { KrmReplaceError, Manifest } from '../../library/index.js';
import { filesIn, folderWith, krmReplace, objectsIn, program, toStream } from './command.js';
import { runText } from './in-process.js';
import type { Objects } from './random-writes.js';

const HISTORY = 'krm-replace/history';

export interface NamedConfig {
  readonly metadata: { readonly name: string };
  readonly [key: string]: unknown;
}

export interface Ending {
  /** The resources as the run has left them, whether or not it failed. */
  readonly text: string;
  readonly failed: boolean;
  readonly messages: string;
}

/** Runs the configs in order. */
export type Runner = (configs: readonly NamedConfig[], text: string) => Ending;

export function objectsOf(text: string): Objects {
  return objectsIn(text) as Objects;
}

/** The steps' `values` are gathered at the top, where a config has them. */
export function configOf(name: string, steps: readonly object[], more: object = {}): NamedConfig {
  const entries = steps as readonly { values?: object }[];
  const values = Object.assign({}, ...entries.map((step) => step.values)) as object;
  return { metadata: { name }, values, steps: entries.map((step) => ({ ...step, values: undefined })), ...more };
}

function inTurn(
  configs: readonly NamedConfig[],
  input: string,
  run: (config: NamedConfig, text: string) => Ending,
): Ending {
  let ending: Ending = { text: input, failed: false, messages: '' };
  for (const config of configs) {
    if (ending.failed) break;
    const next = run(config, ending.text);
    ending = { ...next, messages: ending.messages + next.messages };
  }
  return ending;
}

/** Separate commands have no order but the one that their configs give. */
export function withAfter(configs: readonly NamedConfig[]): NamedConfig[] {
  return configs.map((config, index) =>
    index === 0 ? config : { ...config, after: configs.slice(0, index).map(({ metadata }) => metadata.name) },
  );
}

export function runOne(config: object, input: string, history: 'keep' | 'strip'): Ending {
  const { text, messages } = runText(config, input, history);
  return { text: text ?? input, failed: text === undefined, messages: messages.map((line) => `${line}\n`).join('') };
}

export const freshRun: Runner = (configs, text) =>
  inTurn(configs, text, (config, input) => runOne(config, input, 'strip'));

export const inProcess: Runner = (configs, text) =>
  inTurn(withAfter(configs), text, (config, input) => runOne(config, input, 'keep'));

export const byLibrary: Runner = (configs, text) => {
  try {
    const result = configs.reduce((manifest, config) => manifest.run(JSON.stringify(config)), Manifest.parse(text));
    const messages = result.results.map(({ severity, message }) => `${severity}: ${message}\n`).join('');
    return { text: result.toString({ keepHistory: true }), failed: false, messages };
  } catch (error) {
    if (!(error instanceof KrmReplaceError)) throw error;
    return { text, failed: true, messages: error.message };
  }
};

/** One file for each resource, in the order of their names. */
export function asFiles(text: string): Record<string, string> {
  return Object.fromEntries(
    text
      .split(/^---\n/m)
      .filter(Boolean)
      .map((document, index) => [`app/${100 + index}.yaml`, document]),
  );
}

export function textIn(folder: string): string {
  return Object.values(filesIn(`${folder}/app`)).join('---\n');
}

export const byWrite: Runner = (configs, text) =>
  inTurn(withAfter(configs), text, (config, input) => {
    const cwd = folderWith({ ...asFiles(input), 'config.yaml': config });
    const { exitCode, stderr } = krmReplace(['config.yaml', 'app', '--write'], { cwd });
    assert.ok(exitCode === 0 || stderr.includes('error: '), stderr);
    return { text: textIn(cwd), failed: exitCode !== 0, messages: stderr };
  });

export const byKpt: Runner = (configs, text) => {
  const mutators = configs.map(({ metadata }) => ({ exec: 'krm-replace', configPath: `${metadata.name}.yaml` }));
  const head = { apiVersion: 'krm-replace/v1', kind: 'ReplacementTransformer' };
  const cwd = folderWith({
    ...asFiles(text),
    ...Object.fromEntries(configs.map((config) => [`${config.metadata.name}.yaml`, { ...head, ...config }])),
    Kptfile: { apiVersion: 'kpt.dev/v1', kind: 'Kptfile', metadata: { name: 'app' }, pipeline: { mutators } },
  });
  const { exitCode, stderr } = program('kpt', ['fn', 'render', '.', '--allow-exec', '--truncate-output=false'], {
    cwd,
  });
  // kpt gives a new Namespace a file of its own, at the top of the package.
  const made = Object.entries(filesIn(cwd)).flatMap(([file, content]) =>
    file.startsWith('namespace_') ? content : [],
  );
  return { text: [textIn(cwd), ...made].join('---\n'), failed: exitCode !== 0, messages: stderr };
};

export function historiesIn(text: string): string[] {
  return objectsOf(text).flatMap(({ metadata }) => metadata.annotations?.[HISTORY] ?? []);
}

export function hasEntries(text: string, name: string): boolean {
  return historiesIn(text).some((history) =>
    (YAML.parse(history) as { configs: { name: string }[] }).configs.some((config) => config.name === name),
  );
}

/** In the order of their uids, and with sorted keys. */
export function withoutHistory(text: string): string {
  const objects = objectsOf(text).map((object) => {
    const { annotations: { [HISTORY]: _, ...annotations } = {}, ...metadata } = object.metadata;
    return { ...object, metadata: Object.keys(annotations).length > 0 ? { ...metadata, annotations } : metadata };
  });
  const keyOf = ({ metadata }: Objects[number]): string => metadata.uid ?? metadata.name;
  const sorted = objects.toSorted((a, b) => keyOf(a).localeCompare(keyOf(b)));
  return YAML.stringify(sorted, { sortMapEntries: true, aliasDuplicateObjects: false });
}

export function assertSameResources(text: string, expected: string, context: string): void {
  assert.fixture(withoutHistory(text), withoutHistory(expected), context);
}

/** The text after an edit by hand. */
export function edited(text: string, edit: (objects: Objects) => void): string {
  const objects = objectsOf(text);
  edit(objects);
  return toStream(objects);
}

export function withUid(objects: Objects, uid: string): Objects[number] {
  return objects.find(({ metadata }) => metadata.uid === uid)!;
}
