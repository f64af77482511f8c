// Between a Resource and the object that is stored, whose annotations hold its history.
import { getIn, isMapping, setIn, textOf, withChild, type Mapping, type Path, type Value } from '../yaml/value.js';
import {
  bookkeepingIn,
  HISTORY,
  NO_BOOKKEEPING,
  withBookkeeping,
  withoutBookkeeping,
} from '../resource/bookkeeping.js';
import { ANNOTATIONS, readId, type Id } from '../resource/id.js';
import { fail } from '../report/report.js';
import { Resource, type Origin } from '../resource/resource.js';
import { formatHistory, HistoryError, parseHistory, renamesLeadingTo } from './annotation.js';
import { kustomizeIds, PREVIOUS_NAMES, withKustomizeHistory } from '../resource/kustomize-ids.js';

/** Where renames are written: in kustomize's annotations, in ours, or nowhere. */
export type HistoryMode = 'kustomize' | 'keep' | 'strip';

/** The resource that `origin` holds, or `stored` in its place. Its history is not read yet. */
export function readResource(origin: Origin, stored?: Mapping): Resource {
  const read = (path: Path): Value | undefined => (stored ? getIn(stored, path) : origin.read(path));
  return new Resource({
    id: readId(read),
    origin,
    bookkeeping: bookkeepingIn(read(ANNOTATIONS)),
    content: stored && withoutBookkeeping(stored),
  });
}

/**
 * Reads both kinds of history. Ours can be undone only while it is the last thing that happened, and only if the host
 * lets it be.
 */
export function readHistory(resource: Resource, undoable: boolean): Resource {
  const { id, bookkeeping } = resource;
  if (
    bookkeeping === NO_BOOKKEEPING ||
    (bookkeeping[HISTORY] === undefined && bookkeeping[PREVIOUS_NAMES] === undefined)
  ) {
    return resource;
  }
  const reading = <T>(key: string, read: () => T): T => {
    try {
      return read();
    } catch (error) {
      throw error instanceof HistoryError ? fail(`the annotation ${key} ${error.message}`, { resource }) : error;
    }
  };
  const theirs = reading(PREVIOUS_NAMES, () => kustomizeIds(bookkeeping, id));
  const hostIds = theirs.length > 0 ? theirs : resource.hostIds;
  if (bookkeeping[HISTORY] === undefined) return resource.restarted({ hostIds });
  const history = reading(HISTORY, () => parseHistory(textOf(bookkeeping[HISTORY]), id));
  const renames = renamesLeadingTo(id, history);
  if (undoable && (theirs.length === 0 || renames.length === history.changes.length)) {
    const restores = history.emptyAnnotations && getIn(resource.object, ANNOTATIONS) === undefined;
    return resource.restarted({
      hostIds,
      renames,
      writes: history.writes,
      originalReferences: history.references,
      historyVersion: history.version,
      content: restores ? setIn(resource.object, ANNOTATIONS, {}) : undefined,
    });
  }
  const before: Id[] = renamesLeadingTo(theirs[0] ?? id, history).map((rename) => rename.from);
  return resource.restarted({ hostIds: [...before, ...theirs] });
}

/** A history of version 1 stays as it is until there is something new to say. */
export function historyText(resource: Resource): string | undefined {
  const { renames, writes, originalReferences: references, bookkeeping, historyVersion } = resource;
  if (historyVersion === 1 && writes.length === 0 && formatHistory(renames) === bookkeeping[HISTORY]) {
    return bookkeeping[HISTORY] as string;
  }
  const own = resource.pristine ? undefined : getIn(resource.object, ANNOTATIONS);
  return formatHistory(renames, {
    references,
    writes,
    emptyAnnotations: isMapping(own) && Object.keys(own).length === 0,
  });
}

/** Undefined if that is what the origin holds, which then need not even be built. */
export function storedForm(resource: Resource, mode: HistoryMode): Mapping | undefined {
  const { renames } = resource;
  let { bookkeeping } = resource;
  if (mode === 'kustomize') bookkeeping = renames.length > 0 ? withKustomizeHistory(bookkeeping, renames) : bookkeeping;
  else {
    const history = mode === 'keep' ? historyText(resource) : undefined;
    if (history !== bookkeeping[HISTORY]) bookkeeping = withChild(bookkeeping, HISTORY, history) as Mapping;
  }
  return resource.pristine && bookkeeping === resource.bookkeeping
    ? undefined
    : withBookkeeping(resource.object, bookkeeping);
}
