// From a config in any of its forms to a plan.
import { filledRoots, parseSource, type Source } from '../resource/document.js';
import { fail, KrmReplaceError } from '../resource/report.js';
import type { Selector } from '../resource/selector.js';
import { RENAME_KEYS } from '../steps/rename/step.js';
import type { Plan } from '../steps/step.js';
import { Embedded } from '../yaml/embedded.js';
import { YamlError } from '../yaml/error.js';
import { child, mappingOf, mapValues, textOf, type Value } from '../yaml/value.js';
import { config, NAMELESS } from './config.js';
import { locator } from './locator.js';
import { selector } from './selector.js';
import { Spot, type Reading, type Surroundings } from './spot.js';
import { surroundingsOf } from './surroundings.js';

export interface LoadedConfig extends Plan {
  /** The files that its replacements were read from. */
  readonly parts: readonly string[];
}

export type Provenance = Partial<Pick<Reading, 'file' | 'lineOf' | 'isBlank' | 'normalised'>>;

/** Throws every mistake at once. */
function load<T>(
  value: Value,
  surroundings: Surroundings,
  provenance: Provenance,
  read: (root: Spot) => T | undefined,
): T & { parts: readonly string[] } {
  const reading: Reading = {
    file: undefined,
    lineOf: () => undefined,
    isBlank: () => false,
    normalised: false,
    included: false,
    surroundings,
    mistakes: [],
    parts: [],
    ...provenance,
  };
  const loaded = read(new Spot(reading, value));
  if (!loaded || reading.mistakes.length > 0) throw new KrmReplaceError(reading.mistakes);
  return { ...loaded, parts: reading.parts };
}

export function loadConfig(value: Value, surroundings: Surroundings, provenance: Provenance = {}): LoadedConfig {
  return load(value, surroundings, provenance, (root) =>
    config.read(child(value, 'kind') === 'ConfigMap' ? fromConfigMap(root) : root),
  );
}

export function loadSelector(value: Value): Selector {
  return load(value, surroundingsOf('.', {}), { file: 'selector' }, selector.read);
}

export function loadConfigText(source: Source, surroundings: Surroundings, provenance: Provenance = {}): LoadedConfig {
  const tree = parseSource(source);
  const [first, second] = filledRoots(tree);
  const { file = 'config' } = source;
  if (first === undefined) throw fail('the config is empty', { at: () => file, file: source.file });
  if (second !== undefined) {
    throw fail(
      'a config is one document, and this is a second; is CONFIG the first argument? To do several things, list steps',
      { at: () => `${file}:${tree.lineAt(tree.start(second))}`, file: source.file },
    );
  }
  return loadConfig(tree.value(first), surroundings, { file: source.file, ...locator(tree, first), ...provenance });
}

/** A ConfigMap's values are all strings, so those that need more hold YAML. */
function fromConfigMap(root: Spot): Spot {
  const { metadata = null, data } = mappingOf(root.value);
  const spot = root.below('data');
  for (const key of Object.keys(mappingOf(root.value))) {
    if (!['apiVersion', 'kind', 'metadata', 'data'].includes(key)) {
      root.below(key).mistake("unknown key; a ConfigMap's settings go under data");
    }
  }
  if (Object.keys(mappingOf(data)).length === 0 && child(metadata, 'name') === NAMELESS) {
    spot.mistake('is empty; pass a config with --fn-config, or settings as in "-- namePrefix=prod-"');
  }
  const settings = mapValues(mappingOf(data), (setting, key) => {
    if (typeof setting !== 'string' || RENAME_KEYS.some((each) => each.toLowerCase() === key.toLowerCase())) {
      return setting;
    }
    try {
      return new Embedded(textOf(setting)).documents[0] ?? null;
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      return spot.below(key).mistake(`not valid YAML: ${error.message}`) ?? null;
    }
  });
  return root.below('data', { ...settings, metadata });
}
