// What a resource's references said before our renames. It is stored, so that a later run can undo them even when
// the files that they name were renamed without this one.
//
// A key is what a reference says now and its value what it said at first, each as `NAME`, `NAMESPACE/NAME` or, for a
// field that names a namespace, `NAMESPACE/`. Where references that read alike differ in their past, the key goes on
// with ` at PATH`, and `#N` for a later one in the same text. A value starts with `!` if the reference was left behind
// on purpose. It ends with ` > NAMESPACE by CONFIG`, and perhaps ` up N`, for each namespace step that set its namespace.
import type { Change } from '../resource/rename.js';
import { formatPath } from '../resource/paths/field-path.js';
import type { Resource } from '../resource/resource.js';
import { child, equal } from '../yaml/value.js';
import {
  holdsNamespace,
  namesNamespace,
  readsAlike,
  withAddresses,
  type NamespacedName,
  type Redirection,
  type Reference,
} from './reference.js';

export interface Original extends NamespacedName {
  /** It was ignored or written, so the renames that it has missed are not another config's to make up for. */
  readonly leftBehind?: boolean;
  /** The namespace steps that set its namespace outright, oldest first. */
  readonly setBy?: readonly Change[];
}

export interface Outcome extends Redirection {
  readonly original: Original | undefined;
}

export function hasOriginals({ originalReferences }: Resource): boolean {
  for (const _ in originalReferences) return true;
  return false;
}

/** A field may hold any text where a name is expected. */
function escaped(text: string): string {
  return text.replace(/[%/!> ]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

function unescaped(text: string): string {
  return text.replace(/%([\da-f]{2})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function formatAddress(reference: Reference, name: string, namespace: string | undefined): string {
  if (namesNamespace(reference)) return `${escaped(name)}/`;
  return namespace === undefined ? escaped(name) : `${escaped(namespace)}/${escaped(name)}`;
}

function keyOf(reference: Reference, { name, namespace }: NamespacedName): string {
  return formatAddress(reference, name, holdsNamespace(reference) ? namespace : undefined);
}

function keyAt(key: string, { path, nth }: Reference): string {
  return `${key} at ${formatPath(path)}${nth ? `#${nth}` : ''}`;
}

export function storedOriginal(referrer: Resource, reference: Reference): Original | undefined {
  if (!hasOriginals(referrer)) return undefined;
  const key = keyOf(reference, reference);
  const stored = child(referrer.originalReferences, keyAt(key, reference)) ?? child(referrer.originalReferences, key);
  if (typeof stored !== 'string') return undefined;
  const [first, ...steps] = stored.split(' > ');
  const [, leftBehind, namespace, name] = /^(!?)(?:([^/]*)\/)?(.*)$/s.exec(first!)!;
  const address = namesNamespace(reference)
    ? { name: unescaped(namespace ?? name!), namespace: undefined }
    : { name: unescaped(name!), namespace: namespace && unescaped(namespace) };
  const setBy = steps.map((step): Change => {
    const [, text] = /^(.*?)(?: by (.*?))?(?: up (\d+))?$/s.exec(step)!;
    return { operation: 'namespace', text: text! };
  });
  return { ...address, leftBehind: leftBehind !== '', setBy };
}

function formatOriginal(reference: Reference, { name, namespace, leftBehind, setBy }: Original): string {
  const steps = setBy?.map(({ text }) => ` > ${text}`).join('');
  return (leftBehind ? '!' : '') + formatAddress(reference, name, namespace) + (steps ?? '');
}

/** The reference as it would be if it had followed no rename. */
export function asOriginal(reference: Reference, original: Original | undefined): Reference {
  if (!original) return reference;
  const namespace = original.setBy?.at(-1)?.text ?? original.namespace;
  return { ...reference, name: original.name, namespace, isOriginal: true };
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
    value: original && formatOriginal(reference, original),
  }));
  const values = new Map(entries.map(({ key, value }) => [key, value]));
  const disputed = entries.filter(({ key, value }) => values.get(key) !== value);
  for (const { key } of disputed) values.delete(key);
  for (const { reference, key, value } of disputed.length > 0 ? entries : []) {
    if (!values.has(key)) values.set(keyAt(key, reference), value);
  }
  // With no prototype, V8 makes no new shape for each set of names.
  const originals = Object.create(null) as Record<string, string>;
  for (const key of [...values.keys()].toSorted()) if (values.get(key) !== undefined) originals[key] = values.get(key)!;
  return originals;
}
