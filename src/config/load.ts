// From a config in any of its forms to a plan.
import { configEnvironment, type ConfigEnvironment } from '../io/config-environment.js';
import { PACKAGE_CONTEXT, type StandIn } from '../kubernetes/kpt.js';
import type { Plan } from '../pipeline/plan.js';
import { filledRoots, parseInput } from '../io/parse.js';
import type { InputText } from '../resource/document.js';
import { NAME } from '../resource/id.js';
import { fail, KrmReplaceError } from '../report/report.js';
import type { Selector } from '../select/selector.js';
import { RENAME_KEYS } from '../steps/rename/step.js';
import { Embedded } from '../yaml/embedded.js';
import { YamlError } from '../yaml/error.js';
import { child, getIn, mappingOf, mapValues, textOf, type Value } from '../yaml/value.js';
import { config, NAMELESS } from './config.js';
import { locator } from './locator.js';
import { ConfigNode, type Reading } from './node.js';
import { selector } from './selector.js';
import { STEPS } from './steps.js';
import { refuseTags } from './tags.js';

export interface LoadedConfig extends Plan {
  /** The files that its replacements were read from. */
  readonly parts: readonly string[];
}

export type Provenance = Partial<Pick<Reading, 'file' | 'path' | 'lineOf' | 'isBlank' | 'normalised'>> & {
  /** The function whose config this is, if it is not ours. */
  readonly standIn?: StandIn;
};

/** Throws every mistake at once. */
function load<T>(
  value: Value,
  environment: ConfigEnvironment,
  provenance: Provenance,
  read: (root: ConfigNode) => T | undefined,
): T & { parts: readonly string[] } {
  const reading: Reading = {
    file: undefined,
    path: undefined,
    lineOf: () => undefined,
    isBlank: () => false,
    normalised: false,
    included: false,
    environment,
    mistakes: [],
    parts: [],
    includedValues: [],
    selectors: [],
    optionalSources: [],
    documentGlobs: [],
    ...provenance,
  };
  const loaded = read(new ConfigNode(reading, value));
  if (!loaded || reading.mistakes.length > 0) throw new KrmReplaceError(reading.mistakes);
  return { ...loaded, parts: reading.parts };
}

function standIns(): typeof import('./stand-ins.js') {
  return require('./stand-ins.js') as typeof import('./stand-ins.js');
}

function isForSetNamespace(value: Value): boolean {
  const hasOtherSteps = Object.keys(mappingOf(value)).some(
    (key) => key !== 'namespace' && (key in STEPS || key === 'steps'),
  );
  return child(value, 'kind') === 'SetNamespace' ? !hasOtherSteps : getIn(value, NAME) === PACKAGE_CONTEXT;
}

function readOwnConfig(root: ConfigNode): Plan | undefined {
  const { value, reading } = root;
  const kind = child(value, 'kind');
  if (kind === 'SetLabels') return root.mistake('is a config of set-labels; run it with krm-replace --as set-labels');
  const plan = config.read(kind === 'ConfigMap' ? fromConfigMap(root) : root);
  const names = Object.keys(mappingOf(child(value, 'data')));
  if (reading.mistakes.length > 0 && names.length > 0) {
    root.mistake('if this holds setters or labels, run it with krm-replace --as apply-setters, or --as set-labels');
  }
  return plan && isForSetNamespace(value) ? standIns().likeSetNamespace(plan) : plan;
}

export function loadConfig(value: Value, environment: ConfigEnvironment, provenance: Provenance = {}): LoadedConfig {
  const { standIn } = provenance;
  return load(
    value,
    environment,
    provenance,
    standIn ? (root) => standIns().readStandIn(standIn, root) : readOwnConfig,
  );
}

export function loadSelector(value: Value): Selector {
  return load(value, configEnvironment('.', {}), { file: 'selector' }, selector.read);
}

export function loadConfigText(
  source: InputText,
  environment: ConfigEnvironment,
  provenance: Provenance = {},
): LoadedConfig {
  const tree = parseInput(source);
  const [first, second] = filledRoots(tree);
  const { file = 'config' } = source;
  if (first === undefined) throw fail('the config is empty', { at: () => file, file: source.file });
  if (second !== undefined) {
    throw fail(
      'a config is one document, and this is a second; is CONFIG the first argument? To do several things, list steps',
      { at: () => `${file}:${tree.lineAt(tree.start(second))}`, file: source.file },
    );
  }
  refuseTags(tree, first, source);
  return loadConfig(tree.value(first), environment, {
    file: source.file,
    path: source.file,
    ...locator(tree, first),
    ...provenance,
  });
}

/** A ConfigMap's values are all strings, so those that need more hold YAML. */
function fromConfigMap(root: ConfigNode): ConfigNode {
  const { metadata = null, data } = mappingOf(root.value);
  const node = root.below('data');
  for (const key of Object.keys(mappingOf(root.value))) {
    if (!['apiVersion', 'kind', 'metadata', 'data'].includes(key)) {
      root.below(key).mistake("unknown key; a ConfigMap's settings go under data");
    }
  }
  if (Object.keys(mappingOf(data)).length === 0 && child(metadata, 'name') === NAMELESS) {
    node.mistake('is empty; pass a config with --fn-config, or settings as in "-- namePrefix=prod-"');
  }
  if (child(metadata, 'name') === PACKAGE_CONTEXT) {
    // As for kpt's set-namespace, a package's context names its namespace.
    return root.below('data', {
      metadata,
      namespace: child(data, 'name') ?? node.mistake('needs name, which gives the namespace') ?? null,
    });
  }
  const settings = mapValues(mappingOf(data), (setting, key) => {
    if (
      typeof setting !== 'string' ||
      [...RENAME_KEYS, 'namespaceMatcher'].some((each) => each.toLowerCase() === key.toLowerCase())
    ) {
      return setting;
    }
    try {
      return new Embedded(textOf(setting)).documents[0] ?? null;
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      return node.below(key).mistake(`not valid YAML: ${error.message}`) ?? null;
    }
  });
  return root.below('data', { ...settings, metadata });
}
