// References whose namespace a namespace step sets outright, whether or not what they name is in the input.
import { namespaceFields } from '../kubernetes/namespace-fields.js';
import type { Change } from '../resource/rename.js';
import type { Resource } from '../resource/resource.js';
import { equal, startsWith, type Path } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { referencesIn } from './find.js';
import { ignoreTest } from './ignored.js';
import { storedOriginal, withOutcomes, type Original } from './originals.js';
import type { Reference } from './reference.js';

function isAmong(fields: readonly Path[], { namespacePath }: Reference): boolean {
  return fields.some((field) => equal(field, namespacePath));
}

function setOnceMore(original: Original, changes: readonly Change[]): Original {
  const { name, namespace, leftBehind, setBy = [] } = original;
  return { name, namespace, leftBehind, setBy: [...setBy, ...changes] };
}

/** Stores what each such reference said before the steps, or puts that back if the reference is ignored. */
export function withSetNamespacesNoted(before: Resource, after: Resource, run: ReferenceContext): Resource {
  const fields = namespaceFields(after).filter(
    (field) => before.read(field) !== after.read(field) && !after.written.some((path) => startsWith(field, path)),
  );
  const step = after.renames.findLast(({ operation, byReplacement }) => operation === 'namespace' && !byReplacement);
  if (!step || fields.length === 0) return after;
  const earlier = referencesIn(before, run.references);
  const isIgnored = ignoreTest(after, run);
  const outcomes = referencesIn(after, run.references).map((reference) => {
    const old = earlier.find(({ path, name }) => name === reference.name && equal(path, reference.path));
    const original = storedOriginal(before, old ?? reference);
    if (!old || !isAmong(fields, reference)) return { reference, address: reference, original };
    if (isIgnored(reference)) return { reference, address: old, original };
    return {
      reference,
      address: reference,
      original: setOnceMore(original ?? old, [{ ...step, text: reference.namespace! }]),
    };
  });
  return withOutcomes(after, outcomes);
}

/** Sets them again, for those of the steps that had set them which `toReplay` gives. */
export function withSetNamespacesReplayed(
  resource: Resource,
  toReplay: (changes: readonly Change[], namespace: string | undefined) => readonly Change[],
  run: ReferenceContext,
): Resource {
  const { asRead } = resource;
  const fields = namespaceFields(resource);
  if (fields.length === 0) return resource;
  const earlier = referencesIn(asRead, run.references).filter((reference) => isAmong(fields, reference));
  const outcomes = referencesIn(resource, run.references).map((reference) => {
    const original = storedOriginal(resource, reference);
    const old = earlier.find(({ path }) => equal(path, reference.path));
    const again = old ? toReplay(storedOriginal(asRead, old)?.setBy ?? [], old.namespace) : [];
    const namespace = again.at(-1)?.text ?? reference.namespace;
    if (namespace === reference.namespace) return { reference, address: reference, original };
    return {
      reference,
      address: { name: reference.name, namespace },
      original: setOnceMore(original ?? reference, again),
    };
  });
  return withOutcomes(resource, outcomes);
}
