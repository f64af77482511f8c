// The one reader of history versions 1 and 2. It says what each config found and left, and version 3 is made from that.
import type { ReferenceContext } from '../../references/context.js';
import { HISTORY } from '../../resource/bookkeeping.js';
import type { Id } from '../../resource/id.js';
import type { Resource } from '../../resource/resource.js';
import { textOf } from '../../yaml/value.js';
import { parseAnnotation } from './annotation.js';
import { ConfigOrder } from './order.js';
import { Trails } from './references.js';
import { renamesLeadingTo, type Rename } from './renames.js';
import { editedSince, ResourceUndoing, type EarlierRun } from './runs.js';

export { formerNames } from './former-names.js';
export type { EarlierRun } from './runs.js';

export interface Setting {
  readonly context: ReferenceContext;
  /** The running config. With `keepsEdits`, what was edited by hand is the new original. */
  readonly running: { readonly name: string; readonly keepsEdits: boolean };
}

/** For each resource with such a history, the runs that changed it, oldest first. */
export function readEarlierVersions(
  resources: readonly Resource[],
  { context, running: { name, keepsEdits } }: Setting,
): Map<Resource, EarlierRun[]> {
  const old = resources.filter(({ bookkeeping }) => textOf(bookkeeping[HISTORY]).trimStart().startsWith('{'));
  const histories = new Map(old.map((resource) => [resource, parseAnnotation(resource)]));
  const renamed = new Map<Resource, Rename[]>();
  for (const [resource, history] of histories) {
    const { renames, edited } = renamesLeadingTo(resource.id, history);
    const [field] = edited;
    if (field && !keepsEdits) throw editedSince(resource, field === 'kind' ? field : `metadata.${field}`);
    renamed.set(resource, renames);
  }
  const order = new ConfigOrder(histories);
  const setting = { context, order, trails: new Trails(renamed, order), running: order.configNamed(name), keepsEdits };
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
