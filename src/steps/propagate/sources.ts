// The resources that may be copied, and the namespaces that each may go to.
import { NAMESPACE_LABEL } from '../../kubernetes/namespace-fields.js';
import { LABELS, namespaceOrDefault } from '../../resource/id.js';
import { describeResource } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import { Catalog } from '../../select/catalog.js';
import { meetsAll, type Requirement } from '../../select/label-selector.js';
import { forEachChosen } from '../../select/scope.js';
import { measure } from '../../yaml/measure.js';
import { child, getIn, type Mapping } from '../../yaml/value.js';
import type { Run, Scope } from '../step.js';
import { copier } from './copy.js';
import { reachOf } from './exceptions.js';
import type { Namespace } from './hierarchy.js';
import { DEPTH_SUFFIX, INCLUDED } from './hnc.js';
import type { Modes } from './modes.js';
import type { PropagateOptions } from './options.js';

export interface Inheritable {
  readonly resource: Resource;
  readonly requirements: readonly Requirement[];
  readonly characters: number;
  readonly copy: ReturnType<typeof copier>;
}

export function sourcesByNamespace(
  candidates: readonly Resource[],
  namespaces: readonly Namespace[],
  modeOf: Modes,
  options: PropagateOptions,
  run: Run,
): Map<string, Inheritable[]> {
  const parents = new Set(namespaces.map(({ parent }) => parent?.name));
  const within = (resources: readonly Resource[], scope: Scope): readonly Resource[] => {
    const chosen: Resource[] = [];
    forEachChosen(new Catalog(resources), scope, run, 1, ({ position }) => chosen.push(resources[position]!));
    return chosen;
  };
  const copied: readonly Resource[] = candidates.filter(({ id }) => modeOf(id) !== 'Remove');
  const sources = options.scopes.reduce(within, copied).flatMap((resource): Inheritable[] => {
    const requirements = reachOf(resource, modeOf(resource.id)!);
    if (!parents.has(namespaceOrDefault(resource.id))) return [];
    if (typeof requirements === 'string') {
      run.report.explain?.(1, 'skip', `${describeResource(resource)}: not copied, as ${requirements}`);
      return [];
    }
    const object = run.resolved(resource, []) as Mapping;
    const copy = copier(resource, object, options.filePath);
    return [{ resource, requirements, characters: measure(object).characters, copy }];
  });
  const groupBy = require('lodash/groupBy.js') as typeof import('lodash').groupBy;
  return new Map(Object.entries(groupBy(sources, ({ resource }) => namespaceOrDefault(resource.id))));
}

/**
 * Tells whether a source may go to the namespace, whose Namespace is to be `object`. Where that depends on a label that
 * only the cluster knows, it gives the label's key.
 */
export function admissionTo(
  { name, resource, anchor }: Namespace,
  object: Mapping,
  isManaged: (key: string) => boolean,
): (source: Inheritable) => boolean | string {
  const labels = getIn(object, LABELS);
  const isKnown = ({ key }: Requirement): boolean =>
    (resource ?? anchor) !== undefined ||
    key === NAMESPACE_LABEL ||
    key === INCLUDED ||
    key.endsWith(DEPTH_SUFFIX) ||
    isManaged(key);
  return ({ requirements }) =>
    requirements.length === 0 ||
    (meetsAll(requirements.filter(isKnown), (key) => (key === NAMESPACE_LABEL ? name : child(labels, key))) &&
      (requirements.find((each) => !isKnown(each))?.key ?? true));
}
