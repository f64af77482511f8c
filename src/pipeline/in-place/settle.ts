// Decides which of a run's writes need a record: as few as let the next run do exactly the same.
import { historyText } from '../../history/storage.js';
import type { WriteRecord } from '../../history/write-record.js';
import { fail, KrmReplaceError, Report } from '../../report/report.js';
import { placeAt, routeKey } from '../../resource/paths/place.js';
import type { Origin, Resource } from '../../resource/resource.js';
import { count } from '../../yaml/limits.js';
import { equal } from '../../yaml/value.js';
import { runPass, type Pass, type PassSetting } from '../pass.js';
import { disturbanceOfEarlier } from './earlier.js';
import { disturbsEarlier, notRepeatable } from './failures.js';
import { orderOfWrites, warnOfStaleNames, type Order } from './order.js';
import { describeWrites, keyOf, withoutRepeats, withRemovedReferences, withStandIn, type Detail } from './records.js';
import { rehearse, type Rehearsal } from './rehearse.js';
import type { FieldWrite, WriteLog } from './write-log.js';

/** What an API server takes of all annotations together. */
const LONGEST_HISTORY = 256 * 1024;

/** The pass's output, with the records that it needs. */
export function settle(
  input: readonly Resource[],
  given: Pass,
  givenSetting: PassSetting,
  report: Report,
): readonly Resource[] {
  warnOfStaleNames(given, report);
  const order = orderOfWrites(input, given, givenSetting, report);
  if (order.later.size === 0) return new Settling(input, given, givenSetting, order, report).result();
  const setting = { ...givenSetting, assumedLater: new Set([...(givenSetting.assumedLater ?? []), ...order.later]) };
  return settle(input, runPass(input, setting, new Report(false, report.secrets)), setting, report);
}

class Settling {
  private readonly details = new Map<FieldWrite, Detail>();
  /** Removals that the next run will not undo, and so will not make again. */
  private readonly gone = new Set<FieldWrite>();
  /** Resources that the run has left as they were, by making each recorded write again. */
  private readonly repeated = new Set<Origin>();
  /** Resources whose old records did not lead the rehearsal back, and are to be made anew. */
  private readonly renewed = new Set<Origin>();

  constructor(
    private readonly input: readonly Resource[],
    private readonly pass: Pass,
    private readonly setting: PassSetting,
    private readonly order: Order,
    private readonly report: Report,
  ) {}

  result(): readonly Resource[] {
    const { pass, setting, details } = this;
    const { log, undone } = pass.writes!;
    let edits = false;
    for (const [origin, { writes }] of log.resources) {
      for (const write of writes) {
        // A config that runs earlier may look for the field, and must then be able to put it back.
        write.needsRecord ||=
          write.removes && (setting.authorship.hasEarlier || Boolean(undone.get(origin)?.others.length));
        edits ||= write.changes;
        if (write.changes && (write.needsRecord || write.removes || this.order.after.has(write))) {
          details.set(write, 'brief');
        }
      }
    }
    for (const resource of setting.plan.documentGlobs.length > 0 ? pass.output : []) this.doWithoutRecords(resource);
    for (const resource of undone.size > 0 ? pass.output : []) {
      const own = undone.get(resource.origin)?.own ?? [];
      if (
        own.length === 0 ||
        !own.every(({ state, redone }) => redone || state !== 'undone') ||
        !isUnchanged(resource)
      ) {
        continue;
      }
      // The same writes need the same records.
      this.repeated.add(resource.origin);
      for (const { record, redone } of own) {
        if (redone?.changes) details.set(redone, record.standIn || record.op === 'gone' ? 'brief' : 'full');
      }
    }
    for (;;) {
      this.gone.clear();
      const result = pass.output.map((resource) => this.withRecords(resource));
      if (!edits || result.every(isAsRead)) return result;
      const rehearsal = rehearse(pass, result, setting, (write) => this.gone.has(write));
      if (rehearsal.unsettled.size > 0) {
        if (!this.recordMore(rehearsal)) throw notRepeatable(result, rehearsal);
        continue;
      }
      const disturbance = disturbanceOfEarlier(this.input, result, setting);
      if (!disturbance) return result;
      const read = this.writesOver(disturbance.reads.map((each) => ({ ...each, after: 0 })));
      const { change } = disturbance;
      const changed = change instanceof KrmReplaceError ? [] : this.writesOf(change.origin);
      if (![read, changed, this.allWrites()].some((writes) => this.raise(writes, 'full'))) {
        throw disturbsEarlier(change);
      }
    }
  }

  /** A document with no kind has no annotations. A merge or an append can be repeated without a record, but not taken back. */
  private doWithoutRecords(resource: Resource): void {
    const writes = resource.id.kind === '' ? this.writesOf(resource.origin) : [];
    for (const { target, route } of writes.filter((write) => this.details.delete(write))) {
      const text = 'a document with no kind has no history, so no later run can take this write back';
      this.report.add('info', text, { at: target.at, resource, field: placeAt(route).path });
    }
  }

