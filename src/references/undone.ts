// References that no entry of the history puts back, such as those of a resource that was added after a rename.
import { Report } from '../report/report.js';
import { sameId } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import { Catalog } from '../select/catalog.js';
import type { Path } from '../yaml/value.js';
import { Candidates } from './candidates.js';
import type { ReferenceContext } from './context.js';
import { Follower, type Followed } from './follower.js';
import { mayRefer, namesIn } from './names.js';
import { isChange, withRedirections, type Redirection } from './reference.js';

/** A stated namespace cannot be unset, and `default` matches a resource that has none. */
function intoDefault({ reference, now, referent }: Followed): Redirection {
  const lostNamespace = referent?.id.namespace === '' && referent.asRead.id.namespace === now.namespace;
  return { reference, now: lostNamespace ? { name: now.name, namespace: 'default' } : now };
}

/**
 * `undone` are the `current` resources, in the same order, with their renames undone. A reference that still names a
 * current id is given the undone one, in the resources at the positions that `only` takes. `onAmbiguous` is told
 * if that current name is also the original name of a rival.
 */
export function followUndoneRenames(
  current: readonly Resource[],
  undone: readonly Resource[],
  context: ReferenceContext,
  only: (position: number) => boolean,
  onAmbiguous: (position: number, path: Path, rival: Resource) => void,
): readonly Resource[] {
  if (current.every(({ id }, position) => sameId(id, undone[position]!.id))) return undone;
  // Undoing is then a rename like any other, from the current id.
  const renamed = undone.map((resource, position) => {
    const { id } = current[position]!;
    const before = resource.restarted({ id, hostIds: [], renames: [], written: [] });
    return sameId(id, resource.id) ? before : before.with({ id: resource.id, hostIds: [id] });
  });
  const catalog = new Catalog(renamed);
  const candidates = new Candidates(catalog, context.kinds);
  const follower = new Follower(catalog, { ...context, report: new Report(), underKustomize: false });
  const names = namesIn(renamed);
  return undone.map((resource, position) => {
    const referrer = renamed[position]!;
    if (!only(position) || !mayRefer(referrer, names)) return resource;
    const stale = follower.followAll(referrer, names).map(intoDefault).filter(isChange);
    for (const { reference, now } of stale) {
      const namesakes = now.name === reference.name ? [] : candidates.reachable(referrer, reference);
      const rival = namesakes.find(({ id }) => id.name === reference.name);
      if (rival) onAmbiguous(position, reference.path, rival);
    }
    return stale.length === 0 ? resource : resource.withObject(withRedirections(resource.object, stale));
  });
}
