// The indexes that lead from a selector to the resources that it may take, or from a resource to such selectors.
import { mappingOf, textOf, type Value } from '../yaml/value.js';
import { ANNOTATIONS, LABELS, namespaceOrDefault } from '../resource/id.js';
import type { Index, Lookup } from './catalog.js';
import type { IdPattern } from './id-pattern.js';
import type { Requirement } from './label-selector.js';
import type { Selector } from './selector.js';

/** Each entry is filed as `key` and as `key=value`. */
function entryKeys(map: Value | undefined): string[] {
  return Object.entries(mappingOf(map)).flatMap(([key, value]) => [key, `${key}=${textOf(value)}`]);
}

const byName: Index = (resource) => resource.selectableIds.map((id) => id.name);
const byKind: Index = (resource) => resource.selectableIds.map((id) => id.kind);
const byNamespace: Index = (resource) => resource.selectableIds.map(namespaceOrDefault);
const byGroup: Index = (resource) => resource.selectableIds.map((id) => id.group);
const byLabel: Index = (resource) => entryKeys(resource.read(LABELS));
const byAnnotation: Index = (resource) => [
  ...entryKeys(resource.read(ANNOTATIONS)),
  ...entryKeys(resource.bookkeeping),
];
const byPathSegment: Index = ({ origin }) => origin.paths.flatMap((path) => path.split(/[/\\]/));

const namePartIndexes = new Map<string, Index>();

/** Selectors that look at the same part of a name share an index, which `part` names. */
function byNamePart(part: string, take: (name: string) => string): Index {
  if (!namePartIndexes.has(part)) namePartIndexes.set(part, (resource) => byName(resource).map(take));
  return namePartIndexes.get(part)!;
}

function* nameLookups({ literals, start, end, dotted }: IdPattern): Generator<Lookup> {
  if (literals) yield [byName, literals];
  if (start) yield [byNamePart(`start ${start.length}`, (name) => name.slice(0, start.length)), [start]];
  if (end) yield [byNamePart(`end ${end.length}`, (name) => name.slice(-end.length)), [end]];
  if (dotted) {
    const masked = (name: string): string =>
      name.length === dotted.length
        ? name.replace(/./gs, (each, index: number) => (dotted[index] === '.' ? '.' : each))
        : '';
    yield [byNamePart(dotted.replace(/[^.]/g, '_'), masked), [dotted]];
  }
}

function* entryLookups(index: Index, requirements: readonly Requirement[] = []): Generator<Lookup> {
  for (const { key, operator, values } of requirements) {
    if (operator === '=' || operator === 'in') yield [index, Array.from(values, (value) => `${key}=${value}`)];
    else if (operator === 'exists' || operator === '>' || operator === '<') yield [index, [key]];
  }
}

/** Each finds every resource that the selector takes. Those that tend to find the fewest come first. */
export function* lookupsFor(selector: Selector): Generator<Lookup> {
  const { name, nameGlob, kind, namespace, group, pathGlob, document } = selector;
  if (name) yield* nameLookups(name);
  if (nameGlob) yield* nameLookups(nameGlob);
  yield* entryLookups(byLabel, selector.labels);
  yield* entryLookups(byAnnotation, selector.annotations);
  for (const segment of [...(pathGlob?.segments ?? []), ...(document?.segments ?? [])]) {
    yield [byPathSegment, [segment]];
  }
  if (kind?.literals) yield [byKind, kind.literals];
  if (namespace?.literals) {
    yield [byNamespace, namespace.literals.map((each) => namespaceOrDefault({ namespace: each }))];
  }
  if (group?.literals) yield [byGroup, group.literals];
  for (const { lookup } of selector.fields ?? []) if (lookup) yield lookup;
}
