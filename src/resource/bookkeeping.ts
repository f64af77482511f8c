// Annotations that hosts and this function keep for themselves. Steps never see them.
import { inheritLineage } from '../yaml/lineage.js';
import { assign, getIn, isMapping, mappingOf, setIn, textOf, type Mapping, type Value } from '../yaml/value.js';
import { ANNOTATIONS } from './id.js';

export const INTERNAL = 'internal.config.kubernetes.io/';
export const HISTORY = 'krm-replace/history';
export const KUSTOMIZE_ID = 'kustomize.config.k8s.io/id';
export const NEEDS_HASH = `${INTERNAL}needsHashSuffix`;
export const FILE_PATH = `${INTERNAL}path`;
const LEGACY_FILE_PATH = 'config.kubernetes.io/path';
export const FILE_INDEX = `${INTERNAL}index`;
const LEGACY_FILE_INDEX = 'config.kubernetes.io/index';
export const PACKAGE_PATH = `${INTERNAL}package-path`;
export const KUSTOMIZE_ORIGIN = 'config.kubernetes.io/origin';
export const TRANSFORMATIONS = 'alpha.config.kubernetes.io/transformations';
export const HELM_FILE = 'postrenderer.helm.sh/postrender-filename';

const KEYS = new Set([
  HISTORY,
  KUSTOMIZE_ID,
  LEGACY_FILE_PATH,
  LEGACY_FILE_INDEX,
  KUSTOMIZE_ORIGIN,
  HELM_FILE,
  'config.k8s.io/id',
  'internal.config.k8s.io/kpt-resource-id',
  'internal.kpt.dev/upstream-identifier',
  TRANSFORMATIONS,
]);

export const NO_BOOKKEEPING: Mapping = {};

function isBookkeeping(key: string): boolean {
  return key.startsWith(INTERNAL) || KEYS.has(key);
}

function pick(annotations: Mapping, bookkeeping: boolean): Mapping | undefined {
  let picked: Record<string, Value> | undefined;
  for (const key of Object.keys(annotations)) {
    if (isBookkeeping(key) === bookkeeping) assign((picked ??= {}), key, annotations[key]!);
  }
  return picked;
}

export function bookkeepingIn(annotations: Value | undefined): Mapping {
  return (isMapping(annotations) && pick(annotations, true)) || NO_BOOKKEEPING;
}

/** An annotations map that held nothing else goes too. */
export function withoutBookkeeping(object: Mapping): Mapping {
  const annotations = getIn(object, ANNOTATIONS);
  if (!isMapping(annotations) || !Object.keys(annotations).some(isBookkeeping)) return object;
  const own = pick(annotations, false);
  return setIn(object, ANNOTATIONS, own && inheritLineage(own, annotations));
}

export function withBookkeeping(object: Mapping, bookkeeping: Mapping): Mapping {
  if (Object.keys(bookkeeping).length === 0) return object;
  const own = mappingOf(getIn(object, ANNOTATIONS));
  return setIn(object, ANNOTATIONS, inheritLineage({ ...own, ...bookkeeping }, own));
}

export function filePathIn(bookkeeping: Mapping): string | undefined {
  return textOf(bookkeeping[FILE_PATH] ?? bookkeeping[LEGACY_FILE_PATH]) || undefined;
}

/** The resource's position in its file. Empty if no host has given one. */
export function fileIndexIn(bookkeeping: Mapping): string {
  return textOf(bookkeeping[FILE_INDEX] ?? bookkeeping[LEGACY_FILE_INDEX]);
}
