// kpt's set-labels, as entries of the step behind `labels`.
import type { Target } from '../../edit/target.js';
import { makeResult } from '../../report/report.js';
import { LABELS } from '../../resource/id.js';
import type { Origin, Resource } from '../../resource/resource.js';
import { child, equal, getIn, mappingOf, type Path } from '../../yaml/value.js';
import { ForeignSelectors, mapsAt } from '../metadata/maps.js';
import { metadataStep, type MetadataEntry } from '../metadata/step.js';
import type { Step } from '../step.js';
import { labelFields } from './fields.js';

const OWN_PODS = ['spec', 'podSelector', 'matchLabels'];

function createdMaps({ id, object }: Resource): Path[] {
  const { templates, created } = labelFields(id);
  const holders = templates.flatMap((path) =>
    mapsAt(object, { path, create: false }).flatMap((found): Path[] => {
      const holder = getIn(object, found);
      return Array.isArray(holder) ? holder.map((_, index) => [...found, index]) : [found];
    }),
  );
  return [LABELS, ...created, ...holders.map((holder) => [...holder, ...LABELS])];
}

/** set-labels would also change a NetworkPolicy's peer that selects other pods by the same key. */
function updatedMaps({ id, object }: Resource, selectors: ForeignSelectors): Path[] {
  const isOwn = (path: Path): boolean =>
    equal(getIn(object, path), getIn(object, OWN_PODS)) || selectors.selectsOwnPod(mappingOf(getIn(object, path)));
  const maps = labelFields(id).updated.flatMap((path) => mapsAt(object, { path, create: false }));
  return id.kind === 'NetworkPolicy' ? maps.filter(isOwn) : maps;
}

export function setLabelsStep(pairs: readonly (readonly [string, string])[], target: Target): Step {
  return (run) => {
    if (pairs.length === 0) return run.report.add('warning', 'there are no labels to set', { at: target.at });
    const resources: Resource[] = [];
    run.forEachInScope((resource) => resources.push(resource));
    const selectors = new ForeignSelectors(resources);
    const created = new Map(resources.map((each) => [each.origin, createdMaps(each)]));
    const updated = new Map(resources.map((each) => [each.origin, updatedMaps(each, selectors)]));
    const entry = (labels: typeof pairs, maps: (resource: Resource) => Path[]): MetadataEntry => ({
      target,
      pairs: labels,
      fieldsOf: (resource) => maps(resource).map((path) => ({ path, create: true })),
    });
    const holding = (key: string) => (resource: Resource) =>
      updated.get(resource.origin)!.filter((path) => child(resource.read(path), key) !== undefined);
    const updates = pairs.filter(([key]) => resources.some((resource) => holding(key)(resource).length > 0));
    metadataStep([
      ...updates.map((pair) => entry([pair], holding(pair[0]))),
      entry(pairs, ({ origin }) => created.get(origin)!),
    ])(run);
    const count = (maps: ReadonlyMap<Origin, Path[]>): number => [...maps.values()].flat().length;
    run.report.tellHost(() =>
      makeResult('info', `set ${pairs.length * (count(created) + count(updated))} labels in total`),
    );
  };
}
