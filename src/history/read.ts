// The histories that the input came with, whichever version wrote them.
import type { ReferenceContext } from '../references/context.js';
import { HISTORY } from '../resource/bookkeeping.js';
import { ANNOTATIONS, idOf } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import { secrecyAt } from '../secrets/changes.js';
import type { Secrets } from '../secrets/secrets.js';
import { isOtherDocument } from '../select/selector.js';
import { equal, getIn, isCollection, setIn, startsWith, textOf, type Value } from '../yaml/value.js';
import { hasEarlierVersion, parseHistory, type ConfigHistory } from './annotation.js';
import type { EarlierRun, Setting } from './earlier-versions/index.js';
import { changesBetween, isEmptyCollection } from './entries/compare.js';
import { hasMarks, literalEnd, literalStart } from './entries/marks.js';
import { entriesFor, noteOldValues } from './entries/record.js';
import { idsBetween } from './ids.js';
import { locate } from './undo/locate.js';
import { patched } from './undo/patch.js';
import { patchesFor } from './undo/undo.js';

/** A resource as it was read, with what each config did to it, oldest first. */
export interface Recorded {
  readonly resource: Resource;
  readonly configs: readonly ConfigHistory[];
}

export function readHistories(
  input: readonly Resource[],
  context: ReferenceContext,
  running: Setting['running'],
): Recorded[] {
  const earlier = input.some(hasEarlierVersion)
    ? (require('./earlier-versions/index.js') as typeof import('./earlier-versions/index.js')).readEarlierVersions(
        input,
        { context, running },
      )
    : undefined;
  return input.map((resource) => {
    if (resource.bookkeeping[HISTORY] === undefined || resource.placement.locked || isOtherDocument(resource)) {
      return { resource, configs: [] };
    }
    const runs = earlier?.get(resource);
    if (runs) {
      const own = getIn(runs.at(-1)?.result, ANNOTATIONS);
      const configs = runs
        .map((run) => converted(run, context.report.secrets))
        .filter(({ fields }) => fields.length > 0);
      return { resource: withOwnAnnotations(resource, isEmptyCollection(own) ? own : undefined), configs };
    }
    const { configs, annotations } = parseHistory(resource);
    return { resource: withOwnAnnotations(resource, annotations), configs };
  });
}

function withOwnAnnotations(resource: Resource, annotations: Value | undefined): Resource {
  if (annotations === undefined || getIn(resource.object, ANNOTATIONS) !== undefined) return resource;
  return resource.restarted({ content: setIn(resource.object, ANNOTATIONS, annotations) });
}

function converted(run: EarlierRun, secrets: Secrets): ConfigHistory {
  const { before, result, after } = run;
  for (const secret of run.secrets) secrets.add(secret);
  const changes = changesBetween(before, result).map((change) => {
    for (const secret of run.secrets) secrets.noteField(secret, change.path);
    const isSecret = run.secretFields.some((field) => startsWith(change.path, field));
    const named = run.follows.filter(({ path }) => equal(path as Value, change.path as Value)).map(({ on }) => on);
    const follows = named.length > 0 ? [...new Set(named)].toSorted() : undefined;
    return { ...change, follows, secrecy: isSecret ? ('secret' as const) : undefined };
  });
  noteOldValues(changes, before, result, secrets);
  return {
    name: run.config,
    up: run.up || undefined,
    after: after.length > 0 ? after.toSorted() : undefined,
    via: idsBetween([...run.ids, idOf(result)]),
    fields: entriesFor(changes, before, result, secrets),
  };
}

/** What an entry hides is secret in every later run. A Secret's data is known to be so anyway. */
export function learnHiddenTexts({ resource, configs }: Recorded, secrets: Secrets): void {
  const lowest = configs.findIndex(({ fields }) => fields.some(({ now }) => hasMarks(now)));
  if (lowest < 0) return;
  let { object } = resource;
  for (const { fields } of configs.slice(lowest).toReversed()) {
    const findings = locate(fields, object);
    for (const { entry, state, spot, text, hidden } of findings) {
      if (!spot || !hasMarks(entry.now) || secrecyAt(object, spot.path).kind === 'secret') continue;
      const texts =
        state === 'edited' && !isCollection(entry.now)
          ? [editedPart(textOf(entry.now), textOf(text).trimEnd())]
          : hidden;
      for (const each of texts) secrets.addHidden(each, spot.path);
    }
    object = patched(
      object,
      patchesFor(findings, () => 'merge'),
    );
  }
}

/** Where a secret stood in a text that has been edited, as far as that can be told. */
function editedPart(stored: string, text: string): string {
  const [start, end] = [literalStart(stored), literalEnd(stored)];
  return text.slice(text.startsWith(start) ? start.length : 0, text.length - (text.endsWith(end) ? end.length : 0));
}
