import { isCrd, kindDefinedBy } from '../../kubernetes/kinds.js';
import { kindKey } from '../../kubernetes/scopes.js';
import { showId } from '../../report/report.js';
import { listSome } from '../../report/wording.js';
import { originInMemory } from '../../resource/resource.js';
import { isNamespaceOrCrd, isMarked, isTerminating, metadataText, stubOf, type Target } from './objects.js';
import { outcomeOf, type Outcome } from './outcome.js';
import type { Session } from './session.js';
import type { Survey } from './survey.js';

/** In reverse order. A Namespace or CRD is kept unless apply created it and nothing that is wanted would go with it. */
export function planDeletion({ wanted, obsolete }: Survey): { doomed: Target[]; kept: Outcome[] } {
  const namespaces = new Set(wanted.map(({ id }) => id.namespace));
  const kinds = new Set(wanted.map(({ id }) => kindKey(id)));
  const isNeeded = ({ id, live }: Target): boolean =>
    isCrd(id) ? kinds.has(kindDefinedBy(originInMemory(live!))) : namespaces.has(id.name);
  const isKept = (each: Target): boolean => isNamespaceOrCrd(each) && (!isMarked(each.live) || isNeeded(each));
  const reversed = obsolete.toReversed();
  return {
    doomed: reversed.filter((each) => !isKept(each)),
    kept: reversed.filter(isKept).map(({ id }) => outcomeOf('kept', id)),
  };
}

export async function remove(survey: Survey, session: Session): Promise<Outcome[]> {
  const { doomed, kept } = planDeletion(survey);
  const contents = doomed.filter((each) => !isNamespaceOrCrd(each));
  await deleteBatch(contents, session);
  await deleteBatch(doomed.filter(isNamespaceOrCrd), session);
  return [...session.done, ...kept];
}

async function deleteBatch(targets: readonly Target[], session: Session): Promise<void> {
  const addresses = targets.map(({ address }) => address!);
  const { failure } = await session.attempt(['delete', '--ignore-not-found', '--wait=false'], addresses.map(stubOf));
  // kubectl's exit code does not prove a deletion, so the server is asked.
  const found = await session.confirm(addresses, failure);
  const remaining: Target[] = [];
  for (const target of targets) {
    const now = found(target.address!);
    if (metadataText(now, 'uid') !== metadataText(target.live, 'uid')) {
      session.done.push(outcomeOf('deleted', target.id));
    } else if (isTerminating(now)) session.done.push(outcomeOf('deleted', target.id, { terminating: true }));
    else remaining.push(target);
  }
  if (remaining.length === 0) return;
  throw session.error(failure ?? `kubectl delete left ${listSome(remaining, ({ id }) => showId(id))} in place`);
}
