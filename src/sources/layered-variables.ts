// Variables in the middle of a kustomize build. A later layer may bring a resource of `from`, or another key for one.
import type { Workspace } from '../edit/workspace.js';
import { Resource } from '../resource/resource.js';
import type { Mapping } from '../yaml/value.js';
import type { FinalValue, LaterLayers } from './later-layers.js';
import type { Payload, Source } from './source.js';
import {
  readingOnce,
  sourcesOfVariables,
  type SourcesByName,
  type Variables,
  type VariableSources,
} from './variables.js';

export interface LayerReader {
  readonly values: Mapping;
  readonly workspace: Workspace;
  readonly laterLayers: LaterLayers;
  read(source: Source, label: string): Payload | undefined;
  readFinal(final: FinalValue, label: string): Payload;
}

export function variablesAtLayer(sources: VariableSources, reader: LayerReader): Variables {
  const { values, workspace, laterLayers } = reader;
  const from = sources.from.map((each) => ({ ...each, optional: true }));
  const { names, sourceOf } = sourcesOfVariables({ ...sources, from }, values, workspace);
  const atEnd = new WeakMap<Workspace, SourcesByName>();
  return readingOnce(names, (name, filters, label) => {
    const source = sourceOf(name, filters);
    const holder = source && 'selector' in source && source.selector instanceof Resource ? source.selector : undefined;
    const final = laterLayers.variable(label, holder, (end) => {
      if (!atEnd.has(end)) atEnd.set(end, sourcesOfVariables(sources, values, end));
      return atEnd.get(end)!.sourceOf(name, filters);
    });
    return final ? reader.readFinal(final, label) : source && reader.read(source, label);
  });
}
