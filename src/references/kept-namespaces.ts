// A namespace step sets some fields outright, such as the namespace of a subject named `default`.
import { namespaceFields } from '../kubernetes/namespace-fields.js';
import type { Resource } from '../resource/resource.js';
import { setIn, startsWith, type Path } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { ListedFields } from './listed.js';

/** Puts back those that `ignoreReferences` lists. A path may choose them by the old namespace or by the new. */
export function withIgnoredNamespacesKept(resource: Resource, { ignoreReferences, kinds }: ReferenceContext): Resource {
  const { asRead, written } = resource;
  const nameBeside = (field: Path): Path => field.with(-1, 'name');
  const set = namespaceFields(resource).filter(
    (field) =>
      resource.read(field) !== asRead.read(field) &&
      resource.read(nameBeside(field)) === asRead.read(nameBeside(field)) &&
      !written.some((path) => startsWith(field, path)),
  );
  if (set.length === 0) return resource;
  const puttingBack = (fields: readonly Path[]): Resource =>
    resource.withObject(fields.reduce((object, field) => setIn(object, field, asRead.read(field)), resource.object));
  const lists = [resource, puttingBack(set)].map((each) => new ListedFields(each, ignoreReferences, kinds));
  const kept = set.filter((field) => lists.some((list) => list.has({ path: nameBeside(field), namespacePath: field })));
  return kept.length === 0 ? resource : puttingBack(kept);
}
