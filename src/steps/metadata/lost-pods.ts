// Warns of a selector that matched pods before an entry of `labels`, and does not after it.
import { selectorFields } from '../../kubernetes/label-fields.js';
import { podPaths } from '../../kubernetes/pods.js';
import { describeResource, showPath, type Location } from '../../report/report.js';
import { namespaceOrDefault } from '../../resource/id.js';
import type { Resource } from '../../resource/resource.js';
import { getIn, mappingOf, type Mapping, type Path } from '../../yaml/value.js';
import type { Run } from '../step.js';
import { mapsAt } from './maps.js';
import { matches, PodIndex } from './pod-index.js';

/** A resource, and its fields as the entry found them. */
export interface Before {
  readonly resource: Resource;
  readonly object: Mapping;
}

/** Where the operators of Prometheus, Argo Workflows and others take the labels of their pods from. */
const OPERATOR_POD: Path = ['spec', 'podMetadata', 'labels'];

export function overwrites(pairs: Mapping, labels: Mapping): boolean {
  return Object.keys(pairs).some((key) => Object.hasOwn(labels, key) && labels[key] !== pairs[key]);
}

/** `owners` are those of `all` whose pods may have been left out, or have had a label changed. */
export function warnOfLostPods(
  all: readonly Before[],
  owners: readonly Before[],
  pairs: Mapping,
  at: Location,
  run: Run,
): void {
  const now = (resource: Resource, path: Path): Mapping => mappingOf(run.versionOf(resource)!.read(path));
  const pods = owners.flatMap(({ resource, object }) =>
    [...podPaths({ id: resource.id, object }).map((pod) => [...pod, 'metadata', 'labels']), OPERATOR_POD]
      .filter((path) => getIn(object, path))
      .map((path) => ({ resource, path, labels: mappingOf(getIn(object, path)), after: now(resource, path) })),
  );
  if (pods.length === 0) return;
  const leftOut = new PodIndex(pods.filter(({ after }) => !matches(pairs, after)));
  const changed = new PodIndex(pods.filter(({ labels, after }) => overwrites(pairs, labels) && matches(pairs, after)));
  // One fix serves all the selectors of the same pods.
  const warned = new Set<object>();
  for (const { resource, object } of all) {
    for (const path of selectorFields({ id: resource.id, object }).flatMap((spec) => mapsAt(object, spec))) {
      const selector = now(resource, path);
      const isLabelled = matches(pairs, selector);
      if (!isLabelled && !overwrites(pairs, selector)) continue;
      const lost = (isLabelled ? leftOut : changed).find(
        mappingOf(getIn(object, path)),
        (pod) =>
          namespaceOrDefault(pod.resource.id) === namespaceOrDefault(resource.id) && !matches(selector, pod.after),
      );
      if (!lost || warned.has(lost)) continue;
      warned.add(lost);
      const fix = isLabelled
        ? `add {kind: ${lost.resource.id.kind}, path: ${showPath(lost.path).replaceAll('.', '/')}} to fields`
        : 'set includeSelectors, or use another key';
      run.report.add('warning', `this no longer selects the pods of ${describeResource(lost.resource)}; ${fix}`, {
        at,
        resource,
        field: path,
      });
    }
  }
}
