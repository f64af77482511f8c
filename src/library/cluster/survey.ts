// Reads what the cluster has of a release and of the one before it. Nothing is changed here.
import { identityOf, isNamespace } from '../../resource/id.js';
import { identifyingGroup } from '../moved-kinds.js';
import { locate } from './discovery.js';
import type { Sendable, Target } from './objects.js';
import type { Session } from './session.js';

export interface Survey {
  /** The objects to apply. */
  readonly wanted: readonly Target[];
  /** Those of the previous release that are in the cluster, and are not wanted. */
  readonly obsolete: readonly Target[];
}

/** Of two that are one object to the server, the later counts. */
function byIdentity(targets: readonly Target[]): Map<string, Target> {
  return new Map(
    targets.map((each, index) => [
      each.id.name === '' ? String(index) : identityOf({ ...each.id, group: identifyingGroup(each.id) }),
      each,
    ]),
  );
}

export async function survey(
  next: readonly Sendable[],
  previous: readonly Sendable[],
  session: Session,
): Promise<Survey> {
  // The new release comes last, so that its CRDs are the ones that count.
  const named = previous.filter(({ id }) => id.name !== '');
  const objects = [...named, ...next];
  if (objects.length === 0) return { wanted: [], obsolete: [] };
  const namespaces = new Set(objects.filter(({ id }) => isNamespace(id) && id.name !== '').map(({ id }) => id.name));
  const namespaceId = { group: '', version: 'v1', kind: 'Namespace', namespace: '' };
  const [targets, liveNamespace] = await Promise.all([
    locate(objects, session),
    session.get([...namespaces].map((name) => ({ ...namespaceId, name }))),
  ]);
  const wanted = byIdentity(targets.slice(named.length));
  const unwanted = [...byIdentity(targets.slice(0, named.length))].flatMap(([key, each]) =>
    wanted.has(key) ? [] : [each],
  );

  // A Namespace that is not there holds nothing.
  const absent = new Set([...namespaces].filter((name) => !liveNamespace({ ...namespaceId, name })));
  const liveOther = await session.get(
    [...wanted.values(), ...unwanted].flatMap(({ id, address }) =>
      address && id.name !== '' && !isNamespace(id) && !absent.has(id.namespace) ? [address] : [],
    ),
  );
  const withLive = (each: Target): Target => ({
    ...each,
    live: each.address && (isNamespace(each.id) ? liveNamespace : liveOther)(each.address),
  });
  return { wanted: [...wanted.values()].map(withLive), obsolete: unwanted.map(withLive).filter(({ live }) => live) };
}
