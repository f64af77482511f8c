import { kindKey } from '../../kubernetes/scopes.js';
import { isNamespace } from '../../resource/id.js';
import { formatPath } from '../../resource/paths/field-path.js';
import { getIn, type Mapping, type Path } from '../../yaml/value.js';
import { planDeletion } from './delete.js';
import { crdsAmong } from './discovery.js';
import { differences, isNamespaceOrCrd, withMark, type Target } from './objects.js';
import { outcomeOf, type Outcome } from './outcome.js';
import { removalTest, withoutClientSideFields } from './ownership.js';
import { refuseUnappliable } from './refusals.js';
import { objectsIn, type Session } from './session.js';
import type { Survey } from './survey.js';

/** New ones of these are refused until their ServiceAccount or Role exists, which a dry run does not bring about. */
const NEEDS_OTHERS = new Set(['Pod', 'RoleBinding', 'ClusterRoleBinding']);

/** Has the server check the objects. Gives what each that it has already would become. */
async function simulate(targets: readonly Target[], session: Session): Promise<Map<Target, Mapping>> {
  const applied = await session.call(
    [...session.applyArguments, '--dry-run=server', '--show-managed-fields'],
    targets.map(({ object }) => object),
  );
  const results = new Map<Target, Mapping>();
  const trimmed: Mapping[] = [];
  for (const target of targets) {
    const result = applied(target.id);
    if (!result) throw session.error('kubectl apply did not answer for every object');
    if (!target.live) continue;
    results.set(target, withoutClientSideFields(result, target.live));
    if (results.get(target) !== result) trimmed.push(results.get(target)!);
  }
  // The server gives some of the removed fields their defaults back. If it will not say which, they count as removed.
  const { stdout } = await session.attempt(['replace', '--dry-run=server', '--output=yaml'], trimmed);
  const defaulted = objectsIn(stdout);
  return new Map([...results].map(([target, result]) => [target, defaulted(target.id) ?? result]));
}

export async function dryRun(survey: Survey, session: Session): Promise<Outcome[]> {
  refuseUnappliable(survey.wanted, session);
  const targets = survey.wanted.map(withMark);
  const changedFields = ({ object, live }: Target, result: Mapping | undefined): Path[] => {
    if (result) return differences(live!, result);
    // Where the server cannot be asked, what counts is what we would send, and what we sent before and now leave out.
    const isRemoved = removalTest(live!, session.fieldManager);
    return differences(live!, object).filter((path) => getIn(object, path) !== undefined || isRemoved(path));
  };

  const holders = targets.filter(isNamespaceOrCrd);
  const holderResults = await simulate(holders, session);
  const pending = holders.filter((each) => !each.live || changedFields(each, holderResults.get(each)).length > 0);
  const newNamespaces = new Set(pending.filter(({ id, live }) => isNamespace(id) && !live).map(({ id }) => id.name));
  const changingKinds = crdsAmong(pending);
  const canBeAsked = ({ id, live }: Target): boolean =>
    !changingKinds.has(kindKey(id)) &&
    (live !== undefined || !(newNamespaces.has(id.namespace) || NEEDS_OTHERS.has(id.kind)));
  const results = await simulate(targets.slice(holders.length).filter(canBeAsked), session);

  const changes = targets.flatMap((each) => {
    if (!each.live) return [outcomeOf('create', each.id, { change: 'created' })];
    const paths = changedFields(each, holderResults.get(each) ?? results.get(each)).map(formatPath);
    return paths.length > 0 ? [outcomeOf('change', each.id, { change: 'changed', paths })] : [];
  });
  const { doomed, kept } = planDeletion(survey);
  return [...changes, ...doomed.map(({ id }) => outcomeOf('delete', id)), ...kept];
}
