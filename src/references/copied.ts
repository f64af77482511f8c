// References in the fields that a replacement reads or writes.
import { NAME } from '../resource/id.js';
import type { Location } from '../resource/messages/report.js';
import type { Resource } from '../resource/resource.js';
import type { Catalog } from '../resource/selectors/catalog.js';
import { equal, getIn, startsWith, type Path, type Value } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { referencesIn, type Reference } from './find.js';
import { resolveReferences, warnOfHash, willGetHash } from './follow.js';
import { referentOf } from './referents.js';

/** The field's value with the references in it naming their referents as of now. */
export function resolvedValue(
  catalog: Catalog,
  resource: Resource,
  path: Path,
  run: ReferenceContext,
): Value | undefined {
  const within = referencesAt(resource, path, run);
  return getIn(within.length === 0 ? resource.object : resolveReferences(catalog, resource, within, run), path);
}

function referencesAt(resource: Resource, path: Path, run: ReferenceContext): Reference[] {
  return referencesIn(resource, run.references).filter(
    (reference) =>
      startsWith(reference.path, path) || (reference.namespacePath && startsWith(reference.namespacePath, path)),
  );
}

/** The resource whose name a field holds. */
export function namedAt(catalog: Catalog, resource: Resource, path: Path, run: ReferenceContext): Resource | undefined {
  if (startsWith(path, NAME)) return resource;
  const reference = referencesAt(resource, path, run).find((each) => equal(each.path, path));
  return reference && referentOf(catalog, resource, reference, run);
}

/** The resource whose name a field holds, if the host has yet to give that name a hash suffix. */
export function awaitsHash(
  catalog: Catalog,
  resource: Resource,
  path: Path,
  run: ReferenceContext,
): Resource | undefined {
  const named = run.underKustomize ? namedAt(catalog, resource, path, run) : undefined;
  return named && willGetHash(named, run) ? named : undefined;
}

/** Warns of each of the fields that was given the name of `hashed`, and will not get its suffix. */
export function checkHashFollows(
  resource: Resource,
  paths: readonly Path[],
  hashed: Resource,
  at: Location,
  run: ReferenceContext,
): void {
  const fixable = referencesIn(resource, run.references).filter(
    ({ name, rows }) =>
      name === hashed.id.name && rows.some((row) => row.knownToKustomize && row.kind === hashed.id.kind),
  );
  for (const field of paths) {
    if (!fixable.some((reference) => equal(reference.path, field))) warnOfHash(hashed, { at, resource, field }, run);
  }
}
