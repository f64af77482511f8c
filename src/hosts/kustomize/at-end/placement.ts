// A config under `resources` runs after all overlays. Where it could undo one, it must move to `transformers`.
import { STEPS } from '../../../config/steps.js';
import { describeResource, fail, type KrmReplaceError } from '../../../report/report.js';
import { sameId } from '../../../resource/id.js';
import type { Resource } from '../../../resource/resource.js';
import { child, isList, listOf, mappingOf, textOf, type Mapping } from '../../../yaml/value.js';
import { CONFIG_API_VERSION, filesOf, type Kustomization, type PluginEntry } from '../kustomization.js';
import { ListedFile } from '../listed-file.js';
import type { ListedConfig } from './configs.js';

/** These steps are meant for the finished build, so a config with no others may stay under `resources`. */
const STEPS_FOR_THE_END = ['vars', 'substitute', 'checksum', 'assert'];

/** The keys of a kustomization that change no field of a base's resources but names and namespaces. */
const LISTING_AND_RENAMING = new Set(
  `apiVersion kind metadata resources bases components crds configurations openapi sortOptions buildMetadata vars
  namePrefix nameSuffix namespace generatorOptions helmGlobals helmCharts helmChartInflationGenerator validators`
    .toLowerCase()
    .split(/\s+/),
);

function hasStepForLayer(config: Mapping): boolean {
  const isGiven = (step: Mapping, key: string): boolean => {
    const value = child(step, key) ?? null;
    return value !== null && !(isList(value) && value.length === 0);
  };
  const keys = Object.keys(STEPS).filter((key) => !STEPS_FOR_THE_END.includes(key));
  return [config, ...listOf(config.steps).map(mappingOf)].some((step) => keys.some((key) => isGiven(step, key)));
}

/** `key` is in lower case. */
function changesFields(kustomization: Kustomization, key: string): boolean {
  if (key === 'configmapgenerator' || key === 'secretgenerator') return kustomization.mergesGenerated;
  if (key !== 'transformers' && key !== 'generators') return !LISTING_AND_RENAMING.has(key);
  const isHarmless = ({ id, object }: Resource): boolean =>
    key === 'generators'
      ? !/"(?:merge|replace)"/.test(JSON.stringify(object))
      : object.apiVersion === CONFIG_API_VERSION
        ? !hasStepForLayer(object)
        : object.apiVersion === 'builtin' && /^(?:Prefix|Suffix|PrefixSuffix)Transformer$/.test(id.kind);
  const isKnown = ({ source }: PluginEntry): boolean => source instanceof ListedFile || source.onlyListsFiles;
  return !kustomization.plugins
    .filter((entry) => entry.key === key)
    .every((entry) => isKnown(entry) && filesOf(entry).every(({ resources }) => resources.every(isHarmless)));
}

function mustMove({ lister }: ListedConfig, what: string): KrmReplaceError {
  return fail(
    `a config under resources runs last, so it ${what}; in ${lister.name}, move it from resources to transformers`,
  );
}

export function checkPlacement(config: ListedConfig): void {
  if (!hasStepForLayer(config.object)) return;
  for (const overlay of config.lister.later) {
    if (!overlay.file) throw mustMove(config, `could undo what ${overlay.name} does`);
    const key = overlay.keys.find((each) => changesFields(overlay, each));
    if (key) throw mustMove(config, `could undo the ${overlay.spellingOf(key)} of ${overlay.name}`);
  }
}

/** Overlays may rename, so long as the config does not take those names away again. */
export function checkRenamesStand(config: ListedConfig, before: readonly Resource[], after: readonly Resource[]): void {
  const overlays = config.lister.later;
  const ids = new Map(overlays.length > 0 ? before.map(({ origin, id }) => [origin, id]) : []);
  for (const resource of after) {
    const [old, { id }] = [ids.get(resource.origin), resource];
    if (!old || sameId(old, id)) continue;
    const isUndone = (key: string, text: string): boolean =>
      key === 'namespace'
        ? old.namespace === text && id.namespace !== text
        : old.name.includes(text) && !id.name.includes(text);
    for (const overlay of overlays) {
      const key = ['namespace', 'namePrefix', 'nameSuffix'].find(
        (each) => overlay.field(each) && isUndone(each, textOf(overlay.field(each))),
      );
      if (key) throw mustMove(config, `undoes the ${key} of ${overlay.name} for ${describeResource(resource)}`);
    }
  }
}
