// What is left for kustomize, which fixes the references that it knows, and adds hash suffixes, after its plugins.
import { makesOwnSecret } from '../kubernetes/named-kinds.js';
import { NEEDS_HASH } from '../resource/bookkeeping.js';
import { isRecordable } from '../resource/kustomize-ids.js';
import { namespaceOrDefault, type Id } from '../resource/id.js';
import { describeResource, fail, showId, type Subject } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import { namesOf, type Catalog, type Index } from '../select/catalog.js';
import { textOf } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { hasNote, isKnownToKustomize, readsAlike, type Reference } from './reference.js';
import type { Resolution, Resolver } from './resolver.js';

export function willGetHash(resource: Resource, run: ReferenceContext): boolean {
  return run.underKustomize && textOf(resource.bookkeeping[NEEDS_HASH]) === 'enabled';
}

export function warnOfHash(hashed: Resource, subject: Subject, { report }: ReferenceContext): void {
  const waysOut =
    'set disableNameSuffixHash: true on its generator, add this field as a nameReference under configurations:, or run after the build: kustomize build | krm-replace CONFIG';
  report.add(
    'warning',
    `${showId(hashed.id)} will get a hash suffix that kustomize will not add to this copy of its name; ${waysOut}`,
    subject,
  );
}

const byNameItCannotFollow: Index = (resource) =>
  resource.aliases.length > 0 || !resource.renames.every(isRecordable) || makesOwnSecret(resource)
    ? namesOf(resource)
    : [];

/** What we make of a reference before kustomize sees it. */
export function resolveBeforeKustomize(
  catalog: Catalog,
  resolver: Resolver,
  referrer: Resource,
  reference: Reference,
  run: ReferenceContext,
): Resolution | undefined {
  const known = isKnownToKustomize(reference);
  // Doubts about references that are kustomize's alone are its to raise.
  const isItsAlone = known && catalog.find(byNameItCannotFollow, [reference.name]).length === 0;
  const resolution = resolver.resolve(referrer, reference, isItsAlone);
  const referent = resolution?.referent;
  if (!referent) return resolution;
  if (isItsAlone) return undefined;
  if (known && resolution.rule === 'table') {
    const namesakes = resolver.candidates.reachable(referrer, { ...reference, name: referent.id.name });
    const name = nameToHandOver(referrer, reference, referent, namesakes);
    return name === undefined ? resolution : { ...resolution, name, namespace: reference.namespace };
  }
  if (!readsAlike(reference, resolution, reference) && willGetHash(referent, run)) {
    warnOfHash(referent, { resource: referrer, field: reference.path }, run);
  }
  return resolution;
}

function recordedIds({ hostIds, renames }: Resource): Id[] {
  return [...hostIds, ...renames.filter(isRecordable).map(({ from }) => from)];
}

/**
 * kustomize fixes its own rows from the renames that it has on record, and also after later overlays, so those are left
 * to it. Two kinds get a name that is on record, not the current one: a reference with a namespace, which would miss an
 * overlay's, and one whose new name kustomize has on record for another resource.
 */
function nameToHandOver(
  referrer: Resource,
  reference: Reference,
  referent: Resource,
  namesakes: readonly Resource[],
): string | undefined {
  if (referent.renames.every(isRecordable) && referent.aliases.length === 0) return reference.name;
  const recorded = recordedIds(referent);
  const rival = namesakes.find(
    (other) => other !== referent && recordedIds(other).some((id) => id.name === referent.id.name),
  );
  if (rival && recorded.length === 0) {
    throw fail(
      `kustomize would take the new name of ${describeResource(referent)} for the old name of ${describeResource(rival)}; choose another name, or run after the build`,
      { resource: referrer, field: reference.path },
    );
  }
  const findable =
    recorded.length > 0 &&
    namespaceOrDefault(recorded[0]!) === (reference.namespace ?? namespaceOrDefault(recorded[0]!));
  if (!rival && !(hasNote(reference, 'addsNamespace') && findable)) return undefined;
  return recorded.some((id) => id.name === reference.name) ? reference.name : recorded.at(-1)!.name;
}
