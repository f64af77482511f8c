// Variables by name: from the values, over the data of some resources, over the environment.
import type { Workspace } from '../edit/workspace.js';
import { describeResource, fail, type Location } from '../report/report.js';
import type { FieldPath } from '../resource/paths/field-path.js';
import type { Resource } from '../resource/resource.js';
import { hintFor } from '../select/hints.js';
import type { Selector } from '../select/selector.js';
import { child, equal, isList, mappingOf, type Mapping, type Value } from '../yaml/value.js';
import { resourcesMatching } from './find.js';
import type { Payload, Source } from './source.js';

export interface VariableSources {
  readonly at: Location;
  readonly from: readonly Selector[];
  /** Undefined unless the environment is to be read. */
  readonly loadVariable: ((name: string) => Payload | undefined) | undefined;
}

function pathOf(keys: readonly string[]): FieldPath {
  return { text: keys.join('.'), segments: keys.map((key) => ({ type: 'key', key })) };
}

function below(value: Value | undefined, key: string): Value | undefined {
  return child(value, isList(value) && /^\d+$/.test(key) ? Number(key) : key);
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

/** Gives the source of a variable, if it has one. A name with dots may also be a path into the values. */
export function variableSources(
  { at, from, loadVariable }: VariableSources,
  values: Mapping,
  workspace: Workspace,
): (name: string) => Source | undefined {
  const data = new Map(from.flatMap((selector) => [...dataSources(selector, workspace)]));
  return (name) => {
    const keys = [[name], name.split('.')].find((each) => (each.reduce(below, values) ?? null) !== null);
    if (keys) return { at, options: {}, title: 'values', path: pathOf(keys), load: () => ({ value: values }) };
    const payload = data.has(name) ? undefined : loadVariable?.(name);
    return (
      data.get(name) ?? (payload && { at, options: {}, title: `the environment variable ${name}`, load: () => payload })
    );
  };
}
