// From the arguments to the input and the job: which host this is, and where the config comes from.
import { dirname, isAbsolute, join } from 'node:path';
import { readText } from '../io/disk.js';
import { loadConfigText, type LoadedConfig } from '../config/load.js';
import { configEnvironment } from '../io/config-environment.js';
import { kptfilesAround, readPaths, resourcesOnDisk } from '../krm/inputs.js';
import type { Job } from '../krm/job.js';
import { isKptfile, Packages } from '../krm/packages.js';
import { ResourceList } from '../krm/resource-list.js';
import { KUSTOMIZE_ID } from '../resource/bookkeeping.js';
import { readDocument, type Document, type InputText } from '../resource/document.js';
import { fail } from '../resource/messages/report.js';
import type { Resource } from '../resource/resource.js';
import { isInPlace, UsageError, type Arguments } from './arguments.js';
import { tuneCompilerFor } from './compiler.js';
import { isTerminal, readStandardInput, STDIN } from './streams.js';

export interface Intake {
  readonly documents: readonly Document[];
  readonly list?: ResourceList;
  /** Throws if the config is wrong, which for a ResourceList must not lose the items. */
  job(): Job;
}

function readAll(sources: readonly InputText[]): Document[] {
  tuneCompilerFor(sources.reduce((characters, { text }) => characters + text.length, 0));
  return sources.map(readDocument);
}

function loadConfigFile(file: string): LoadedConfig {
  return loadConfigText({ file, text: readText(file) }, configEnvironment(dirname(file), process.env));
}

function wantsHistory(args: Arguments): boolean {
  return isInPlace(args) || args.flags.has('keep-history');
}

export function fromFiles(args: Arguments): Intake {
  const configFile = args.first!;
  const plan = loadConfigFile(configFile);
  const sources = readPaths(args.paths, [configFile, ...plan.parts]);
  if (sources.length === 0) throw fail(`there is no YAML or JSON file in ${args.paths.join(', ')}`);
  const packages = new Packages(kptfilesAround(sources.map(({ file }) => file)), { configFolder: dirname(configFile) });
  return {
    documents: readAll(sources),
    job: () => ({ plan, packages, history: wantsHistory(args) ? 'keep' : 'strip' }),
  };
}

export function fromStandardInput(args: Arguments): Intake {
  const configFile = args.first;
  if (configFile === undefined && isTerminal(STDIN)) throw new UsageError('CONFIG is missing');
  const document = readAll([{ text: readStandardInput() }])[0]!;
  const list = ResourceList.in(document);
  if (!list && configFile === undefined) throw new UsageError('the input is not a ResourceList, so CONFIG is needed');
  const isLegacyPlugin = !list && Boolean(process.env.KUSTOMIZE_PLUGIN_CONFIG_ROOT);
  const underKustomize =
    isLegacyPlugin || document.resources.some(({ bookkeeping }) => bookkeeping[KUSTOMIZE_ID] !== undefined);
  const loadPlan = (): LoadedConfig => {
    if (configFile === undefined) return list!.loadConfig(process.env, underKustomize);
    if (!isLegacyPlugin) return loadConfigFile(configFile);
    // kustomize passes a rewritten copy, whose name and lines would mean nothing to the user.
    return loadConfigText({ text: readText(configFile) }, configEnvironment('.', process.env), {
      lineOf: () => undefined,
      normalised: true,
    });
  };
  const kptfiles = (): readonly Resource[] => {
    const sent = document.resources.filter(isKptfile);
    // A function's selectors hide the Kptfile from it.
    return sent.length === 0 && list && isAbsolute(list.folder) ? resourcesOnDisk(join(list.folder, 'Kptfile')) : sent;
  };
  const job = (): Job => ({
    plan: loadPlan(),
    history: underKustomize ? 'kustomize' : list || wantsHistory(args) ? 'keep' : 'strip',
    packages: new Packages(kptfiles(), { running: list?.folder ?? '.' }),
    isOwnConfig: list?.ownConfigTest(),
  });
  return { documents: [document], list, job };
}
