// The rule: a resource is chosen when some id of it is selected and no id of it is rejected.
import type { Kinds } from '../kubernetes/kinds.js';
import type { Id } from '../resource/id.js';
import { describeResource, showId, type Report } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import type { Catalog } from './catalog.js';
import { checkScope } from './hints.js';
import { findRejection, findUnrecordedRejection } from './rejects.js';
import { candidates, idMeeting, isOtherDocument, matchingId, type Selector } from './selector.js';

export interface Scope {
  readonly select?: Selector;
  readonly reject: readonly Selector[];
  /** It may well choose nothing. */
  readonly allowEmpty?: boolean;
  /** In a kustomize build, it also takes the resources of the kustomizations above the config's own. */
  readonly reachesUp?: boolean;
  /** It also takes what configures a tool, and the documents that are no resources. */
  readonly takesConfigs?: boolean;
  /** Gives the reason for leaving a resource alone, if there is one. */
  readonly passesOver?: (resource: Resource, kinds: Kinds) => string | undefined;
}

export interface SelectionContext {
  readonly report: Report;
  readonly kinds: Kinds;
}

/** A step's scope around a target's. */
export interface Limit extends Scope {
  /** The resource as the step found it. */
  readonly atStart: (resource: Resource) => Resource;
  /** Of the resources that its `select` took at the start. */
  readonly positions: readonly number[];
}

export interface Verdict {
  readonly position: number;
  readonly selectedBy: Id;
  /** Why a selected resource is left alone. */
  readonly refusal: (() => string) | undefined;
}

function describeIdOf(resource: Resource, id: Id): string {
  return id === resource.id ? 'its current id' : `its previous id ${showId(id)}`;
}

function rejection(
  catalog: Catalog,
  resource: Resource,
  { reject }: Scope,
  { kinds }: SelectionContext,
): Verdict['refusal'] {
  if (reject.length === 0) return undefined;
  const found =
    findRejection(reject, resource, catalog, kinds) ?? findUnrecordedRejection(reject, resource, catalog, kinds);
  if (!found) return undefined;
  const { entry, id, asRegex } = found;
  const how = asRegex ? ', whose dots match any character as it names no resource literally' : '';
  return () => `rejected by ${entry.describe()} (${entry.at()})${how}, on ${describeIdOf(resource, id)}`;
}

/** A step of at most this many resources is quicker to try in full than a target's candidates may be. */
const SMALL_STEP = 256;

/**
 * A verdict for each resource that `scope` selects. `limit` is the step's scope around a target's. Those outside a small
 * step are judged only if they are to be explained, or to tell whether the target selects anything at all.
 */
export function judge(catalog: Catalog, scope: Scope, run: SelectionContext, limit?: Limit): Verdict[] {
  if (limit?.select && limit.positions.length <= SMALL_STEP && !run.report.explain) {
    const inStep = firstOf(candidates(limit.select, catalog), SMALL_STEP + 1);
    if (inStep.length <= SMALL_STEP) {
      const positions = [...new Set([...limit.positions, ...inStep])].filter((position) => catalog.has(position));
      const verdicts = judgeEach(
        positions.toSorted((a, b) => a - b),
        catalog,
        scope,
        run,
        limit,
      );
      if (verdicts.length > 0 || !scope.select || scope.allowEmpty) return verdicts;
    }
  }
  return judgeEach(scope.select ? candidates(scope.select, catalog) : catalog.positions(), catalog, scope, run, limit);
}

function firstOf(positions: Iterable<number>, count: number): number[] {
  const first: number[] = [];
  for (const position of positions) if (first.push(position) === count) break;
  return first;
}

function judgeEach(
  positions: Iterable<number>,
  catalog: Catalog,
  scope: Scope,
  run: SelectionContext,
  limit: Limit | undefined,
): Verdict[] {
  const verdicts: Verdict[] = [];
  for (const position of positions) {
    const resource = catalog.resources[position]!;
    const { reach } = resource.placement;
    if (reach !== 'own' && !(reach === 'above' && (scope.reachesUp || limit?.reachesUp))) continue;
    const selectedBy = scope.select
      ? matchingId(scope.select, resource, run.kinds)
      : (scope.takesConfigs || !isOtherDocument(resource)) && resource.id;
    if (selectedBy) verdicts.push({ position, selectedBy, refusal: refusalOf(catalog, resource, scope, run, limit) });
  }
  return verdicts;
}

function refusalOf(
  catalog: Catalog,
  resource: Resource,
  scope: Scope,
  run: SelectionContext,
  limit: Limit | undefined,
): Verdict['refusal'] {
  // Documents are locked against all that does not ask for them.
  if (resource.placement.locked && !scope.select?.document && !scope.takesConfigs) {
    return () => 'configures a tool, so it is never changed';
  }
  const reason = scope.passesOver?.(resource, run.kinds);
  if (reason) return () => reason;
  const select = limit?.select;
  // The step's own writes must not take a resource out of it halfway.
  if (select && ![limit.atStart(resource), resource].some((version) => idMeeting(select, version, run.kinds))) {
    return () => `outside the step's select ${select.describe()}`;
  }
  return rejection(catalog, resource, scope, run) ?? (limit && rejection(catalog, resource, limit, run));
}

/** Calls `act` for each chosen resource, explains the others, and warns of selectors that cannot be what was meant. Gives all that it selects. */
export function forEachChosen(
  catalog: Catalog,
  scope: Scope,
  run: SelectionContext,
  depth: number,
  act: (verdict: Verdict) => void,
  limit?: Limit,
): Resource[] {
  const verdicts = judge(catalog, scope, run, limit);
  checkScope(catalog, scope, verdicts, run);
  for (const verdict of verdicts) {
    if (verdict.refusal) {
      run.report.explain?.(
        depth,
        'skip',
        `${describeResource(catalog.resources[verdict.position]!)}: ${verdict.refusal()}`,
      );
    } else act(verdict);
  }
  return verdicts.map(({ position }) => catalog.resources[position]!);
}

export function describeChosen(resource: Resource, { selectedBy }: Verdict): string {
  return `${describeResource(resource)}: selected by ${describeIdOf(resource, selectedBy)}`;
}
