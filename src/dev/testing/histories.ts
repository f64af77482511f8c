// Small resources and configs for the tests of runs in place.
import { objectsIn, toYaml } from './command.js';
import { runText, type Ran, type RunSetting } from './in-process.js';

interface Loose {
  readonly metadata: { readonly annotations?: Record<string, string> };
  readonly data?: object;
  readonly stringData?: object;
  readonly spec?: { readonly containers?: object[] };
}

const resource = (kind: string, name: string, rest: object): string =>
  toYaml({ apiVersion: 'v1', kind, metadata: { name }, ...rest });

export const configMap = (data: object, name = 'site'): string => resource('ConfigMap', name, { data });
export const secret = (stringData: object): string => resource('Secret', 'site', { stringData });
export const pod = (container: object, spec: object = {}): string =>
  resource('Pod', 'web', { spec: { containers: [{ name: 'web', ...container }], ...spec } });

export const named = (name: string, keys: object = {}): object => ({ metadata: { name }, ...keys });
export const filling = (values: object, keys: object = {}): object => named('env', { values, substitute: {}, ...keys });

/** A replacement from a source, or of a text, into one field of every resource. */
export function write(from: object | string, path: string, options: object = {}): object {
  return {
    ...(typeof from === 'string' ? { sourceValue: from } : from),
    targets: [{ select: {}, fieldPaths: [path], options }],
  };
}

export const writing = (...replacements: object[]): object => named('env', { replacements });

export const keep = (config: object, text: string, setting?: RunSetting): Ran => runText(config, text, 'keep', setting);

/** The first resource's data, first container or spec. */
export function contentOf(text: string | undefined): unknown {
  const { data, stringData, spec } = objectsIn(text!)[0] as Loose;
  return data ?? stringData ?? spec?.containers?.[0] ?? spec;
}

export function historyOf(text: string): string | undefined {
  return (objectsIn(text)[0] as Loose).metadata.annotations?.['krm-replace/history'];
}

/** As a user would edit it, leaving the annotation alone. */
export function edited(text: string, from: string, to: string): string {
  const parts = text.split(/(^ {4}krm-replace\/history: \|\n(?: {6}.*\n)*)/m);
  const result = parts.map((part, index) => (index % 2 === 0 ? part.replace(from, () => to) : part)).join('');
  if (result === text) throw new Error(`there is no ${JSON.stringify(from)} in:\n${text}`);
  return result;
}
