// A run on resources that have a history, or are to get one: undo, the pass, and the record.
import { hasEarlierVersion, parseHistory, type ConfigHistory, type Entry } from '../../history/annotation.js';
import type { Change } from '../../history/entries/compare.js';
import { groupBy } from '../../history/entries/groups.js';
import { hasUnknown } from '../../history/entries/marks.js';
import { BY_FILE, type ConfigOrder } from '../../history/order.js';
import { learnHiddenTexts, readHistories, type Recorded } from '../../history/read.js';
import { decideEdits, handEditsIn, type Trial } from '../../history/undo/hand-edits.js';
import { undoInput, type Undone, type UndoSetting } from '../../history/undo/input.js';
import { movedSecrets, secretMoved } from '../../history/undo/moved-secrets.js';
import { changesNothing } from '../../history/undo/undo.js';
import type { ReferenceContext } from '../../references/context.js';
import { describeResource, fail, unlessFailing, type Report } from '../../report/report.js';
import { plural } from '../../report/wording.js';
import { HISTORY } from '../../resource/bookkeeping.js';
import type { Origin, Resource } from '../../resource/resource.js';
import { isOtherDocument } from '../../select/selector.js';
import { contextOf, type Job, type Pass } from '../pass.js';
import type { RunResult } from '../pipeline.js';
import { anotherJob, nameOf, orderOf, refuseUnordered, showConfig } from './identity.js';
import { alwaysNeedsHistory, changesType, firstNotRepeated, writesSecret, writesWhatItUses } from './ordinary.js';
import { addStandingReferences, fieldOf, finalIds, ownChanges, ownHistory, withHistory } from './record.js';
import { HiddenTextNeeded, Rerun, silent } from './rerun.js';
import { Results, type ResourceResult } from './results.js';

/** For a host that undoes nothing. */
export function learnSecrets(input: readonly Resource[], { secrets }: Report): void {
  for (const resource of input) {
    if (!(HISTORY in resource.bookkeeping) || hasEarlierVersion(resource)) continue;
    learnHiddenTexts({ resource, configs: parseHistory(resource).configs }, secrets);
  }
}

/** `pass` is given if the config has run on this input already, and nothing had to be undone. */
export function runWithHistory(input: readonly Resource[], job: Job, report: Report, pass?: Pass): RunResult {
  const run = new RunWithHistory(input, job, report, pass);
  let recorded: readonly Resource[] | undefined;
  const result = {
    resources: [...run.results.map(({ resource }) => resource), ...run.madeLater],
    recorded: () => (recorded ??= [...run.recorded(), ...run.madeLater]),
  };
  return job.host.history === 'keep' && report.count('error') === 0
    ? { ...result, resources: result.recorded() }
    : result;
}

class RunWithHistory {
  readonly results: readonly ResourceResult[];
  /** What later configs made does not exist yet for this one. */
  readonly madeLater: readonly Resource[];
  private readonly input: readonly Recorded[];
  private readonly order: ConfigOrder;
  private readonly context: ReferenceContext;
  /** Undefined until the run shows whether it is an ordinary edit. */
  private readonly hasHistory: boolean | undefined;
  private rerun!: Rerun;

  constructor(
    resources: readonly Resource[],
    private readonly job: Job,
    private readonly report: Report,
    private readonly givenPass: Pass | undefined,
  ) {
    const { plan, host } = job;
    this.context = contextOf(resources, job, report);
    const read = readHistories(resources, this.context, { name: nameOf(plan), keepsEdits: plan.edits === 'keep' });
    for (const each of read) learnHiddenTexts(each, report.secrets);
    const { order, input } = orderOf(read, job);
    const withoutOwn = ({ resource, configs }: Recorded): Recorded => ({
      resource,
      configs: configs.filter((config) => order.relationOf(config, resource) !== 'own'),
    });
    const isMadeLater = ({ resource, configs: [first] }: Recorded): boolean =>
      first?.created === true && order.relationOf(first, resource) === 'later';
    const seen = input.filter((each) => !isMadeLater(each));
    this.madeLater = input.filter(isMadeLater).map(({ resource }) => resource);
    [this.order, this.input] = [order, plan.history === false ? seen.map(withoutOwn) : seen];
    this.hasHistory = plan.history ?? (alwaysNeedsHistory(plan, order, input) || undefined);
    if (this.hasHistory && host.history === 'keep') this.checkHistoryIsPossible();
    this.results = this.run();
  }

  recorded(): readonly Resource[] {
    const { results, rerun, order } = this;
    const { secrets } = this.report;
    const changes = ownChanges(results, rerun, this.job.plan, secrets);
    const hasSecret = (): boolean =>
      results.some(({ stepped }, position) =>
        changes[position]!.some((change) => writesSecret(change, stepped, secrets)),
      );
    const isRepeatable = (): boolean =>
      !writesWhatItUses(rerun.pass, this.job.plan) &&
      !changes.flat().some(changesType) &&
      (changes.every((each) => each.length === 0) ||
        !firstNotRepeated(rerun.pass.output, rerun.pass.output, this.job, this.report));
    const isOrdinary = (): boolean =>
      !hasSecret() && (this.job.plan.steps.every(({ isMarked }) => isMarked) || isRepeatable());
    if (!(this.hasHistory ?? !isOrdinary())) {
      const newIds = finalIds(results);
      return results.map((result) => withHistory(result, undefined, secrets, newIds));
    }
    this.checkHistoryIsPossible();
    this.checkDocuments(
      results.filter(({ stepped }, position) => changes[position]!.length > 0 && isOtherDocument(stepped)),
    );
    addStandingReferences(changes, results, rerun, this.context);
    const histories = results.map((result, position) =>
      isOtherDocument(result.stepped) ? undefined : ownHistory(result, changes[position]!, rerun, order, secrets),
    );
    this.compareWithLastRun(histories);
    return results.map((result, position) => withHistory(result, histories[position], secrets));
  }

