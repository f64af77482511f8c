// The one reader of history versions 1 and 2. It says what each config found and left, and version 3 is made from that.
import type { ReferenceContext } from '../../references/context.js';
import { HISTORY } from '../../resource/bookkeeping.js';
import type { Id } from '../../resource/id.js';
import type { Resource } from '../../resource/resource.js';
import { hasEarlierVersion, parseHistory } from '../annotation.js';
import { idsByConfig } from '../ids.js';
import { parseAnnotation } from './annotation.js';
import { ConfigOrder } from './order.js';
import { renamesLeadingTo, type IdChange, type Rename } from './renames.js';
import { Trails } from './trails.js';
import { editedSince, ResourceUndoing, type EarlierRun } from './runs.js';

export { formerNames } from './former-names.js';
export type { EarlierRun } from './runs.js';

export interface Setting {
  readonly context: ReferenceContext;
  /** The running config. With `keepsEdits`, what was edited by hand is the new original. */
  readonly running: { readonly name: string; readonly keepsEdits: boolean };
}

/** An earlier run on some of the files, such as a subpackage, may have given those version 3. */
function idChangesOf(resource: Resource): IdChange[] {
  const { configs } = parseHistory(resource);
  const changes = idsByConfig(resource.id, configs).flatMap((ids, index) =>
    ids.map((from) => ({ config: configs[index]!.name, up: configs[index]!.up ?? 0, from })),
  );
  return changes.map((change, index) => ({ ...change, to: changes[index + 1]?.from ?? resource.id }));
}

/** For each resource with such a history, the runs that changed it, oldest first. */
export function readEarlierVersions(
  resources: readonly Resource[],
  { context, running: { name, keepsEdits } }: Setting,
): Map<Resource, EarlierRun[]> {
  const old = resources.filter(hasEarlierVersion);
  const histories = new Map(old.map((resource) => [resource, parseAnnotation(resource)]));
  if ([...histories.values()].some(({ version }) => version === 1)) {
    context.report.add(
      'info',
      'release 0.1.0 stored only its renames, so what it wrote into fields counts as original; check that this run adds no piece or item a second time',
    );
  }
  const renamed = new Map<Resource, Rename[]>();
  for (const [resource, history] of histories) {
    const { renames, edited } = renamesLeadingTo(resource.id, history);
    const [field] = edited;
    if (field && !keepsEdits) throw editedSince(resource, field === 'kind' ? field : `metadata.${field}`);
    renamed.set(resource, renames);
  }
  const upgraded = resources.filter((resource) => HISTORY in resource.bookkeeping && !histories.has(resource));
  const idChanges = new Map([...renamed, ...upgraded.map((resource) => [resource, idChangesOf(resource)] as const)]);
  const order = new ConfigOrder(histories);
  const setting = {
    context,
    order,
    trails: new Trails(idChanges, order),
    running: order.configNamed(name),
    keepsEdits,
  };
  return new Map(
    [...histories].map(([resource, history]) => [
      resource,
      new ResourceUndoing(resource, history, renamed.get(resource)!, setting).runs(),
    ]),
  );
}

/** The ids that the resource had before `id`, oldest first. */
export function earlierIds(resource: Resource, id: Id = resource.id): Id[] {
  return renamesLeadingTo(id, parseAnnotation(resource)).renames.map(({ from }) => from);
}
