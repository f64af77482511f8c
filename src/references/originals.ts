// What a resource's references said before our renames. It is stored, so that a later run can undo them even when
// the files that they name were renamed without this one.
//
// A key is what a reference says now and its value what it said at first, each as `NAME`, `NAMESPACE/NAME` or, for a
// field that names a namespace, `NAMESPACE/`. Where references that read alike differ in their past, the key goes on
// with ` at PATH`. A value starts with `!` if the reference was left behind on purpose.
import { formatPath } from '../resource/paths/field-path.js';
import type { Resource } from '../resource/resource.js';
import { child, equal } from '../yaml/value.js';
import {
  holdsNamespace,
  namesNamespace,
  readsAlike,
  withAddresses,
  type Address,
  type Redirection,
  type Reference,
} from './reference.js';

export interface Original extends Address {
  /** It was ignored or written, so the renames that it has missed are not another config's to make up for. */
  readonly leftBehind?: boolean;
}

export interface Outcome extends Redirection {
  readonly original: Original | undefined;
}

export function hasOriginals({ originalReferences }: Resource): boolean {
  return Object.keys(originalReferences).length > 0;
}

function formatAddress(reference: Reference, name: string, namespace: string | undefined): string {
  if (namesNamespace(reference)) return `${name}/`;
  return namespace === undefined ? name : `${namespace}/${name}`;
}

function keyOf(reference: Reference, { name, namespace }: Address): string {
  return formatAddress(reference, name, holdsNamespace(reference) ? namespace : undefined);
}

function keyAt(key: string, { path }: Reference): string {
  return `${key} at ${formatPath(path)}`;
}

export function storedOriginal(referrer: Resource, reference: Reference): Original | undefined {
  if (!hasOriginals(referrer)) return undefined;
  const key = keyOf(reference, reference);
  const stored = child(referrer.originalReferences, keyAt(key, reference)) ?? child(referrer.originalReferences, key);
  if (typeof stored !== 'string') return undefined;
  const [, mark, namespace, name] = /^(!?)(?:([^/]*)\/)?(.*)$/s.exec(stored)!;
  const leftBehind = mark !== '';
  return namesNamespace(reference)
    ? { name: namespace ?? name!, namespace: undefined, leftBehind }
    : { name: name!, namespace, leftBehind };
}

/** The reference as it was at first. */
export function asOriginal(reference: Reference, original: Original | undefined): Reference {
  return original ? { ...reference, name: original.name, namespace: original.namespace, isOriginal: true } : reference;
}

/** `outcomes` has every reference of the resource. */
export function withOutcomes(referrer: Resource, outcomes: readonly Outcome[]): Resource {
  const changed = outcomes.filter(({ reference, address }) => !readsAlike(reference, address, reference));
  if (changed.length === 0 && !hasOriginals(referrer) && !outcomes.some(({ original }) => original)) return referrer;
  const originalReferences = originalsOf(outcomes);
  if (changed.length > 0) return referrer.withObject(withAddresses(referrer.object, changed), { originalReferences });
  return equal(originalReferences, referrer.originalReferences) ? referrer : referrer.with({ originalReferences });
}

function originalsOf(outcomes: readonly Outcome[]): Resource['originalReferences'] {
  const entries = outcomes.map(({ reference, address, original }) => ({
    reference,
    key: keyOf(reference, address),
    value: original && (original.leftBehind ? '!' : '') + formatAddress(reference, original.name, original.namespace),
  }));
  const values = new Map(entries.map(({ key, value }) => [key, value]));
  const disputed = new Set(entries.filter(({ key, value }) => values.get(key) !== value).map(({ key }) => key));
  return Object.fromEntries(
    entries
      .flatMap(({ reference, key, value }) =>
        value === undefined ? [] : [[disputed.has(key) ? keyAt(key, reference) : key, value] as const],
      )
      .toSorted(([a], [b]) => (a < b ? -1 : 1)),
  );
}
