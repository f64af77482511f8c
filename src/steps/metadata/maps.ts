// The maps of labels or annotations that a field spec reaches in one resource.
import type { FieldSpec } from '../../kubernetes/label-fields.js';
import { podPaths } from '../../kubernetes/pods.js';
import type { Resource } from '../../resource/resource.js';
import { child, getIn, isList, isMapping, mappingOf, type Mapping, type Path, type Value } from '../../yaml/value.js';
import { PodIndex } from './pod-index.js';

/** A field that is in the way, such as a text where a map belongs, is given too, so that the write can refuse it. */
export function mapsAt(object: Mapping, { path, create }: FieldSpec): Path[] {
  const found: Path[] = [];
  const descend = (value: Value | undefined, at: Path, depth: number): void => {
    const key = path[depth];
    const isBlank = (value ?? null) === null;
    if (isBlank && !create) return;
    if (key === undefined) found.push(at);
    else if (isList(value) && typeof key === 'string') {
      value.forEach((item, index) => descend(item, [...at, index], depth));
    } else if (!isBlank && !isMapping(value) && !isList(value)) found.push(at);
    else if (typeof key === 'string' && key.endsWith('[]')) {
      const name = key.slice(0, -'[]'.length);
      if (isList(child(value, name))) descend(child(value, name), [...at, name], depth + 1);
    } else descend(child(value, key), [...at, key], depth + 1);
  };
  descend(object, [], 0);
  return found;
}

/** Tells which selectors are not about the resources' own pods, and so must stay as they are. */
export class ForeignSelectors {
  private pods: PodIndex<{ labels: Mapping }> | undefined;

  constructor(private readonly resources: readonly Resource[]) {}

  /** Undefined if the map at the path is to be labelled. */
  whyLeft({ id, object }: Resource, path: Path): string | undefined {
    if (id.kind === 'Service' && path.at(-1) === 'selector') {
      return Object.keys(mappingOf(getIn(object, path))).length === 0 ? 'it selects no pods' : undefined;
    }
    const reachesOtherNamespaces =
      path.at(-2) === 'podSelector' && isMapping(getIn(object, [...path.slice(0, -2), 'namespaceSelector']));
    return reachesOtherNamespaces && !this.selectsOwnPod(mappingOf(getIn(object, path)))
      ? 'it selects pods of other namespaces'
      : undefined;
  }

  selectsOwnPod(selector: Mapping): boolean {
    this.pods ??= new PodIndex(
      this.resources.flatMap((resource) =>
        podPaths(resource).map((pod) => ({ labels: mappingOf(resource.read([...pod, 'metadata', 'labels'])) })),
      ),
    );
    return this.pods.find(selector) !== undefined;
  }
}