  private withRecords(resource: Resource): Resource {
    const { origin, placement } = resource;
    const history = this.pass.writes!;
    const [undone, edits] = [history.undone.get(origin), history.log.resources.get(origin)];
    const isRecorded = edits?.writes.some((write) => this.details.has(write));
    if (!undone && !isRecorded) return resource;
    if (isRecorded && resource.id.kind === '') {
      throw fail(
        'this write needs a record to be made again, and a document with no kind has no annotations to hold one; write the whole field, or match the place and not its old text',
        { resource, field: placeAt(edits!.writes.find((write) => this.details.has(write))!.route).path },
      );
    }
    const own = undone?.own ?? [];
    const author = { by: this.setting.authorship.name, up: placement.level || undefined };
    const made = isRecorded
      ? describeWrites(edits!, (write) => this.details.get(write), author, this.report.secrets)
      : [];
    for (const { write, record } of made) if (record.op === 'gone') this.gone.add(write);
    const fresh = withoutRepeats(made.map(({ record }) => record)).map((record) => withStandIn(record, own));
    const freshGone = new Set(fresh.filter(({ op }) => op === 'gone').map(keyOf));
    const isKept = ({ record, state, redone }: (typeof own)[number]): boolean =>
      state === 'edited' || (state === 'gone' && (!redone || record.standIn === true));
    const redone = own.filter((each) => !isKept(each)).map(({ record }) => record);
    // Old records stay as they are for as long as they serve, so that a change beside them does not touch them.
    const serves =
      !this.renewed.has(origin) &&
      (this.repeated.has(origin)
        ? own.every(({ record }) => record.by === author.by && record.up === author.up)
        : fresh.map(keyOf).join() === redone.map(keyOf).join());
    const kept = own
      .filter(isKept)
      .map(({ record }) => ({ ...record, ...author }))
      .filter((record) => !freshGone.has(keyOf(record)));
    const others = (undone?.others ?? []).map((record): WriteRecord =>
      this.order.overwritten.has(record)
        ? { by: record.by, up: record.up, target: record.target, op: 'gone', at: record.at }
        : record,
    );
    const writes = [
      ...others,
      ...(serves ? own.map(({ record }) => record) : [...kept, ...fresh]),
      ...(history.later.get(origin) ?? []),
    ];
    // Records that concern different fields keep their order, whichever config ran last.
    const result = resource.with({
      writes: isPermutation(writes, resource.asRead.writes) ? resource.asRead.writes : writes,
      originalReferences: withRemovedReferences(resource, writes),
    });
    if ((historyText(result)?.length ?? 0) > LONGEST_HISTORY) {
      throw fail(
        `its history would be longer than the ${count(LONGEST_HISTORY)} characters that annotations may have; write to standard output instead`,
        { resource },
      );
    }
    return result;
  }

  /** Widens step by step, from the writes that were not found again to all of them. False if all have full records. */
  private recordMore({ unsettled }: Rehearsal): boolean {
    const { log, undone } = this.pass.writes!;
    const renew = (origin: Origin): boolean => undone.has(origin) && this.renewed.size < this.renewed.add(origin).size;
    const origins = [...unsettled.keys()];
    const anyOf = (test: (origin: Origin) => boolean): boolean => origins.filter(test).length > 0;
    const readEarlier = this.raise(this.writesOver(log.reads), 'full');
    return (
      anyOf((origin) => this.raise(unsettled.get(origin)!, 'brief')) ||
      readEarlier ||
      anyOf(renew) ||
      anyOf((origin) => this.raise(this.writesOf(origin), 'brief')) ||
      anyOf((origin) => this.raise(this.writesOf(origin), 'full')) ||
      this.raise(this.allWrites(), 'full')
    );
  }

  /** False if all had this much detail already. */
  private raise(writes: readonly FieldWrite[], detail: Detail): boolean {
    const lacking = writes.filter(
      (write) => write.changes && this.details.get(write) !== 'full' && this.details.get(write) !== detail,
    );
    for (const write of lacking) this.details.set(write, detail);
    return lacking.length > 0;
  }

  private writesOf(origin: Origin): FieldWrite[] {
    return this.pass.writes!.log.resources.get(origin)?.writes ?? [];
  }

  private allWrites(): FieldWrite[] {
    return [...this.pass.writes!.log.resources.values()].flatMap(({ writes }) => writes);
  }

  /** The writes to what had been read before them. */
  private writesOver(reads: WriteLog['reads']): FieldWrite[] {
    const overlaps = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a);
    return reads.flatMap(({ origin, route, after }) =>
      this.writesOf(origin)
        .slice(after)
        .filter((write) => overlaps(routeKey(write.route), routeKey(route))),
    );
  }
}

function isPermutation(a: readonly WriteRecord[], b: readonly WriteRecord[]): boolean {
  const members = new Set(b);
  return a.length === b.length && a.every((record) => members.has(record));
}

function isUnchanged({ object, asRead }: Resource): boolean {
  return equal(object, asRead.object);
}

function isAsRead(resource: Resource): boolean {
  const { asRead } = resource;
  return asRead === resource || (resource.writes === asRead.writes && isUnchanged(resource));
}
