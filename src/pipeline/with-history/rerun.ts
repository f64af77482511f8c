// The steps' pass over resources whose history has been undone.
import type { ConfigHistory } from '../../history/annotation.js';
import { changesBetween, type Change } from '../../history/entries/compare.js';
import { hasUnknown } from '../../history/entries/marks.js';
import { undoStyles } from '../../history/entries/styles.js';
import { idsByConfig } from '../../history/ids.js';
import { redo, withStanding, type Redoing } from '../../history/redo.js';
import { HIERARCHY } from '../../history/references.js';
import type { Located } from '../../history/undo/locate.js';
import type { Undoing, Undone } from '../../history/undo/input.js';
import { StandIns, withUnknownResults } from '../../history/undo/stand-ins.js';
import { KrmReplaceError, makeResult, Report, unlessFailing } from '../../report/report.js';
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
  /** The entries of labels that `propagate` is to see standing, and the resource with them. */
  readonly inherited: readonly Located[];
  readonly withInherited?: Mapping;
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
function isTakenOut({ undoings }: Undone, resource: Resource, job: Job): boolean {
  if (!undoings.some(({ relation, config }) => relation === 'own' && config.created)) return false;
  if (!isNamespace(resource.id)) return !propagates(job);
  const { apiVersion: _, kind: __, metadata, ...rest } = resource.object;
  return Object.keys(rest).length === 0 && Object.keys(mappingOf(metadata)).length === 1;
}

function originalOf(undone: Undone, job: Job, secrets: Secrets): Original {
  const { resource: read, standing, undoings } = undone;
  if (standing.length + undoings.length === 0) {
    return { undone, earlier: [], resource: read, inherited: [], isTakenOut: false };
  }
  undoStyles(read, undoings);
  const earlier = redo(
    undoings.filter(({ relation }) => relation === 'earlier'),
    undoings[0]?.unchanged ?? read.object,
    read.placement.level,
    secrets,
  );
  const content = earlier.at(-1)?.after ?? undoings[0]?.unchanged;
  const configs = [...standing, ...earlier.map(({ undoing }) => undoing.config)];
  const resource = read.restarted({ content, ...withEarlierIds(read, content ? idOf(content) : read.id, configs) });
  const own = propagates(job) ? undoings.find(({ relation }) => relation === 'own') : undefined;
  const inherited = own?.findings.filter(({ entry }) => entry.follows?.includes(HIERARCHY)) ?? [];
  const withInherited =
    inherited.length > 0 ? withStanding(own!, inherited, resource.object, secrets).object : undefined;
  return { undone, earlier, resource, inherited, withInherited, isTakenOut: isTakenOut(undone, resource, job) };
}

function lacksText({ findings }: Undoing): boolean {
  return findings.some(({ was }) => hasUnknown(was));
}

/** The pass is about to fail, and its own message cannot know that a stand-in may be the cause. */
function explainLackOfText({ resource, undoings }: Undone, report: Report): void {
  const { entry } = undoings.flatMap(({ findings }) => findings).find(({ was }) => hasUnknown(was))!;
  report.add(
    'info',
    'the text that a secret replaced here is not in the history, so this run sees the secret in its place. A pattern must therefore match the secret too, as "password=(.*)" does; or put a placeholder there by hand',
    { resource, field: entry.path },
  );
}

function propagates({ plan }: Job): boolean {
  return plan.steps.some(({ phase }) => phase === 'first');
}

export class Rerun {
  readonly originals: ReadonlyMap<Origin, Original>;
  /** Its output has unknown text wherever it would need some. */
  readonly pass: Pass;
  /** The resources whose output has unknown text. */
  readonly withUnknown: ReadonlySet<Origin>;

  /** `given` is the pass, if it has been made already. */
  constructor(
    undone: readonly Undone[],
    private readonly job: Job,
    report: Report,
    given?: Pass,
  ) {
    const originals = undone.map((each) => originalOf(each, job, report.secrets));
    this.originals = new Map(originals.map((each) => [each.resource.origin, each]));
    const lacking = originals.filter(({ undone: { undoings } }) => undoings.some(lacksText));
    if (lacking.length === 0) {
      [this.pass, this.withUnknown] = [
        given ??
          runPass(
            this.inputWith(() => undefined),
            job,
            report,
          ),
        new Set(),
      ];
      return;
    }
    // What stands in a secret's place is likely to match the pattern that put it there, but it may hold a delimiter.
    const first = unlessFailing(() => this.withStandIns(lacking, new Set(), silent(report)));
    const failing = lacking.filter(
      ({ resource, undone: { undoings } }) =>
        first?.withUnknown.has(resource.origin) !== false &&
        undoings.some((each) => each.relation === 'own' && lacksText(each)),
    );
    const lettersHelp =
      failing.length > 0 && unlessFailing(() => this.withStandIns(lacking, new Set(failing), silent(report)));
    if (!first && !lettersHelp) explainLackOfText(lacking[0]!.undone, report);
    ({ pass: this.pass, withUnknown: this.withUnknown } = this.withStandIns(
      lacking,
      new Set(lettersHelp ? failing : []),
      report,
    ));
  }

  private inputWith(contentOf: (origin: Origin) => Mapping | undefined): Resource[] {
    return [...this.originals.values()].flatMap(({ resource, withInherited, isTakenOut: isOut }) => {
      const content = contentOf(resource.origin) ?? withInherited;
      return isOut ? [] : content ? resource.restarted({ content }) : resource;
    });
  }

  /** Two passes, with different stand-ins. */
  private withStandIns(
    lacking: readonly Original[],
    withLetters: ReadonlySet<Original>,
    report: Report,
  ): Pick<Rerun, 'pass' | 'withUnknown'> {
    const standIns = new Map(
      lacking.map((each) => [
        each.resource.origin,
        new StandIns(each.undone.resource.object, each.resource.object, withLetters.has(each)),
      ]),
    );
    const pass = runPass(
      this.inputWith((origin) => standIns.get(origin)?.first),
      this.job,
      report,
    );
    const second = unlessFailing(() =>
      runPass(
        this.inputWith((origin) => standIns.get(origin)?.second),
        this.job,
        new Report(),
      ),
    );
    if (!second) throw hiddenTextNeeded(lacking[0]!.undone.resource);
    const withUnknown = new Set<Origin>();
    const output = pass.output.map((resource, position) => {
      const other = second.output[position];
      if (!other || (resource.pristine && other.pristine)) return resource;
      const object = withUnknownResults(resource.object, other.object, standIns.get(resource.origin));
      if (object === resource.object) return resource;
      withUnknown.add(resource.origin);
      return resource.with({ content: object });
    });
    return { pass: { ...pass, output }, withUnknown };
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
