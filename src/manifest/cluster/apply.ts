import { isCrd } from '../../kubernetes/kinds.js';
import { identityOf } from '../../resource/id.js';
import { isHolder, withMark, type Sendable } from './objects.js';
import type { Outcome } from './outcome.js';
import type { Session } from './session.js';

export async function apply(objects: readonly Sendable[], session: Session): Promise<Outcome[]> {
  const holders = objects.filter(isHolder);
  const live = await session.live(holders);
  const marked = holders.map((each) => withMark(each, live.get(identityOf({ ...each.id, namespace: '' }))));
  const crds = holders.filter(({ id }) => isCrd(id));
  // kubectl applies in order, so only CRDs need a batch of their own.
  if (crds.length > 0) {
    await session.change(session.applyArguments, marked.splice(0));
    await session.call(['wait', '--for=condition=Established', '--timeout=60s'], crds);
  }
  await session.change(session.applyArguments, [...marked, ...objects.filter((each) => !isHolder(each))]);
  return session.done;
}
