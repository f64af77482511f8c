import { PACKAGE_CONTEXT } from '../kubernetes/kpt.js';
import type { Pipeline } from '../history/order.js';
import type { Host } from '../pipeline/host.js';
import type { Plan } from '../pipeline/plan.js';
import { ANNOTATIONS } from '../resource/id.js';
import { ORDINARY, type Placement, type Resource } from '../resource/resource.js';
import { isOtherDocument } from '../select/selector.js';

const TOOL_GROUPS = new Set(['kpt.dev', 'fn.kpt.dev', 'kustomize.config.k8s.io', 'krm-replace']);
const FUNCTION_ANNOTATION = [...ANNOTATIONS, 'config.kubernetes.io/function'];

export const LOCKED: Placement = { ...ORDINARY, locked: true };

export function configuresTool(resource: Resource): boolean {
  const { id, origin } = resource;
  return (
    isOtherDocument(resource) ||
    TOOL_GROUPS.has(id.group) ||
    id.version === 'builtin' ||
    (id.kind === 'ConfigMap' && id.name === PACKAGE_CONTEXT) ||
    origin.read(FUNCTION_ANNOTATION) !== undefined
  );
}

const ALONE: Pipeline = { earlier: [], later: [], followsAnother: false };

/** A filter or the library. */
export function plainHost(keepsHistory: boolean): Host {
  return {
    history: keepsHistory ? 'keep' : 'strip',
    undoes: true,
    fixesReferences: false,
    pipelineOf: () => ALONE,
    placementOf: (resource) => (configuresTool(resource) ? LOCKED : ORDINARY),
  };
}

/** Runs a config as one of a chain, which has the configs in the order in which each first ran. */
export function chainHost(keepsHistory: boolean, chain: readonly Plan[]): Host {
  return {
    ...plainHost(keepsHistory),
    pipelineOf(plan, present) {
      const { formerNamesOf, nameOf } =
        require('../pipeline/with-history/identity.js') as typeof import('../pipeline/with-history/identity.js');
      const found = chain.map(nameOf).indexOf(nameOf(plan));
      const position = found < 0 ? chain.length : found;
      const namesOf = (each: Plan): string[] => [nameOf(each), ...formerNamesOf(() => each, present)];
      const later = chain
        .slice(position + 1)
        .flatMap(namesOf)
        .filter((name) => name !== nameOf(plan));
      return {
        earlier: chain.slice(0, position).flatMap(namesOf),
        later,
        followsAnother: position > 0,
        isForgotten: true,
      };
    },
  };
}
