// References in the fields that a replacement reads or writes.
import { NAME } from '../resource/id.js';
import { Report, type Location } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import type { Catalog, Index } from '../select/catalog.js';
import { equal, getIn, startsWith, type Path, type Value } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { referencesIn } from './find.js';
import { hasOtherNames } from './follow.js';
import { Follower } from './follower.js';
import { warnOfHash, willGetHash } from './kustomize.js';
import { namesInCatalog } from './names.js';
import { isChange, isKnownToKustomize, withRedirections, type Reference } from './reference.js';
import { Resolver } from './resolver.js';
import type { PlaceholderValues } from './text/fields.js';

const RENAMED = ['renamed'];
const byBeingRenamed: Index = (resource) => (hasOtherNames(resource) ? RENAMED : []);

/** The field's value with the references in it naming their referents as of now. */
export function resolvedValue(
  catalog: Catalog,
  resource: Resource,
  path: Path,
  run: ReferenceContext,
  placeholders?: PlaceholderValues,
): Value | undefined {
  if (catalog.find(byBeingRenamed, RENAMED).length === 0) return getIn(resource.object, path);
  // A namespace may belong to a name beside it.
  const within = /namespace$/i.test(String(path.at(-1))) ? path.slice(0, -1) : path;
  // What there is to report is reported when the references follow for good.
  const follower = new Follower(catalog, { ...run, report: new Report() }, true);
  const changes = follower.followAll(resource, namesInCatalog(catalog), within, placeholders).filter(isChange);
  return getIn(changes.length === 0 ? resource.object : withRedirections(resource.object, changes), path);
}

/** The resource whose name a field holds. */
function namedAt(catalog: Catalog, resource: Resource, path: Path, run: ReferenceContext): Resource | undefined {
  if (startsWith(path, NAME)) return resource;
  const reference = referencesIn(resource, run.references, { within: path }).find((each) => equal(each.path, path));
  return reference && new Resolver(catalog, run).resolve(resource, reference, true)?.referent;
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
  const isFixable = (reference: Reference): boolean =>
    reference.name === hashed.id.name &&
    isKnownToKustomize({ ...reference, rows: reference.rows.filter(({ kind }) => kind === hashed.id.kind) });
  for (const field of paths) {
    if (
      !referencesIn(resource, run.references, { within: field }).some(
        (each) => equal(each.path, field) && isFixable(each),
      )
    ) {
      warnOfHash(hashed, { at, resource, field }, run);
    }
  }
}
