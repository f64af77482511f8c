// Variables by name: from the values, over the data of some resources, over the environment.
import type { Workspace } from '../edit/workspace.js';
import { describeResource, fail, type Location } from '../report/report.js';
import type { FieldPath } from '../resource/paths/field-path.js';
import type { Resource } from '../resource/resource.js';
import { hintFor } from '../select/hints.js';
import type { Selector } from '../select/selector.js';
import { equal, mappingOf, type Mapping } from '../yaml/value.js';
import type { Filter } from './filters.js';
import { resourcesMatching } from './find.js';
import type { Payload, Source } from './source.js';
import { readValue } from './values.js';

/** An entry of `from`. */
export interface DataSelector {
  readonly selector: Selector;
  readonly optional?: boolean;
}

export interface VariableSources {
  readonly at: Location;
  readonly from: readonly DataSelector[];
  /** Those of another tool's config. The values win over them. */
  readonly given?: ReadonlyMap<string, Source>;
  /** Undefined unless the environment is to be read. */
  readonly loadVariable?: (name: string) => Payload | undefined;
  /** A key of the data that has no value is an empty text, and not absent. */
  readonly nullIsEmpty?: boolean;
  /** The environment comes first, under the name in upper case. Elsewhere a name matches in any case. */
  readonly likeClusterctl?: boolean;
}

export interface Variables {
  /** Of all but the environment's. */
  readonly names: readonly string[];
  /** The value after the filters, if there is one. */
  read(name: string, filters?: readonly Filter[]): Payload | undefined;
}

function pathOf(keys: readonly string[]): FieldPath {
  return { text: keys.join('.'), segments: keys.map((key) => ({ type: 'key', key })) };
}

/** Each key of the resources' data, as a source. */
function dataSources(
  { selector, optional }: DataSelector,
  nullIsEmpty: boolean,
  workspace: Workspace,
): [string, Source][] {
  const { at } = selector;
  const resources = resourcesMatching(selector, workspace);
  if (resources.length === 0 && !optional) {
    const advice = hintFor(selector, workspace.catalog, workspace) || '; if that may be, set optional: true';
    throw fail(`from ${selector.describe()} matches no resource${advice}`, { at });
  }
  const found = new Map<string, { resource: Resource; section: string }>();
  for (const resource of resources) {
    for (const section of ['data', 'stringData']) {
      for (const [key, value] of Object.entries(mappingOf(resource.read([section])))) {
        const other = found.get(key);
        if (other && other.resource !== resource && !equal(other.resource.read([other.section, key]), value)) {
          throw fail(
            `${describeResource(other.resource)} and ${describeResource(resource)} give ${key} different values; list them one by one, and the last wins`,
            { at },
          );
        }
        found.set(key, { resource, section });
      }
    }
  }
  const fallback = nullIsEmpty ? { value: '' } : undefined;
  return Array.from(found, ([key, { resource, section }]) => {
    const encoding = resource.id.kind === 'Secret' && section === 'data' ? 'base64' : undefined;
    const options = { encoding, optional: !fallback } as const;
    return [key, { at, options, fallback, selector: resource, path: pathOf([section, key]) }];
  });
}

/** Gives the spelling that `names` has for a name, in whatever case. */
function spellingFinder(names: readonly string[], at: Location): (name: string) => string {
  const spellings = new Map<string, string[]>();
  for (const name of names) spellings.set(name.toLowerCase(), [...(spellings.get(name.toLowerCase()) ?? []), name]);
  return (name) => {
    const [first = name, second] = spellings.get(name.toLowerCase()) ?? [];
    if (second !== undefined) throw fail(`${first} and ${second} are one variable to clusterctl; keep one`, { at });
    return first;
  };
}

export interface SourcesByName extends Pick<Variables, 'names'> {
  sourceOf(name: string, filters: readonly Filter[]): Source | undefined;
}

export function sourcesOfVariables(
  { at, from, given = new Map(), loadVariable, nullIsEmpty = false, likeClusterctl }: VariableSources,
  values: Mapping,
  workspace: Workspace,
): SourcesByName {
  const data = new Map([...given, ...from.flatMap((each) => dataSources(each, nullIsEmpty, workspace))]);
  const names = [...new Set([...data.keys(), ...Object.keys(values)])];
  const configured = (name: string): Source | undefined => {
    const value = readValue(values, name, workspace.report);
    return value === undefined ? data.get(name) : { at, options: {}, title: `values ${name}`, load: () => ({ value }) };
  };
  const environment = (name: string): Source | undefined => {
    const payload = loadVariable?.(name);
    return payload && { at, options: {}, title: `the environment variable ${name}`, load: () => payload };
  };
  const spelled = likeClusterctl ? spellingFinder(names, at) : undefined;
  const sourceOf: SourcesByName['sourceOf'] = (name, filters) => {
    const source = spelled
      ? (environment(name.toUpperCase()) ?? configured(spelled(name)))
      : (configured(name) ?? environment(name));
    return source && { ...source, options: { ...source.options, filters } };
  };
  return { names, sourceOf };
}

/** Each variable is read when it is first asked for. */
export function readingOnce(
  names: readonly string[],
  readNew: (name: string, filters: readonly Filter[], label: string) => Payload | undefined,
): Variables {
  const known = new Map<string, Payload | undefined>();
  const read: Variables['read'] = (name, filters = []) => {
    const expression = filters.reduce((text, filter) => `${text}|${filter.text}`, name);
    if (!known.has(expression)) known.set(expression, readNew(name, filters, `\${${expression}}`));
    return known.get(expression);
  };
  return { names, read };
}

export function variablesFrom(
  sources: VariableSources,
  values: Mapping,
  workspace: Workspace,
  readSource: (source: Source, label: string) => Payload | undefined,
): Variables {
  const { names, sourceOf } = sourcesOfVariables(sources, values, workspace);
  return readingOnce(names, (name, filters, label) => {
    const source = sourceOf(name, filters);
    return source && readSource(source, label);
  });
}
