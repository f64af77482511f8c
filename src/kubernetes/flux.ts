import type { Path, Value } from '../yaml/value.js';

const SUBSTITUTE = 'kustomize.toolkit.fluxcd.io/substitute';

/** Flux's mark, as a label or an annotation. */
export function disablesSubstitution(resource: { read(path: Path): Value | undefined }): boolean {
  return ['labels', 'annotations'].some((key) => resource.read(['metadata', key, SUBSTITUTE]) === 'disabled');
}
