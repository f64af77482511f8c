import { kindKey } from '../../kubernetes/scopes.js';
import type { Mapping } from '../../yaml/value.js';
import { remove } from './delete.js';
import { crdsAmong, versionIn } from './discovery.js';
import { differences, isNamespaceOrCrd, isTerminating, metadataText, withMark, type Target } from './objects.js';
import { outcomeOf, type Outcome } from './outcome.js';
import { appliedVersion } from './ownership.js';
import { refuseUnappliable } from './refusals.js';
import { objectsIn, type Session } from './session.js';
import type { Survey } from './survey.js';
import { waitForKinds, waitForWorkloads } from './wait.js';

export async function apply(survey: Survey, session: Session, timeoutSeconds: number | undefined): Promise<Outcome[]> {
  refuseUnappliable(survey.wanted, session);
  const targets = survey.wanted.map(withMark);
  // kubectl applies in order, so only CRDs need a batch of their own.
  const crds = crdsAmong(targets);
  const holders = crds.size > 0 ? targets.filter(isNamespaceOrCrd) : [];
  // The server can never again apply an object whose managedFields name a version that its CRD has lost.
  const losesVersion = ({ id, live, served }: Target): boolean => {
    const [crd, version] = [crds.get(kindKey(id)), live && appliedVersion(live, session.fieldManager)];
    return served && crd !== undefined && version !== undefined && versionIn(crd, version) === undefined;
  };
  const rest = targets.slice(holders.length).filter((each) => !losesVersion(each));
  await applyBatch(targets.filter(losesVersion), session);
  await applyBatch(holders, session);
  await waitForKinds(holders, rest, session);
  await applyBatch(rest, session);
  if (timeoutSeconds !== undefined) await waitForWorkloads(rest, timeoutSeconds, session);
  return remove(survey, session);
}

function changeOf(before: Mapping | undefined, after: Mapping): Outcome['change'] {
  if (!before || metadataText(before, 'uid') !== metadataText(after, 'uid')) return 'created';
  const written = metadataText(before, 'resourceVersion') !== metadataText(after, 'resourceVersion');
  return written && differences(before, after).length > 0 ? 'changed' : 'unchanged';
}

async function applyBatch(targets: readonly Target[], session: Session): Promise<void> {
  const ids = targets.map(({ id }) => id);
  const { stdout, failure } = await session.attempt(
    session.applyArguments,
    targets.map(({ object }) => object),
  );
  // kubectl goes on after a refused object, but then prints none. What changed shows which ones went through.
  const answered = failure ? await session.confirm(ids, failure) : objectsIn(stdout);
  for (const { id, live } of targets) {
    const after = answered(id);
    const change = after && changeOf(live, after);
    if (!change || (failure && change === 'unchanged')) continue;
    session.done.push(outcomeOf('applied', id, { change, ...(isTerminating(after) && { terminating: true }) }));
  }
  if (failure) throw session.error(failure);
  const unanswered = ids.filter((id) => !answered(id));
  if (unanswered.length > 0) throw session.error('kubectl apply did not answer for every object', unanswered);
}
