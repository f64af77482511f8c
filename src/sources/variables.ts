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
import { valueNamed } from './values.js';

export interface VariableSources {
  readonly at: Location;
  readonly from: readonly Selector[];
  /** Undefined unless the environment is to be read. */
  readonly loadVariable: ((name: string) => Payload | undefined) | undefined;
}

function pathOf(keys: readonly string[]): FieldPath {
  return { text: keys.join('.'), segments: keys.map((key) => ({ type: 'key', key })) };
}

/** Each key of the resources' data, as a source. */
function dataSources(selector: Selector, workspace: Workspace): Map<string, Source> {
  const resources = resourcesMatching(selector, workspace);
  if (resources.length === 0) {
    throw fail(`from ${selector.describe()} matches no resource${hintFor(selector, workspace.catalog, workspace)}`, {
      at: selector.at,
    });
  }
  const found = new Map<string, { resource: Resource; section: string }>();
  for (const resource of resources) {
    for (const section of ['data', 'stringData']) {
      for (const [key, value] of Object.entries(mappingOf(resource.read([section])))) {
        const other = found.get(key);
        if (other && other.resource !== resource && !equal(other.resource.read([other.section, key]), value)) {
          throw fail(
            `${describeResource(other.resource)} and ${describeResource(resource)} give ${key} different values; list them one by one, and the last wins`,
            { at: selector.at },
          );
        }
        found.set(key, { resource, section });
      }
    }
  }
  return new Map(
    Array.from(found, ([key, { resource, section }]): [string, Source] => {
      const encoding = resource.id.kind === 'Secret' && section === 'data' ? 'base64' : undefined;
      return [
        key,
        { at: selector.at, options: { encoding, optional: true }, selector: resource, path: pathOf([section, key]) },
      ];
    }),
  );
}

/** Gives a variable's value after the filters, if it has one. */
export type Variables = (name: string, filters?: readonly Filter[]) => Payload | undefined;

export function variablesFrom(
  { at, from, loadVariable }: VariableSources,
  values: Mapping,
  workspace: Workspace,
  read: (source: Source, label: string) => Payload | undefined,
): Variables {
  const data = new Map(from.flatMap((selector) => [...dataSources(selector, workspace)]));
  const sourceOf = (name: string): Source | undefined => {
    const value = valueNamed(values, name);
    if (value !== undefined) return { at, options: {}, title: `values ${name}`, load: () => ({ value }) };
    const payload = data.has(name) ? undefined : loadVariable?.(name);
    return (
      data.get(name) ?? (payload && { at, options: {}, title: `the environment variable ${name}`, load: () => payload })
    );
  };
  const known = new Map<string, Payload | undefined>();
  return (name, filters = []) => {
    const label = `\${${[name, ...filters.map(({ text }) => text)].join('|')}}`;
    if (!known.has(label)) {
      const source = sourceOf(name);
      known.set(label, source && read({ ...source, options: { ...source.options, filters } }, label));
    }
    return known.get(label);
  };
}
