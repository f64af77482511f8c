// Callers only ever get copies. Each copy is remembered, so that `matching` can see the history behind it.
import type { Kinds } from '../kubernetes/kinds.js';
import { fail } from '../resource/messages/report.js';
import type { Resource } from '../resource/resource.js';
import { fromPlain, toPlain } from '../yaml/plain.js';
import type { Value } from '../yaml/value.js';
import type { KubernetesObject } from './object.js';

const drafted = new WeakMap<object, { resource: Resource; kinds: Kinds }>();

export function draftOf(resource: Resource, kinds: Kinds): KubernetesObject {
  const draft = toPlain(resource.object) as KubernetesObject;
  drafted.set(draft, { resource, kinds });
  return draft;
}

export function behind(draft: object): { resource: Resource; kinds: Kinds } | undefined {
  return drafted.get(draft);
}

/** A copy of what a caller gave, which fails as our other errors do. */
export function takeIn(plain: unknown, what: string, previous?: Value): Value {
  try {
    return fromPlain(plain, previous);
  } catch (error) {
    throw error instanceof TypeError ? fail(`${what}: ${error.message}`) : error;
  }
}
