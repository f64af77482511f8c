import { setTimeout } from 'node:timers/promises';
import { isCrd } from '../../kubernetes/kinds.js';
import { kindKey } from '../../kubernetes/scopes.js';
import { apiVersionOf, type Id } from '../../resource/id.js';
import { showId } from '../../report/report.js';
import { locate } from './discovery.js';
import type { Target } from './objects.js';
import { establishedCrd, WORKLOADS, type Obstacle, type ReadinessCheck } from './readiness.js';
import type { Session } from './session.js';

const CRD_TIMEOUT_SECONDS = 60;
const PAUSE_MS = { first: 50, longest: 2000 };

type Pending = readonly (Obstacle & { readonly id: Id })[];

async function poll(timeoutSeconds: number, session: Session, look: () => Promise<Pending>): Promise<void> {
  const deadline = performance.now() + timeoutSeconds * 1000;
  const describe = (pending: Pending): string => pending.map(({ id, reason }) => `${showId(id)}: ${reason}`).join('\n');
  for (let pause = PAUSE_MS.first; ; pause = Math.min(pause * 2, PAUSE_MS.longest)) {
    const pending = await look();
    if (pending.length === 0) return;
    const failed = pending.filter((each) => each.failed);
    if (failed.length > 0) throw session.error(describe(failed));
    const left = deadline - performance.now();
    if (left <= 0) throw session.error(`timed out: not ready after ${timeoutSeconds} s\n${describe(pending)}`);
    await setTimeout(Math.min(pause, left));
  }
}

/** One that has been seen ready is not asked about again: a Job may be cleaned up once it has completed. */
function waitUntilReady(checks: Map<Id, ReadinessCheck>, timeoutSeconds: number, session: Session): Promise<void> {
  return poll(timeoutSeconds, session, async () => {
    const found = await session.get([...checks.keys()]);
    return [...checks].flatMap(([id, check]) => {
      const live = found(id);
      const obstacle: Obstacle | undefined = live ? check(live) : { reason: 'it is gone', failed: true };
      if (!obstacle) checks.delete(id);
      return obstacle ? [{ ...obstacle, id }] : [];
    });
  });
}

/** Until the CRDs among `applied` are established, and the server takes the versions that `next` is in. */
export async function waitForKinds(
  applied: readonly Target[],
  next: readonly Target[],
  session: Session,
): Promise<void> {
  const crds = applied.filter(({ id }) => isCrd(id));
  await waitUntilReady(new Map(crds.map(({ id }) => [id, establishedCrd])), CRD_TIMEOUT_SECONDS, session);
  // A CRD that gains a version stays established while the server catches up.
  const awaited = next.filter(({ served }) => !served);
  if (awaited.length === 0) return;
  await poll(CRD_TIMEOUT_SECONDS, session, async () =>
    (await locate([...crds, ...awaited], session)).flatMap(({ id, served }) =>
      served ? [] : [{ id, reason: `the server does not serve ${apiVersionOf(id)} yet` }],
    ),
  );
}

export function waitForWorkloads(applied: readonly Target[], timeoutSeconds: number, session: Session): Promise<void> {
  const workloads = applied.filter(({ id }) => WORKLOADS.has(kindKey(id)));
  return waitUntilReady(new Map(workloads.map(({ id }) => [id, WORKLOADS.get(kindKey(id))!])), timeoutSeconds, session);
}
