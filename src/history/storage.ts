// Between a Resource and the object that is stored, whose annotations hold its history.
import { withChild, type Mapping } from '../yaml/value.js';
import { HISTORY, NO_BOOKKEEPING, withBookkeeping } from '../resource/bookkeeping.js';
import type { Id } from '../resource/id.js';
import { fail } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import { kustomizeIds, PREVIOUS_NAMES, withKustomizeHistory } from '../resource/kustomize-ids.js';

/** Where renames are written: in kustomize's annotations, in ours, or nowhere. */
export type HistoryMode = 'kustomize' | 'keep' | 'strip';

/** The previous ids in kustomize's annotations. */
export function withKustomizeIds(resource: Resource): Resource {
  const { id, bookkeeping } = resource;
  if (bookkeeping === NO_BOOKKEEPING || bookkeeping[PREVIOUS_NAMES] === undefined) return resource;
  const hostIds = kustomizeIds(bookkeeping, id);
  if (hostIds.length > 0) return resource.restarted({ hostIds });
  throw fail(
    `the annotation ${PREVIOUS_NAMES} does not have as many entries as previousNamespaces and previousKinds; kustomize cannot record a name that has a comma`,
    { resource },
  );
}

function idsInHistory(resource: Resource, last: Id): Id[] {
  const { hasEarlierVersion, parseHistory } = require('./annotation.js') as typeof import('./annotation.js');
  if (hasEarlierVersion(resource)) {
    return (require('./earlier-versions/index.js') as typeof import('./earlier-versions/index.js')).earlierIds(
      resource,
      last,
    );
  }
  return (require('./ids.js') as typeof import('./ids.js')).idsByConfig(last, parseHistory(resource).configs).flat();
}

/** The previous ids in both kinds of history, for a reader that undoes nothing. */
export function withStoredIds(given: Resource): Resource {
  if (given.bookkeeping[HISTORY] === undefined) return withKustomizeIds(given);
  const resource = withKustomizeIds(given.restarted({ hostIds: [] }));
  return resource.restarted({ hostIds: [...idsInHistory(resource, resource.ids[0]!), ...resource.hostIds] });
}

/** Undefined if that is what the origin holds, which then need not even be built. */
export function storedForm(resource: Resource, mode: HistoryMode): Mapping | undefined {
  const { renames } = resource;
  let { bookkeeping } = resource;
  if (mode === 'kustomize' && renames.length > 0) bookkeeping = withKustomizeHistory(bookkeeping, renames);
  if (mode === 'strip' && HISTORY in bookkeeping) bookkeeping = withChild(bookkeeping, HISTORY, undefined) as Mapping;
  return resource.pristine && bookkeeping === resource.asRead.bookkeeping
    ? undefined
    : withBookkeeping(resource.object, bookkeeping);
}
