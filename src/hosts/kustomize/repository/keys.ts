// The keys by which a kustomization names files. A built-in plugin's config has the same keys as the matching entry.
import { GENERATORS } from '../../../kubernetes/generators.js';
import { isMapping, textOf, type Value } from '../../../yaml/value.js';

const lowerCased = (...keys: string[]): ReadonlySet<string> => new Set(keys.map((key) => key.toLowerCase()));

const LISTING_KEYS = ['apiVersion', 'kind', 'metadata', 'resources', 'bases', 'components'];
const RENAMING_KEYS = ['namePrefix', 'nameSuffix', 'namespace'];
export const PLUGIN_KEYS = ['generators', 'transformers', 'validators'];
export const PATCH_KEYS = ['patches', 'patchesJson6902'];
const GENERATOR_KEYS = Object.keys(GENERATORS);

export const ONLY_LISTS_AND_RENAMES = lowerCased(...LISTING_KEYS, ...RENAMING_KEYS);
/** Those of kustomize 5.8. A later key may name a file. */
export const KNOWN_KEYS = lowerCased(
  ...[LISTING_KEYS, RENAMING_KEYS, PLUGIN_KEYS, PATCH_KEYS, GENERATOR_KEYS].flat(),
  ...'buildMetadata commonAnnotations commonLabels configurations crds generatorOptions helmCharts'.split(' '),
  ...'helmChartInflationGenerator helmGlobals images imageTags labels openapi patchesStrategicMerge'.split(' '),
  ...'replacements replicas sortOptions vars'.split(' '),
);

export function hasOnlyKeys(holder: Value, keys: ReadonlySet<string>): boolean {
  return isMapping(holder) && Object.keys(holder).every((key) => keys.has(key.toLowerCase()));
}

/** The values under these keys, with lists opened. kustomize takes keys in any case, at any depth. */
export function valuesAt(holders: readonly Value[], ...keys: string[]): Value[] {
  const isWanted = (key: string): boolean =>
    keys.some((each) => each.length === key.length && each.toLowerCase() === key.toLowerCase());
  return holders.filter(isMapping).flatMap((holder) =>
    Object.keys(holder)
      .filter(isWanted)
      .flatMap((key) => holder[key] ?? []),
  );
}

export function textsAt(holders: readonly Value[], ...keys: string[]): string[] {
  return valuesAt(holders, ...keys)
    .map(textOf)
    .filter(Boolean);
}

/** Each patch, as its path or its text. */
export function patchesOf(fields: readonly Value[], builtIns: readonly Value[]): string[] {
  const entries = [...valuesAt(fields, ...PATCH_KEYS), ...builtIns];
  return [
    ...textsAt(fields, 'patchesStrategicMerge'),
    ...textsAt(entries, 'path', 'paths', 'patch', 'patches', 'jsonOp'),
  ];
}

export function filesOfGenerators(generators: readonly Value[]): string[] {
  const files = textsAt(generators, 'files').map((entry) => entry.slice(entry.indexOf('=') + 1));
  return [...files, ...textsAt(generators, 'envs', 'env')];
}

/** The files, other than resources, plugins' configs and charts. An inline patch counts as a file that is not there. */
export function filesNamedBy(fields: readonly Value[], builtIns: readonly Value[]): string[] {
  return [
    ...patchesOf(fields, builtIns),
    ...textsAt(fields, 'crds', 'configurations'),
    ...textsAt(valuesAt([...fields, ...builtIns], 'openapi', 'replacements'), 'path'),
    ...textsAt(builtIns, 'targetFilePath'),
    ...filesOfGenerators([...valuesAt(fields, ...GENERATOR_KEYS), ...builtIns]),
  ];
}

export interface Chart {
  /** Where kustomize looks for it, and pulls it to if it is not there. */
  readonly folder: string;
  readonly hasRepository: boolean;
  readonly valuesFiles: readonly string[];
  /** Helm's own settings and plugins. */
  readonly helmFolders: readonly string[];
}

function chartsOf(entry: Value, homes: readonly string[], helmFolders: readonly string[]): Chart[] {
  const [version] = textsAt([entry], 'version', 'chartVersion');
  const hasRepository = textsAt([entry], 'repo', 'chartRepoUrl').length > 0;
  const valuesFiles = textsAt([entry], 'valuesFile', 'additionalValuesFiles', 'values');
  return textsAt([entry], 'name', 'chartName').flatMap((name) =>
    (homes.length > 0 ? homes : ['charts']).map((home) => ({
      folder: `${home}/${hasRepository && version ? `${name}-${version}` : name}`,
      hasRepository,
      valuesFiles,
      helmFolders,
    })),
  );
}

export function chartsNamedBy(fields: readonly Value[], builtIns: readonly Value[]): Chart[] {
  const within = (entries: readonly Value[], settings: readonly Value[]): Chart[] =>
    entries.flatMap((entry) =>
      chartsOf(entry, textsAt(settings, 'chartHome'), textsAt(settings, 'configHome', 'helmHome')),
    );
  // The entries of the old key say where the charts are, each for all of them.
  const old = valuesAt(fields, 'helmChartInflationGenerator');
  const generators = builtIns.filter((config) => textsAt([config], 'kind').includes('HelmChartInflationGenerator'));
  return [
    ...within([...valuesAt(fields, 'helmCharts'), ...old], [...valuesAt(fields, 'helmGlobals'), ...old]),
    ...generators.flatMap((config) => within([config], [config])),
  ];
}
