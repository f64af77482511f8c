// The rule: a resource is chosen when some id of it is selected and no id of it is rejected.
import { namesOf, type Catalog } from './catalog.js';
import { describeId, type Id } from '../id.js';
import { compileGlob } from '../text/regex.js';
import { describeResource, fail } from '../messages/report.js';
import type { Resource } from '../resource.js';
import { candidates, isUnconditional, matchingId, type Selector } from './selector.js';
import { didYouMean } from '../messages/wording.js';
import type { Kinds } from '../../kubernetes/kinds.js';
import type { Report } from '../messages/report.js';

export interface Scope {
  readonly select?: Selector;
  readonly reject: readonly Selector[];
}

export interface SelectionContext {
  readonly report: Report;
  readonly kinds: Kinds;
}

/** A step's scope around a target's. */
export interface Limit extends Scope {
  /** The resource as the step found it. */
  readonly atStart: (resource: Resource) => Resource;
}

export interface Verdict {
  readonly position: number;
  readonly selectedBy: Id;
  /** Why a selected resource is left alone. */
  readonly refusal: (() => string) | undefined;
}

/** Hints take a pass over all resources, so only the first warnings get one. */
const MOST_HINTS = 20;

function describeIdOf(resource: Resource, id: Id): string {
  return id === resource.id ? 'its current id' : `its previous id ${describeId(id)}`;
}

function rejection(resource: Resource, { reject }: Scope, { kinds }: SelectionContext): (() => string) | undefined {
  for (const entry of reject) {
    const id = isUnconditional(entry) ? undefined : matchingId(entry, resource, kinds);
    if (id) return () => `rejected by ${entry.describe()} (${entry.at()}), on ${describeIdOf(resource, id)}`;
  }
  return undefined;
}

/** A verdict for each resource that `scope` selects. `limit` is the step's scope around a target's. */
export function judge(catalog: Catalog, scope: Scope, run: SelectionContext, limit?: Limit): Verdict[] {
  const verdicts: Verdict[] = [];
  for (const position of scope.select ? candidates(scope.select, catalog) : catalog.resources.keys()) {
    const resource = catalog.resources[position]!;
    const selectedBy = scope.select ? matchingId(scope.select, resource, run.kinds) : resource.id;
    if (selectedBy) verdicts.push({ position, selectedBy, refusal: refusalOf(resource, scope, run, limit) });
  }
  return verdicts;
}

function refusalOf(
  resource: Resource,
  scope: Scope,
  run: SelectionContext,
  limit: Limit | undefined,
): Verdict['refusal'] {
  if (resource.placement.locked) return () => 'configures a tool, so it is never changed';
  const select = limit?.select;
  // The step's own writes must not take a resource out of it halfway.
  if (select && ![limit.atStart(resource), resource].some((version) => matchingId(select, version, run.kinds))) {
    return () => `outside the step's select ${select.describe()}`;
  }
  return rejection(resource, scope, run) ?? (limit && rejection(resource, limit, run));
}

/** Calls `act` for each chosen resource, explains the others, and warns of selectors that cannot be what was meant. */
export function forEachChosen(
  catalog: Catalog,
  scope: Scope,
  run: SelectionContext,
  depth: number,
  act: (verdict: Verdict) => void,
  limit?: Limit,
): void {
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
}

export function describeChosen(resource: Resource, { selectedBy }: Verdict): string {
  return `${describeResource(resource)}: selected by ${describeIdOf(resource, selectedBy)}`;
}

export function checkScope(
  catalog: Catalog,
  { select, reject }: Scope,
  verdicts: readonly Verdict[],
  run: SelectionContext,
): void {
  const { report } = run;
  // "Only where unset" is meant to find nothing once every namespace is set.
  if (select && verdicts.length === 0 && select.namespace?.text !== '^$') {
    report.add(
      'warning',
      `select ${select.describe()} selects nothing${report.count('warning') < MOST_HINTS ? hintFor(select, catalog, run) : ''}`,
      { at: select.at },
    );
    report.explain?.(2, 'skip', `nothing is selected by ${select.describe()}`);
  }
  const selected = (reject.length > 0 ? verdicts : []).map(({ position }) => catalog.resources[position]!);
  for (const entry of reject) {
    if (entry.pathGlob && verdicts.length > 0 && !knowsFiles(catalog)) {
      throw fail(`reject ${entry.describe()} cannot be honoured: the input does not say which files it came from`, {
        at: entry.at,
      });
    }
    const hint = selected.some((resource) => matchingId(entry, resource, run.kinds)) ? '' : rejectHint(entry, selected);
    if (hint) report.add('warning', `reject ${entry.describe()} rejects nothing${hint}`, { at: entry.at });
  }
}

/**
 * A reject may well find nothing to reject, so only a glob for a regex, or a kind in the wrong case or number, is
 * pointed out.
 */
function rejectHint(entry: Selector, selected: readonly Resource[]): string {
  const globbed = globHint(entry) && compileGlob(entry.name!.text);
  if (globbed && selected.some((resource) => namesOf(resource).some(globbed))) return globHint(entry);
  const written = entry.kind?.text;
  const meant =
    written &&
    selected.find(
      ({ id }) =>
        id.kind !== written &&
        ['', 's', 'es'].some((ending) => id.kind.toLowerCase() + ending === written.toLowerCase()),
    );
  return meant ? `; did you mean "${meant.id.kind}"?` : '';
}

function knowsFiles(catalog: Catalog): boolean {
  return catalog.resources.some(({ origin }) => origin.paths.length > 0);
}

function globHint({ name, ofSource }: Selector): string {
  if (!name || !/(?<![.\\\])])[*?]/.test(name.text.replaceAll('(?', ''))) return '';
  const asGlob = `nameGlob: ${JSON.stringify(name.text)}`;
  return ofSource
    ? `; a source's name is compared exactly, so use ${asGlob}`
    : `; name is a regex, not a glob: write ${JSON.stringify(name.text.replaceAll('?', '.').replaceAll('*', '.*'))}, or ${asGlob}`;
}

/** The likely fix for a selector that matches nothing. */
export function hintFor(selector: Selector, catalog: Catalog, { kinds }: SelectionContext): string {
  if (selector.pathGlob && !knowsFiles(catalog)) return '; the input does not say which files it came from';
  if (selector.group?.text === 'core') return '; the core group is the empty string, "^$"';
  if (selector.group?.text.includes('/') || selector.version?.text.includes('/')) {
    return '; group and version are the two halves of apiVersion';
  }
  const hint = globHint(selector);
  if (hint) return hint;
  for (const field of ['name', 'kind', 'namespace', 'group', 'version'] as const) {
    const wanted = selector[field];
    const near = wanted
      ? catalog.resources.filter((resource) => matchingId({ ...selector, [field]: undefined }, resource, kinds))
      : [];
    const close =
      wanted &&
      didYouMean(
        wanted.text,
        near.flatMap(({ ids }) => ids.map((id) => id[field])),
      );
    if (close) return close;
    if (field !== 'name' && selector.name && near.length === 1) {
      return `; there is ${describeResource(near[0]!)}, whose ${field} differs`;
    }
  }
  return '';
}
