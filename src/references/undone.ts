// References that no entry of the history puts back, such as those of a resource that was added after a rename.
import { Report } from '../report/report.js';
import { sameId } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import type { Path } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { Follower, type Followed } from './follower.js';
import { mayRefer, namesIn } from './names.js';
import { plainText, readsAlike, withAddresses, type Redirection } from './reference.js';
import { Text } from './text/lines.js';

/** The position of a resource, a field of it, and the line of that field's text, decoded if it is base64. */
export type RestoredTest = (position: number, path: Path, line: string) => boolean;

/** A stated namespace cannot be unset, and `default` matches a resource that has none. */
function intoDefault({ reference, address, referent }: Followed): Redirection {
  const lostNamespace = referent?.id.namespace === '' && referent.asRead.id.namespace === address.namespace;
  return { reference, address: lostNamespace ? { name: address.name, namespace: 'default' } : address };
}

/**
 * `undone` are the `current` resources, in the same order, with their renames undone. A reference that still names a
 * current id is given the undone one, unless `isRestored` says that it has been put back already.
 */
export function followUndoneRenames(
  current: readonly Resource[],
  undone: readonly Resource[],
  context: ReferenceContext,
  isRestored: RestoredTest,
): readonly Resource[] {
  if (current.every(({ id }, position) => sameId(id, undone[position]!.id))) return undone;
  // Undoing is then a rename like any other, from the current id.
  const renamed = undone.map((resource, position) => {
    const { id } = current[position]!;
    const before = resource.restarted({ id, hostIds: [], renames: [], written: [] });
    return sameId(id, resource.id) ? before : before.with({ id: resource.id, hostIds: [id] });
  });
  const follower = new Follower(renamed, { ...context, report: new Report(), underKustomize: false }, false);
  const names = namesIn(renamed);
  return undone.map((resource, position) => {
    const referrer = renamed[position]!;
    if (!mayRefer(referrer, names)) return resource;
    const texts = new Map<Path, Text>();
    const stale = follower
      .followAll(referrer, names)
      .map(intoDefault)
      .filter(({ reference, address }) => {
        if (readsAlike(reference, address, reference)) return false;
        const { path, nameAt, isBase64, namespacePath } = reference;
        if (!texts.has(path)) texts.set(path, new Text(plainText(resource.read(path), isBase64)));
        if (isRestored(position, path, texts.get(path)!.lineAt(nameAt))) return false;
        return !namespacePath || !isRestored(position, namespacePath, reference.namespace ?? '');
      });
    return stale.length === 0 ? resource : resource.withObject(withAddresses(resource.object, stale));
  });
}
