/** The keys of a kustomization that generate resources, and the kind that each makes. */
export const GENERATORS = { configMapGenerator: 'ConfigMap', secretGenerator: 'Secret' };
