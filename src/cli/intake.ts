// From the arguments to the input and the job: which host this is, and where the config comes from.
import { dirname, isAbsolute, join } from 'node:path';
import { loadConfigText, type LoadedConfig } from '../config/load.js';
import { configEnvironment } from '../io/config-environment.js';
import type { StandIn } from '../kubernetes/kpt.js';
import { readText } from '../io/read.js';
import { kptHost } from '../hosts/kpt/host.js';
import { kustomizeHost } from '../hosts/kustomize/plugin-host.js';
import { describeOwnFile } from '../hosts/input-warnings.js';
import { kptfilesAround, readInputs, resourcesOnDisk } from '../hosts/inputs.js';
import type { Job } from '../hosts/job.js';
import { isKptfile, Packages } from '../hosts/kpt/packages.js';
import { ResourceList } from '../hosts/resource-list.js';
import { KUSTOMIZE_ID } from '../resource/bookkeeping.js';
import type { Document } from '../resource/document.js';
import { fail, type Report } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import { isInPlace, UsageError, type Arguments } from './arguments.js';
import { tuneCompilerFor } from './compiler.js';
import { isTerminal, readStandardInput, STDIN } from './streams.js';

export interface Intake {
  readonly documents: readonly Document[];
  readonly list?: ResourceList;
  /** The config's own files, where they were named as input too. */
  readonly ownFiles?: readonly string[];
  /** Throws if the config is wrong, which for a ResourceList must not lose the items. */
  job(): Job;
}

/** Reads the file once, as it may be a pipe. Each call of the result loads a plan of its own. */
export function configLoader(file: string, standIn?: StandIn): () => LoadedConfig {
  const source = file === '-' ? { text: readStandardInput() } : { file, text: readText(file) };
  return () => loadConfigText(source, configEnvironment(dirname(file), process.env), { standIn });
}

function loadConfigFile(file: string, { standIn }: Arguments): LoadedConfig {
  return configLoader(file, standIn)();
}

function quotes(): typeof import('../hosts/kustomize/quotes.js') {
  return require('../hosts/kustomize/quotes.js') as typeof import('../hosts/kustomize/quotes.js');
}

function wantsHistory(args: Arguments): boolean {
  return isInPlace(args) || args.flags.has('keep-history');
}

export function fromFiles(args: Arguments, report: Report): Intake {
  const configFile = args.first!;
  const plan = loadConfigFile(configFile, args);
  const leftOut = configFile === '-' ? plan.parts : [configFile, ...plan.parts];
  const ownFiles: string[] = [];
  const documents = readInputs(args.paths, {
    leftOut,
    onNamedLeftOut: (file) => ownFiles.push(file),
    exclude: args.excludes,
    report,
    beforeParsing: tuneCompilerFor,
  });
  if (documents.length === 0) {
    if (ownFiles.length > 0) {
      throw fail(`${describeOwnFile(ownFiles[0]!)}, and there is no other input; name the manifests after CONFIG`);
    }
    throw fail(
      `there is no YAML or JSON file in ${args.paths.join(', ')}, other than what is hidden, excluded or ignored`,
    );
  }
  const packages = new Packages(kptfilesAround(documents.flatMap(({ source }) => source.file ?? [])), {
    configFolder: dirname(configFile),
  });
  return { documents, ownFiles, job: () => ({ plan, host: kptHost(packages, wantsHistory(args)) }) };
}

export function fromStandardInput(args: Arguments): Intake {
  const configFile = args.first;
  if (configFile === undefined && isTerminal(STDIN)) throw new UsageError('CONFIG is missing');
  const document = readInputs(['-'], { beforeParsing: tuneCompilerFor })[0]!;
  const list = ResourceList.in(document);
  if (!list && configFile === undefined) throw new UsageError('the input is not a ResourceList, so CONFIG is needed');
  const isLegacyPlugin = !list && Boolean(process.env.KUSTOMIZE_PLUGIN_CONFIG_ROOT);
  const underKustomize =
    isLegacyPlugin || document.resources.some(({ bookkeeping }) => bookkeeping[KUSTOMIZE_ID] !== undefined);
  const loadPlan = (): LoadedConfig => {
    if (configFile === undefined) return list!.loadConfig(process.env, underKustomize, args.standIn);
    if (!isLegacyPlugin) return loadConfigFile(configFile, args);
    // kustomize passes a rewritten copy, whose name and lines would mean nothing to the user.
    return loadConfigText({ text: readText(configFile) }, configEnvironment('.', process.env), {
      lineOf: () => undefined,
      normalised: true,
      standIn: args.standIn,
    });
  };
  const kptfiles = (): readonly Resource[] => {
    const sent = document.resources.filter(isKptfile);
    // A function's selectors hide the Kptfile from it.
    return sent.length === 0 && list && isAbsolute(list.folder) ? resourcesOnDisk(join(list.folder, 'Kptfile')) : sent;
  };
  const job = (): Job => ({
    // kustomize starts a plugin in the folder of the kustomization that lists it.
    plan: underKustomize ? quotes().withQuotesOf('.')(loadPlan()) : loadPlan(),
    host: underKustomize
      ? kustomizeHost(list?.ownConfigTest())
      : kptHost(
          new Packages(kptfiles(), { running: list?.folder ?? '.' }),
          list !== undefined || wantsHistory(args),
          list?.ownConfigTest(),
        ),
  });
  return { documents: [document], list, job };
}
