// Makes references follow renames.
import { NEEDS_HASH } from '../resource/bookkeeping.js';
import { Catalog, namesOf, type Index } from '../resource/selectors/catalog.js';
import { formatPath } from '../resource/paths/field-path.js';
import { describeId, namespaceOrDefault, type Id } from '../resource/id.js';
import { isRecordable } from '../resource/history/kustomize.js';
import { describeResource, fail, type Subject } from '../resource/messages/report.js';
import type { Resource } from '../resource/resource.js';
import { changedPaths, getIn, setIn, textOf, type Mapping } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { hasNote, referencesIn, type Reference } from './find.js';
import { reachable, referentOf, wasIn, wasWritten } from './referents.js';

export function hasOtherNames(resource: Resource): boolean {
  return resource.hasHistory || resource.aliases.length > 0;
}

/** The object with a reference saying `name` and, if given, `namespace`. */
export function withReferenceTo(
  object: Mapping,
  reference: Reference,
  name: string,
  namespace: string | undefined,
): Mapping {
  const moved = namespace !== undefined && namespace !== reference.namespace;
  if (reference.slashed) {
    return name === reference.name && !moved
      ? object
      : setIn(object, reference.path, `${namespace ?? reference.namespace}/${name}`);
  }
  const renamed = name === reference.name ? object : setIn(object, reference.path, name);
  return moved && reference.namespacePath ? setIn(renamed, reference.namespacePath, namespace) : renamed;
}

function following(
  object: Mapping,
  referrer: Resource,
  reference: Reference,
  referent: Resource,
  run: ReferenceContext,
): Mapping {
  const { name, namespace } = referent.id;
  const { namespacePath } = reference;
  const stated =
    reference.namespace === undefined
      ? hasNote(reference, 'addsNamespace') && hasOtherNames(referent)
      : wasIn(referent, reference.namespace);
  const result = withReferenceTo(
    object,
    reference,
    name,
    stated && namespace !== '' && !run.kinds.isClusterScoped(referent.id) ? namespace : undefined,
  );
  // Undoing a namespace left `default` here, and no step has set another: both resources are back to having none.
  const undone =
    namespacePath &&
    reference.namespace === 'default' &&
    namespace === '' &&
    referrer.id.namespace === '' &&
    referrer.asRead.id.namespace !== '' &&
    getIn(referrer.asRead.object, namespacePath) === referrer.asRead.id.namespace &&
    !wasWritten(referrer, namespacePath);
  return undone ? setIn(result, namespacePath, undefined) : result;
}

function recordedIds({ hostIds, renames }: Resource): Id[] {
  return [...hostIds, ...renames.filter(isRecordable).map(({ from }) => from)];
}

/**
 * kustomize fixes its own rows from the renames that it has on record, and also after later overlays, so those are left
 * to it. Two kinds get a name that is on record, not the current one: a reference with a namespace, which would miss an
 * overlay's, and one whose new name kustomize has on record for another resource.
 */
function handedOver(
  object: Mapping,
  referrer: Resource,
  reference: Reference,
  referent: Resource,
  namesakes: readonly Resource[],
): Mapping | undefined {
  const unrecorded = referent.renames.filter((rename) => !isRecordable(rename));
  if (unrecorded.length === 0 && referent.aliases.length === 0) return object;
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
  return recorded.some((id) => id.name === reference.name)
    ? object
    : withReferenceTo(object, reference, recorded.at(-1)!.name, undefined);
}

export function willGetHash(resource: Resource, run: ReferenceContext): boolean {
  return run.underKustomize && textOf(resource.bookkeeping[NEEDS_HASH]) === 'enabled';
}

export function warnOfHash(hashed: Resource, subject: Subject, { report }: ReferenceContext): void {
  const waysOut =
    'set disableNameSuffixHash: true on its generator, add this field as a nameReference under configurations:, or run after the build: kustomize build | krm-replace CONFIG';
  report.add(
    'warning',
    `${describeId(hashed.id)} will get a hash suffix that kustomize will not add to this copy of its name; ${waysOut}`,
    subject,
  );
}

/** The referrer's object, with the given references naming their referents as those are now. */
export function resolveReferences(
  catalog: Catalog,
  referrer: Resource,
  references: readonly Reference[],
  run: ReferenceContext,
): Mapping {
  return references.reduce((object, reference) => {
    const referent = referentOf(catalog, referrer, reference, run);
    return referent ? following(object, referrer, reference, referent, run) : object;
  }, referrer.object);
}

function fixed(catalog: Catalog, referrer: Resource, run: ReferenceContext): Mapping | undefined {
  const references = referencesIn(referrer, run.references);
  if (references.length === 0) return undefined;
  if (!run.underKustomize) return resolveReferences(catalog, referrer, references, run);
  return references.reduce((object, reference) => {
    const referent =
      reference.knownToKustomize && !mayNeedUs(catalog, reference)
        ? undefined
        : referentOf(catalog, referrer, reference, run);
    if (!referent) return object;
    const result =
      (reference.knownToKustomize &&
        handedOver(
          object,
          referrer,
          reference,
          referent,
          reachable(catalog, referrer, { ...reference, name: referent.id.name }, run),
        )) ||
      following(object, referrer, reference, referent, run);
    if (!reference.knownToKustomize && result !== object && willGetHash(referent, run)) {
      warnOfHash(referent, { resource: referrer, field: reference.path }, run);
    }
    return result;
  }, referrer.object);
}

const byUnrecordedName: Index = (resource) =>
  resource.aliases.length > 0 || !resource.renames.every(isRecordable) ? namesOf(resource) : [];

/** Doubts about references that are kustomize's alone are its to raise. */
function mayNeedUs(catalog: Catalog, { name }: Reference): boolean {
  return catalog.find(byUnrecordedName, [name]).length > 0;
}

/** Runs once, after the last step. */
export function fixReferences(resources: readonly Resource[], run: ReferenceContext): readonly Resource[] {
  const { explain } = run.report;
  const catalog = new Catalog(resources);
  explain?.(0, 'heading', 'references');
  return resources.map((resource) => {
    const object = resource.placement.locked ? undefined : fixed(catalog, resource, run);
    if (!object || object === resource.object) return resource;
    if (explain) {
      explain(1, 'plain', describeResource(resource));
      for (const path of changedPaths(resource.object, object)) {
        explain(
          2,
          'change',
          `${formatPath(path)}: ${textOf(getIn(resource.object, path)) || '(absent)'} → ${textOf(getIn(object, path)) || '(absent)'}`,
        );
      }
    }
    return resource.withObject(object);
  });
}
