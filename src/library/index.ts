export type { Config } from '../config/config.js';
export type { SelectorConfig } from '../config/selector.js';
export { KrmReplaceError, type Result } from '../report/report.js';
export { Manifest, type KustomizeOptions, type RunOptions } from './manifest.js';
export type { GeneralPredicate, KubernetesObject, Predicate, Transformer } from './object.js';
export { all, any, byAnnotation, byKind, byLabel, byName, crds, matching, not, within } from './predicates.js';
