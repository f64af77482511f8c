// The steps' pass over resources whose history has been undone.
import type { ConfigHistory } from '../../history/annotation.js';
import { changesBetween, type Change } from '../../history/entries/compare.js';
import { hasUnknown } from '../../history/entries/marks.js';
import { undoStyles } from '../../history/entries/styles.js';
import { idsByConfig } from '../../history/ids.js';
import { redo, type Redoing } from '../../history/redo.js';
import type { Undone } from '../../history/undo/input.js';
import { StandIns, withUnknownResults } from '../../history/undo/stand-ins.js';
import { KrmReplaceError, makeResult, Report } from '../../report/report.js';
import { idOf, isNamespace, type Id } from '../../resource/id.js';
import type { Origin, Resource } from '../../resource/resource.js';
import type { Secrets } from '../../secrets/secrets.js';
import { mappingOf, type Mapping } from '../../yaml/value.js';
import { runPass, type Job, type Pass } from '../pass.js';

/** A resource as the running config starts from it. */
export interface Original {
  readonly undone: Undone;
  /** Configs that run earlier now, though their changes lay on top. */
  readonly earlier: readonly Redoing[];
  /** It may hold unknown text. */
  readonly resource: Resource;
  /** The running config made it, and will make it again if it is still wanted. */
  readonly isTakenOut: boolean;
}

export class HiddenTextNeeded extends KrmReplaceError {}

export function hiddenTextNeeded(resource: Resource, field?: Change['path']): HiddenTextNeeded {
  const text =
    'this run needs the text that stood here at first, which was secret and so is not in the history. Write by hand what should stand here, and run with --edits=keep';
  return new HiddenTextNeeded([makeResult('error', text, { resource, field })]);
}

/** A report for a pass that only answers a question. */
export function silent(report: Report): Report {
  return new Report(false, report.secrets);
}

/** Undefined if the pass fails. */
export function attempted<T>(pass: () => T): T | undefined {
  try {
    return pass();
  } catch (error) {
    if (error instanceof KrmReplaceError) return undefined;
    throw error;
  }
}

/** A package's own references may still use the names that its subpackages changed. Others hold the present names. */
function withEarlierIds(
  resource: Resource,
  id: Id,
  configs: readonly ConfigHistory[],
): Parameters<Resource['restarted']>[0] {
  const ids = idsByConfig(id, configs);
  const ofOwnPackage = configs.findIndex(({ up = 0 }) => up === resource.placement.level);
  const [settled, followed] = ofOwnPackage < 0 ? [[], ids.flat()] : [ids.flat(), []];
  return { id, settledIds: [...resource.settledIds, ...settled], hostIds: [...followed, ...resource.hostIds] };
}

/** A Namespace that has been given more by hand is the user's. Copies are for `propagate` to keep or remove, while it is there. */
function isTakenOut({ undoings }: Undone, resource: Resource, { plan }: Job): boolean {
  if (!undoings.some(({ relation, config }) => relation === 'own' && config.created)) return false;
  if (!isNamespace(resource.id)) return !plan.steps.some(({ phase }) => phase === 'first');
  const { apiVersion: _, kind: __, metadata, ...rest } = resource.object;
  return Object.keys(rest).length === 0 && Object.keys(mappingOf(metadata)).length === 1;
}

function originalOf(undone: Undone, job: Job, secrets: Secrets): Original {
  const { resource: read, standing, undoings } = undone;
  if (standing.length + undoings.length === 0) return { undone, earlier: [], resource: read, isTakenOut: false };
  undoStyles(read, undoings);
  const earlier = redo(
    undoings.filter(({ relation }) => relation === 'earlier'),
    undoings[0]?.unchanged ?? read.object,
    secrets,
  );
  const content = earlier.at(-1)?.after ?? undoings[0]?.unchanged;
  const configs = [...standing, ...earlier.map(({ undoing }) => undoing.config)];
  const resource = read.restarted({ content, ...withEarlierIds(read, content ? idOf(content) : read.id, configs) });
  return { undone, earlier, resource, isTakenOut: isTakenOut(undone, resource, job) };
}

export class Rerun {
  readonly originals: ReadonlyMap<Origin, Original>;
  /** Its output has unknown text wherever it would need some. */
  readonly pass: Pass;
  /** The resources that may hold unknown text. */
  readonly withUnknown = new Set<Origin>();

  /** `given` is the pass, if it has been made already. */
  constructor(undone: readonly Undone[], job: Job, report: Report, given?: Pass) {
    const originals = undone.map((each) => originalOf(each, job, report.secrets));
    this.originals = new Map(originals.map((each) => [each.resource.origin, each]));
    const standIns = new Map<Origin, StandIns>();
    for (const {
      undone: { resource: read, undoings },
      resource,
    } of originals) {
      const lacksText = undoings.some(({ findings }) => findings.some(({ was }) => hasUnknown(was)));
      if (lacksText) standIns.set(read.origin, new StandIns(read.object, resource.object));
    }
    const inputWith = (which: 'first' | 'second'): Resource[] =>
      originals.flatMap(({ resource, isTakenOut: isOut }) => {
        const content = standIns.get(resource.origin)?.[which];
        return isOut ? [] : content ? resource.restarted({ content }) : resource;
      });
    const pass = given ?? runPass(inputWith('first'), job, report);
    this.pass = pass;
    if (standIns.size === 0) return;
    const second = attempted(() => runPass(inputWith('second'), job, new Report()));
    if (!second) throw hiddenTextNeeded(this.originals.get([...standIns.keys()][0]!)!.undone.resource);
    const output = pass.output.map((resource, position) => {
      const other = second.output[position];
      if (!other || (resource.pristine && other.pristine)) return resource;
      const object = withUnknownResults(resource.object, other.object, standIns.get(resource.origin));
      if (object === resource.object) return resource;
      this.withUnknown.add(resource.origin);
      return resource.with({ content: object });
    });
    this.pass = { ...pass, output };
  }

  /** What the config's entries for this resource start from. */
  startOf({ origin }: Pick<Resource, 'origin'>): Resource {
    return this.pass.usage.made.get(origin) ?? this.originals.get(origin)!.resource;
  }

  changesIn(resource: Resource, object?: Mapping): Change[] {
    const start = this.startOf(resource);
    return start === resource && !object ? [] : changesBetween(start.object, object ?? resource.object);
  }
}
