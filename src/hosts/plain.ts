import { PACKAGE_CONTEXT } from '../kubernetes/kpt.js';
import type { Host } from '../pipeline/host.js';
import { namesOf } from '../pipeline/in-place/authorship.js';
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

/** A filter or the library. `pipeline` lists the configs that are known to have run, in order. */
export function plainHost(keepsHistory: boolean, pipeline: readonly Plan[] = []): Host {
  return {
    history: keepsHistory ? 'keep' : 'strip',
    undoes: true,
    fixesReferences: false,
    pipeline: () => pipeline.map(namesOf),
    planAt: (position) => pipeline[position],
    placementOf: (resource) => (configuresTool(resource) ? LOCKED : ORDINARY),
    runsConfig: () => false,
  };
}
