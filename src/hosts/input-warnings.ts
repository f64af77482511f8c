// Input that is probably not what the user meant to pass, or that a run in place would leave broken.
// A job counts only its own warnings, so in strict mode these are errors themselves.
import { configSchema } from '../config/config.js';
import type { Document } from '../resource/document.js';
import { sameId } from '../resource/id.js';
import type { Report } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import { isInputFile } from './inputs.js';

const CONFIG_KINDS = new Set(['ReplacementTransformer', 'ApplyReplacements']);
const KUSTOMIZATION_KINDS = new Set(['Kustomization', 'Component']);
const KUSTOMIZATION_FILE = /(?:^|[/\\])(?:kustomization\.ya?ml|Kustomization)$/;

let configKeys: object | undefined;

/** Flux has a kind of the same name. */
function isKustomization({ id, origin }: Resource): boolean {
  if (id.kind === '') return KUSTOMIZATION_FILE.test(origin.file ?? '');
  return KUSTOMIZATION_KINDS.has(id.kind) && (id.version === '' || id.group === 'kustomize.config.k8s.io');
}

function isConfig(document: Resource): boolean {
  if (document.id.kind !== '' || isKustomization(document)) return CONFIG_KINDS.has(document.id.kind);
  // An entry of a bare list of replacements.
  if (document.read(['targets', 0, 'select']) !== undefined) return true;
  const keys = Object.keys(document.object);
  configKeys ??= (JSON.parse(configSchema()) as { properties: object }).properties;
  return keys.length > 0 && keys.every((key) => Object.hasOwn(configKeys!, key));
}

/** `resources` are those that the run gets. A config that only lies in a folder is at home there. */
export function warnAboutInput(
  documents: readonly Document[],
  resources: readonly Resource[],
  report: Report,
  strict: boolean,
): void {
  const severity = strict ? 'error' : 'warning';
  if (resources.length === 0) {
    report.add(severity, 'the input has no resource; a resource has a kind and a metadata.name');
  }
  for (const { source, resources: ordinary, otherDocuments } of documents) {
    if (isInputFile(source) && source.fromFolder) continue;
    // A document that a selector asks for is meant as input, whatever its keys.
    const config =
      ordinary.find(isConfig) ?? otherDocuments.find((each) => isConfig(each) && !resources.includes(each));
    if (!config) continue;
    const text =
      'this is a config, but it was given as input, so it is not run; to do several things, list steps in CONFIG';
    report.add(severity, text, { at: () => `${source.file ?? 'input'}:${config.origin.line ?? 1}`, file: source.file });
  }
}

export function describeOwnFile(file: string): string {
  return `${file} was given as input, but it is the config or one of its files, so it is left out`;
}

export function warnAboutOwnFiles(files: readonly string[], report: Report, strict: boolean): void {
  for (const file of files) report.add(strict ? 'error' : 'warning', describeOwnFile(file), { file });
}

/** `resources` are the result of a run in place. */
export function warnAboutKustomizations(
  documents: readonly Document[],
  resources: readonly Resource[],
  report: Report,
  strict: boolean,
): void {
  if (resources.every(({ id, asRead }) => sameId(id, asRead.id))) return;
  const kustomizations = documents
    .flatMap((document) => [...document.resources, ...document.otherDocuments])
    .filter(isKustomization);
  if (kustomizations.length === 0) return;
  const { findBrokenNames } = require('./kustomization-names.js') as typeof import('./kustomization-names.js');
  for (const { text, subject } of findBrokenNames(kustomizations, resources)) {
    report.add(strict ? 'error' : 'warning', text, subject);
  }
}
