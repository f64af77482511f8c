// The new history of each resource.
import { formatHistory, indentsLists, type ConfigHistory, type Entry } from '../../history/annotation.js';
import { pathWithoutNames } from '../../history/entries/address.js';
import { changesBetween, coverageOf, isEmptyCollection } from '../../history/entries/compare.js';
import { groupBy } from '../../history/entries/groups.js';
import { commentsIn } from '../../history/entries/layout.js';
import { entriesFor, noteOldValues, type NotedChange } from '../../history/entries/record.js';
import { stylesIn } from '../../history/entries/styles.js';
import { idsBetween } from '../../history/ids.js';
import type { ConfigOrder } from '../../history/order.js';
import { findingsByChange, historyOf } from '../../history/redo.js';
import { describeNamespace, followsAmong, HIERARCHY, referencesToNewNames } from '../../history/references.js';
import type { ReferenceContext } from '../../references/context.js';
import { fail } from '../../report/report.js';
import { HISTORY } from '../../resource/bookkeeping.js';
import { ANNOTATIONS, describeId, sameId } from '../../resource/id.js';
import type { Resource } from '../../resource/resource.js';
import type { Secrets } from '../../secrets/secrets.js';
import { count } from '../../yaml/limits.js';
import { getIn, withChild, type Mapping } from '../../yaml/value.js';
import type { Plan } from '../plan.js';
import type { Rerun } from './rerun.js';
import type { ResourceResult } from './results.js';

/** The API server refuses annotations over 256 KiB. */
const LONGEST_HISTORY = 262_144;

/** The running config's changes to each result. */
export function ownChanges(
  results: readonly ResourceResult[],
  rerun: Rerun,
  plan: Plan,
  secrets: Secrets,
): NotedChange[][] {
  const hasSetters = plan.steps.some(({ isMarked }) => isMarked);
  const dependencies = groupBy(rerun.pass.usage.dependencies, ({ origin }) => origin);
  return results.map(({ stepped, own, kept }) => {
    const found = rerun.changesIn(stepped, own);
    if (found.length === 0) return [];
    const start = rerun.startOf(stepped);
    const followed = dependencies.get(stepped.origin);
    const [follows, keptFinding] = [
      followed && followsAmong(followed),
      kept.length > 0 ? findingsByChange(kept) : undefined,
    ];
    const [old, exchanged] = rerun.pass.usage.exchanged.get(stepped.origin) ?? [];
    const isInherited =
      old && coverageOf(changesBetween(old.object, exchanged!.object).filter(({ now }) => !isEmptyCollection(now)));
    const styleOf = stylesIn(start, hasSetters);
    let commentAt: ReturnType<typeof commentsIn> | undefined;
    const changes = found.map((change): NotedChange => {
      const isRemoval = change.now === undefined && !change.of;
      return {
        ...change,
        follows: keptFinding?.(change)?.entry.follows ?? (isInherited?.(change) ? [HIERARCHY] : follows?.(change)),
        comment: isRemoval ? (commentAt ??= commentsIn(start, start.object))(change.oldPath) : undefined,
        style: styleOf(change),
      };
    });
    noteOldValues(changes, start.object, own ?? stepped.object, secrets);
    return changes;
  });
}

/** A reference that said a new name from the start gets an entry that changes nothing, or it would follow an undo. */
export function addStandingReferences(
  changes: NotedChange[][],
  results: readonly ResourceResult[],
  rerun: Rerun,
  context: ReferenceContext,
): void {
  const versions = results.map(({ stepped, own }, position) =>
    changes[position]!.length === 0
      ? { resource: stepped, changed: undefined, unchanged: undefined }
      : { resource: stepped, changed: own ?? stepped.object, unchanged: rerun.startOf(stepped).object },
  );
  // The next run may no longer ignore what this one does.
  for (const [position, found] of referencesToNewNames(versions, { ...context, ignoreReferences: [] })) {
    if (rerun.pass.usage.made.has(results[position]!.stepped.origin)) continue;
    const isChanged = coverageOf(changes[position]!.filter(({ now }) => now !== undefined && !isEmptyCollection(now)));
    for (const change of found) {
      if (!isChanged(change)) changes[position]!.push({ ...change, was: change.now, secrecy: 'public' });
    }
  }
}

export function ownHistory(
  { stepped, original, own }: ResourceResult,
  changes: readonly NotedChange[],
  rerun: Rerun,
  order: ConfigOrder,
  secrets: Secrets,
): ConfigHistory | undefined {
  const created =
    !original || original.undone.undoings.some(({ relation, config }) => relation === 'own' && config.created);
  if (changes.length === 0 && !created) return undefined;
  return {
    name: order.identity.name,
    up: stepped.placement.level || undefined,
    after: order.after.length > 0 ? order.after : undefined,
    created: created || undefined,
    via: stepped.renames.length > 1 ? idsBetween([...stepped.renames.map(({ from }) => from), stepped.id]) : undefined,
    fields: entriesFor(changes, rerun.startOf(stepped).object, own ?? stepped.object, secrets),
  };
}

/** After a rename that no entry records, later configs' entries must know the resource by its new id. */
export function finalIds(results: readonly ResourceResult[]): Map<string, string> {
  const renamed = results.flatMap(({ original, stepped }): [string, string][] => {
    const [old, { id }] = [original?.resource.id, stepped];
    if (!old || sameId(old, id)) return [];
    return [
      [describeId(old), describeId(id)],
      [describeNamespace(old.namespace), describeNamespace(id.namespace)],
    ];
  });
  return new Map(renamed.filter(([old, id]) => old !== id));
}

function following(config: ConfigHistory, newIds: ReadonlyMap<string, string>): ConfigHistory {
  const fields = config.fields.map((entry) => ({
    ...entry,
    follows: entry.follows?.map((id) => newIds.get(id) ?? id),
  }));
  return { ...config, fields };
}

/** The resource with the histories of all configs, the running one's among them. */
export function withHistory(
  { resource, original, later }: ResourceResult,
  own: ConfigHistory | undefined,
  secrets: Secrets,
  newIds?: ReadonlyMap<string, string>,
): Resource {
  const { standing = [] } = original?.undone ?? {};
  if (!own && (resource.placement.locked || !(HISTORY in resource.bookkeeping)) && later.length === 0) return resource;
  const others = (redoings: typeof later): ConfigHistory[] =>
    redoings
      .map((each) => historyOf(each, secrets))
      .map((config) => (newIds?.size ? following(config, newIds) : config));
  const configs = [...standing, ...others(original?.earlier ?? []), ...(own ? [own] : []), ...others(later)].filter(
    ({ fields, created }) => fields.length > 0 || created,
  );
  const annotations = getIn(resource.object, ANNOTATIONS);
  const text =
    configs.length > 0
      ? formatHistory(
          { configs, annotations: annotations === null || isEmptyCollection(annotations) ? annotations : undefined },
          indentsLists(resource),
        )
      : undefined;
  if (text !== undefined && text.length > LONGEST_HISTORY) {
    throw fail(
      `its history would be longer than the limit of ${count(LONGEST_HISTORY)} characters, which is all that an API server takes for annotations; reject it, or set history: false`,
      { resource },
    );
  }
  const { bookkeeping } = resource;
  return text === bookkeeping[HISTORY]
    ? resource
    : resource.with({ bookkeeping: withChild(bookkeeping, HISTORY, text) as Mapping });
}

/** The same for an entry and for one that makes its change again, perhaps with another value. */
export function fieldOf({ path, of, was }: Entry): string {
  const field = pathWithoutNames(path);
  return of === 'line' || of === 'part' ? `${field} ${was as string}` : field;
}
