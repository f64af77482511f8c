// The `values` of an overlay's config lie over those of the configs below it.
import { mergeValues } from '../../config/values.js';
import type { Plan } from '../../pipeline/plan.js';
import { child, isMapping, type Mapping, type Value } from '../../yaml/value.js';
import type { Kustomization } from './kustomization.js';

/** The `values` of the configs that one kustomization lists. */
export type ValuesOf = (kustomization: Kustomization) => readonly Mapping[];

export function valuesIn(configs: readonly (Value | undefined)[]): Mapping[] {
  return configs.map((config) => child(config, 'values')).filter(isMapping);
}

/** Innermost first. Components of one kustomization stand side by side, so none lies over another. */
export function valuesAbove(lister: Kustomization, valuesOf: ValuesOf): Mapping[] {
  const isAbove = (each: Kustomization): boolean => each.owner !== lister.owner || lister.lineage.includes(each);
  return lister.later.filter(isAbove).flatMap(valuesOf);
}

export function withValues(plan: Plan, overlays: readonly Mapping[]): Plan {
  return overlays.length === 0 ? plan : { ...plan, values: overlays.reduce(mergeValues, plan.values) };
}
