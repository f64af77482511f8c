// All that one build depends on.
import { dirname, resolve } from 'node:path';
import { loadConfig } from '../../../config/load.js';
import { textOf, type Value } from '../../../yaml/value.js';
import { inputsOfConfig, textOfFile, type Input } from './inputs.js';
import { PATCH_KEYS, patchesOf, textsAt, valuesAt } from './keys.js';
import { documentsIn, isOurConfig, objectsIn, reachedFrom, type KustomizationFolder } from './folders.js';

export interface Dependencies {
  readonly inputs: readonly Input[];
  /** False if the build may read more, as one with a URL or a plugin may. */
  readonly isCertain: boolean;
}

/** The configs that a kustomization lists under `resources`. */
interface Configs {
  readonly kinds: readonly string[];
  readonly inputs: readonly Input[];
  /** A patch names a config or makes one, or a file that may hold one cannot be read. */
  readonly mayDiffer: boolean;
}

const CONFIG_GROUP = 'krm-replace';
const known = new WeakMap<KustomizationFolder, Configs>();

function readConfigs({ folder, fields, builtIns, resourceFiles }: KustomizationFolder): Configs {
  const files = resourceFiles.map((file) => {
    const text = textOfFile(file);
    return { file, configs: text.includes(CONFIG_GROUP) ? objectsIn(text)?.filter(isOurConfig) : [] };
  });
  const patches = patchesOf(fields, builtIns).map((patch) => patch + textOfFile(resolve(folder, patch)));
  return {
    kinds: files.flatMap(({ configs = [] }) => configs.map(({ kind }) => textOf(kind))),
    inputs: files.flatMap(({ file, configs = [] }) =>
      configs.flatMap((config) => inputsOfConfig(dirname(file), (environment) => loadConfig(config, environment))),
    ),
    mayDiffer: files.some(({ configs }) => !configs) || patches.some((text) => text.includes(CONFIG_GROUP)),
  };
}

function configsOf(kustomization: KustomizationFolder): Configs {
  return known.get(kustomization) ?? known.set(kustomization, readConfigs(kustomization)).get(kustomization)!;
}

/** Whether kustomize may write into a config of one of these kinds, and so change which files that names. */
function mayRewrite({ folder, fields, builtIns }: KustomizationFolder, kinds: readonly string[]): boolean {
  const replacements = valuesAt([...fields, ...builtIns], 'replacements');
  const included = textsAt(replacements, 'path').map((file) => documentsIn(textOfFile(resolve(folder, file))));
  if (included.includes(undefined)) return true;
  const selectors = [
    ...valuesAt([...valuesAt(fields, ...PATCH_KEYS), ...builtIns], 'target'),
    ...valuesAt(
      valuesAt([...replacements, ...(included as Value[][]).flatMap((documents) => documents.flat())], 'targets'),
      'select',
    ),
  ];
  const selectsOtherKind = (selector: Value): boolean =>
    textsAt([selector], 'kind').some((kind) => /^\w+$/.test(kind) && !kinds.includes(kind));
  const fieldSpecs = [
    ...valuesAt(fields, 'configurations', 'crds'),
    ...valuesAt(valuesAt(fields, 'labels'), 'fields'),
    ...valuesAt(builtIns, 'fieldSpecs', 'targets'),
  ];
  return fieldSpecs.length > 0 || !selectors.every(selectsOtherKind);
}

export function dependenciesOf(root: KustomizationFolder): Dependencies {
  const all = reachedFrom([root], ({ used }) => used);
  const ofResources = reachedFrom([root], ({ bases }) => bases);
  const configs = ofResources.map(configsOf);
  const kinds = configs.flatMap((each) => each.kinds);
  const configsAreAsWritten =
    !configs.some(({ mayDiffer }) => mayDiffer) &&
    (kinds.length === 0 || !ofResources.some((kustomization) => mayRewrite(kustomization, kinds)));
  return {
    inputs: [...all, ...configs].flatMap(({ inputs }) => inputs),
    isCertain: configsAreAsWritten && all.every(({ isCertain, hasArguments }) => isCertain && !hasArguments),
  };
}
