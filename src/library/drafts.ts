// Callers only ever get copies. Each copy is remembered, so that `matching` can see the history behind it.
import type { Kinds } from '../kubernetes/kinds.js';
import { KrmReplaceError, makeResult, renderResult } from '../report/report.js';
import type { Secrets } from '../secrets/secrets.js';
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
export function takeIn(plain: unknown, what: string, previous?: Value, secrets?: Secrets): Value {
  try {
    return fromPlain(plain, previous);
  } catch (error) {
    throw error instanceof TypeError
      ? new KrmReplaceError([makeResult('error', `${what}: ${error.message}`)], secrets)
      : error;
  }
}

/** Calls a caller's predicate or transform. What it throws gains the name of the resource, and keeps its class and stack. */
export function callOn<T extends object, R>(
  callback: (draft: T) => R,
  draft: KubernetesObject,
  resource: Resource,
  secrets: Secrets,
): R {
  let result: R;
  try {
    result = callback(draft as T);
  } catch (thrown) {
    const { message: subject } = renderResult(makeResult('error', '', { resource }), secrets);
    throw withSubject(thrown, subject);
  }
  if (result instanceof Promise) throw new TypeError('a predicate or a transform must not be async');
  return result;
}

function withSubject(thrown: unknown, subject: string): Error {
  if (thrown instanceof Error) {
    const { message, stack } = thrown;
    // An error may be frozen, or have only a getter for its message.
    if (Reflect.set(thrown, 'message', `${subject}: ${message}`)) {
      Reflect.set(
        thrown,
        'stack',
        stack?.replace(message, () => thrown.message),
      );
      return thrown;
    }
  }
  return new Error(`${subject}: ${thrown instanceof Error ? thrown.message : String(thrown)}`, { cause: thrown });
}
