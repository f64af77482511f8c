// Input that is probably not what the user meant to pass, or that a run in place would leave broken.
import { configSchema } from '../config/config.js';
import type { Document, Item } from '../resource/document.js';
import { KIND, sameId } from '../resource/id.js';
import type { Report } from '../resource/messages/report.js';
import type { Resource } from '../resource/resource.js';
import { mappingOf, textOf } from '../yaml/value.js';
import { isInputFile } from './inputs.js';
import { finderIn, otherItems } from './other-items.js';

const CONFIG_KINDS = new Set(['ReplacementTransformer', 'ApplyReplacements']);
const KUSTOMIZATION_KINDS = new Set(['Kustomization', 'Component']);
const KUSTOMIZATION_FILE = /(?:^|[/\\])(?:kustomization\.ya?ml|Kustomization)$/;

let configKeys: object | undefined;

function isConfig(item: Item): boolean {
  const kind = item.read(KIND);
  if (kind !== undefined || isKustomization(item)) return CONFIG_KINDS.has(textOf(kind));
  // An entry of a bare list of replacements.
  if (item.read(['targets', 0, 'select']) !== undefined) return true;
  const keys = Object.keys(mappingOf(item.read([])));
  configKeys ??= (JSON.parse(configSchema()) as { properties: object }).properties;
  return keys.length > 0 && keys.every((key) => Object.hasOwn(configKeys!, key));
}

/** Flux has a kind of the same name. */
function isKustomization(item: Item): boolean {
  const kind = item.read(KIND);
  if (kind === undefined) return KUSTOMIZATION_FILE.test(item.file ?? '');
  const apiVersion = textOf(item.read(['apiVersion']));
  return KUSTOMIZATION_KINDS.has(textOf(kind)) && (!apiVersion || apiVersion.startsWith('kustomize.config.k8s.io/'));
}

function itemsOfKinds({ resources }: Document, kinds: ReadonlySet<string>): Item[] {
  return resources.filter(({ id }) => kinds.has(id.kind)).map(({ origin }) => origin as Item);
}

/** `resources` are those that the run gets. A config that only lies in a folder is at home there. */
export function warnAboutInput(documents: readonly Document[], resources: readonly Resource[], report: Report): void {
  if (resources.length === 0) {
    report.add('warning', 'the input has no resource; a resource has a kind and a metadata.name');
  }
  let find: ReturnType<typeof finderIn> | undefined;
  for (const document of documents) {
    const { source } = document;
    if (isInputFile(source) && source.fromFolder) continue;
    const config =
      itemsOfKinds(document, CONFIG_KINDS)[0] ??
      otherItems(document).find((item) => isConfig(item) && !(find ??= finderIn(resources))(item));
    if (!config) continue;
    const text =
      'this is a config, but it was given as input, so it is not run; to do several things, list steps in CONFIG';
    report.add('warning', text, { at: () => `${source.file ?? 'input'}:${config.line ?? 1}`, file: source.file });
  }
}

/** `resources` are the result of a run in place, which has by then counted its own warnings. */
export function warnAboutKustomizations(
  documents: readonly Document[],
  resources: readonly Resource[],
  report: Report,
  strict: boolean,
): void {
  if (resources.every(({ id, asRead }) => sameId(id, asRead.id))) return;
  const kustomizations = documents
    .flatMap((document) => [...itemsOfKinds(document, KUSTOMIZATION_KINDS), ...otherItems(document)])
    .filter(isKustomization);
  if (kustomizations.length === 0) return;
  const { findBrokenNames } = require('./kustomization-names.js') as typeof import('./kustomization-names.js');
  for (const { text, subject } of findBrokenNames(kustomizations, resources)) {
    report.add(strict ? 'error' : 'warning', text, subject);
  }
}
