import { isCrd, kindDefinedBy } from '../../kubernetes/kinds.js';
import { formatPath } from '../../resource/paths/field-path.js';
import { describeId, identityOf, isNamespace } from '../../resource/id.js';
import { originInMemory } from '../../resource/resource.js';
import { changedPaths, getIn, type Mapping, type Path } from '../../yaml/value.js';
import { isHolder, withMark, type Sendable } from './objects.js';
import { outcomeOf, type Outcome } from './outcome.js';
import type { Session } from './session.js';

/** New ones of these are refused until their ServiceAccount or Role exists, which a dry run does not bring about. */
const NEEDS_OTHERS = new Set(['Pod', 'RoleBinding', 'ClusterRoleBinding']);

function isServersOwn([first, second]: Path): boolean {
  return (
    first === 'status' ||
    (first === 'metadata' && ['managedFields', 'resourceVersion', 'generation'].includes(second as string))
  );
}

export async function dryRun(given: readonly Sendable[], session: Session): Promise<Outcome[]> {
  const served = await session.served(given);
  const live = await session.live([...served.values()]);
  const liveOf = ({ id }: Sendable): Mapping | undefined => live.get(identityOf(id));
  const objects = given
    .map((each) => served.get(each) ?? each)
    .map((each) => (isHolder(each) ? withMark(each, liveOf(each)) : each));
  const simulate = (batch: readonly Sendable[]): Promise<Map<string, Mapping>> =>
    session.objects([...session.applyArguments, '--dry-run=server'], batch);
  const differences = (each: Sendable, result: Mapping | undefined): Path[] =>
    // Where the server cannot be asked, only the fields that we would send are compared.
    changedPaths(liveOf(each), result ?? each.object).filter(
      (path) => !isServersOwn(path) && (result !== undefined || getIn(each.object, path) !== undefined),
    );

  const holders = objects.filter(isHolder);
  const holderResults = await simulate(holders);
  const pending = holders.filter(
    (each) => !liveOf(each) || differences(each, holderResults.get(identityOf(each.id))).length > 0,
  );
  const newNamespaces = new Set(
    pending.filter((each) => isNamespace(each.id) && !liveOf(each)).map(({ id }) => id.name),
  );
  const changingKinds = new Set(
    pending.filter(({ id }) => isCrd(id)).map(({ object }) => kindDefinedBy(originInMemory(object))),
  );
  const awaitsCrd = ({ id }: Sendable): boolean => changingKinds.has(`${id.group}/${id.kind}`);
  const unknown = given.find((each) => !served.has(each) && !awaitsCrd(each));
  if (unknown) {
    throw session.error(`${describeId(unknown.id)}: the server has no such kind, and the manifest has no CRD for it`);
  }
  const results = await simulate(
    objects.filter(
      (each) =>
        !isHolder(each) &&
        !awaitsCrd(each) &&
        (liveOf(each) || !(newNamespaces.has(each.id.namespace) || NEEDS_OTHERS.has(each.id.kind))),
    ),
  );

  return objects.flatMap((each) => {
    if (!liveOf(each)) return [outcomeOf('create', each.id)];
    const paths = differences(each, (isHolder(each) ? holderResults : results).get(identityOf(each.id))).map(
      formatPath,
    );
    return paths.length > 0 ? [{ ...outcomeOf('change', each.id), paths }] : [];
  });
}