  private undo(decide: UndoSetting['decide'], skips?: UndoSetting['skips']): Undone[] {
    return undoInput(this.input, { order: this.order, context: this.context, decide, skips });
  }

  private run(): readonly ResourceResult[] {
    const { job, report } = this;
    let decide: UndoSetting['decide'] = () => 'overwrite';
    let undone = this.undo(decide);
    const edits = handEditsIn(undone);
    if (edits.length > 0) {
      undone = this.undo((decide = decideEdits(edits, (each) => this.trial(each), job.plan.edits, report)));
    }
    const finish = (from: readonly Undone[], into: Report): readonly ResourceResult[] => {
      explainUndoing(from, into);
      this.rerun = new Rerun(from, job, into, this.givenPass);
      if (into.count('error') > 0) return [];
      const results = new Results(this.rerun, this.input, into);
      results.explain(this.order);
      return results.all;
    };
    if (job.plan.edits === 'keep') {
      // The texts that cannot be undone are taken as originals too, and only a run shows which they are.
      try {
        const moved = new Set(finish(undone, silent(report)).flatMap(movedSecretsIn));
        if (moved.size > 0) undone = this.undo(decide, ({ entry }) => moved.has(entry));
      } catch (error) {
        if (error instanceof HiddenTextNeeded) undone = this.undo(decide, ({ was }) => hasUnknown(was));
      }
    }
    const results = finish(undone, report);
    for (const result of job.plan.edits ? [] : results) {
      const [moved] = movedSecretsIn(result);
      if (moved) throw secretMoved(result.original!.undone.resource, moved);
    }
    return results;
  }

  private trial(decide: UndoSetting['decide']): ReturnType<Trial> {
    const rerun = unlessFailing(() => new Rerun(this.undo(decide), this.job, silent(this.report)));
    if (!rerun) return undefined;
    const output = new Map(rerun.pass.output.map((resource) => [resource.origin, resource]));
    const known = new Map<Origin, Change[]>();
    return (origin) => {
      if (!known.has(origin)) known.set(origin, output.has(origin) ? rerun.changesIn(output.get(origin)!) : []);
      return known.get(origin)!;
    };
  }

  private checkHistoryIsPossible(): void {
    const step = this.job.plan.steps.find(({ effect }) => effect === 'irreversible');
    if (step) {
      throw fail(
        `${step.title} cannot be undone, so in place its config needs "history: false", which makes all its changes final`,
      );
    }
    refuseUnordered(this.input, this.order);
  }

  /** A document that is no resource has no annotations, so what is written into it must be an ordinary edit. */
  private checkDocuments(changed: readonly ResourceResult[]): void {
    if (changed.length === 0) return;
    const documents = new Map(changed.map(({ stepped }) => [stepped.origin, stepped]));
    const input = this.rerun.pass.input.map((resource) => documents.get(resource.origin) ?? resource);
    const resource = firstNotRepeated(input, [...documents.values()], this.job, this.report);
    if (!resource) return;
    throw fail(
      'a second run would not make the same writes here, and a document with no kind has no annotations to keep a history in; set history: false to make the change final',
      { resource },
    );
  }

  /** Says how many fields were put back for good, unless they all were and that looks like a mistake. */
  private compareWithLastRun(histories: readonly (ConfigHistory | undefined)[]): void {
    const { order, job } = this;
    const current = new Map(
      this.results.map(({ resource }, position) => [resource.origin, histories[position]?.fields ?? []]),
    );
    const ofFile = `${BY_FILE}${job.plan.fileName}`;
    let putBack = 0;
    let [namesake, isSameJob]: [Resource | undefined, boolean] = [
      undefined,
      job.plan.steps.length === 0 || order.replaces(ofFile),
    ];
    for (const {
      undone: { resource, undoings },
    } of this.rerun.originals.values()) {
      for (const { relation, config, findings } of undoings) {
        if (relation !== 'own') continue;
        const entries = current.get(resource.origin) ?? [];
        const again = groupBy(entries, fieldOf);
        const undoneEntries = findings
          .filter((finding) => finding.spot && !changesNothing(finding))
          .map(({ entry }) => entry);
        for (const [field, old] of groupBy(undoneEntries, fieldOf)) {
          const made = (again.get(field) ?? []).reduce(
            (sum, { which, count = 1 }) => sum + (which?.length ?? count),
            0,
          );
          putBack += Math.max(old.length - made, 0);
          if (config.name === ofFile) [namesake, isSameJob] = [resource, isSameJob || made > 0];
        }
      }
    }
    if (namesake && !isSameJob) throw anotherJob(ofFile, namesake);
    if (putBack > 0) this.report.add('info', `put back ${plural(putBack, 'field')} that this config no longer changes`);
  }
}

function movedSecretsIn({ original, stepped }: ResourceResult): Entry[] {
  const own = original?.undone.undoings.findLast(({ relation }) => relation === 'own');
  return own ? movedSecrets(own, stepped) : [];
}

function explainUndoing(undone: readonly Undone[], { explain }: Report): void {
  const changed = explain ? undone.filter(({ undoings }) => undoings.length > 0) : [];
  if (changed.length > 0) explain!(0, 'heading', 'undoing the history');
  for (const { resource, undoings } of changed) {
    const parts = undoings.map(
      ({ config, findings }) => `${plural(findings.length, 'field')} of ${showConfig(config)}`,
    );
    explain!(1, 'plain', `${describeResource(resource)}: ${parts.join(', ')}`);
  }
}
