// A write that leaves no record leaves no sign of when its config runs. Where it meets another config's record, the
// two orders are tried, to see whether it matters.
import { Draft } from '../../resource/draft.js';
import type { WriteRecord } from '../../history/write-record.js';
import { fail, KrmReplaceError, type Report } from '../../report/report.js';
import { showValue } from '../../report/wording.js';
import { outerPath, placeAt } from '../../resource/paths/place.js';
import type { Resource } from '../../resource/resource.js';
import { equal, getIn } from '../../yaml/value.js';
import type { Pass, PassSetting } from '../pass.js';
import { meets, showAddress } from './address.js';
import { namesIn } from './records.js';
import { trialPass } from './rehearse.js';
import { reversalOf } from './revert.js';
import { digestOfTarget, type FieldWrite } from './write-log.js';

export interface Order {
  /** Writes that come after another config's, which will have to undo them. */
  readonly after: Set<FieldWrite>;
  /** Other configs' records whose text was overwritten as a whole. Those configs start afresh, in either order. */
  readonly overwritten: Set<WriteRecord>;
  /** Other configs' records that were made on top of this config's write, which stands under them as it should. */
  readonly later: Set<WriteRecord>;
}

function meetings({ output, writes }: Pass): { resource: Resource; write: FieldWrite; records: WriteRecord[] }[] {
  const { undone, log } = writes!;
  return (undone.size === 0 ? [] : output).flatMap((resource) => {
    const others = undone.get(resource.origin)?.others.filter(({ op }) => op !== 'gone') ?? [];
    const edits = others.length > 0 ? log.resources.get(resource.origin) : undefined;
    if (!edits) return [];
    const draft = new Draft(edits.start);
    return edits.writes
      .filter(({ changes, inserts, removes }) => changes && !inserts && !removes)
      .map((write) => ({ resource, write, records: others.filter(({ at }) => meets(draft, write.route, at)) }))
      .filter(({ records }) => records.length > 0);
  });
}

export function orderOfWrites(input: readonly Resource[], pass: Pass, setting: PassSetting, report: Report): Order {
  const order: Order = { after: new Set(), overwritten: new Set(), later: new Set() };
  const met = meetings(pass);
  if (met.length === 0) return order;
  const first = trialPass(input, { ...setting, assumedLater: new Set(met.flatMap(({ records }) => records)) });
  const asFirst = new Map(first instanceof KrmReplaceError ? [] : first.output.map((each) => [each.origin, each]));
  for (const { resource, write, records } of met) {
    const { origin } = resource;
    const field = outerPath(placeAt(write.route));
    const log = first instanceof KrmReplaceError ? undefined : first.writes!.log.resources.get(origin);
    const asEarlier =
      log?.failed === false
        ? log.writes.find(({ target, pieces }) => target === write.target && pieces > 0 === write.pieces > 0)
        : undefined;
    const value = getIn(asFirst.get(origin)?.object, field);
    const result = new Draft(resource.object);
    const broken = records.filter((record) => typeof reversalOf(result, record) !== 'object');
    if (asEarlier && broken.length === 0 && equal(value, getIn(resource.object, field))) continue;
    const wasAfter = pass
      .writes!.undone.get(origin)!
      .own.some(({ record }) => record.op !== 'gone' && record.target === digestOfTarget(write.target));
    const subject = { at: write.target.at, resource, field };
    const other = `the config ${records[0]!.by ?? 'with no name'}`;
    if (!asEarlier || wasAfter || records.every((record) => setting.authorship.isEarlier(record, resource))) {
      order.after.add(write);
    } else if (equal(value, getIn(resource.asRead.object, field))) {
      for (const record of records) order.later.add(record);
      report.add('info', `${other} has written on top of this value, so it is taken to run after this config`, subject);
    } else if (asEarlier.needsRecord) {
      order.after.add(write);
      report.add('info', `this writes over what ${other} wrote, which is taken to run before this config`, subject);
    } else if (write.pieces === 0) for (const record of broken) order.overwritten.add(record);
    else {
      throw fail(
        `${other} also writes into this text, the result depends on which runs first, and nothing says which does; put both into the steps of one config, or list them in the pipeline of a Kptfile`,
        subject,
      );
    }
  }
  return order;
}

/** A config that is not known to run later may have recorded an old value with a name that this run has changed. */
export function warnOfStaleNames({ output, writes }: Pass, report: Report): void {
  const holders = output.filter(({ origin }) => writes!.undone.get(origin)?.others.length);
  const gone = new Set(
    holders.length === 0 ? [] : output.flatMap(({ id, asRead }) => (id.name === asRead.id.name ? [] : asRead.id.name)),
  );
  for (const resource of holders) {
    for (const { by, at, wasYaml = '' } of writes!.undone.get(resource.origin)!.others) {
      const name = namesIn(wasYaml).find((word) => gone.has(word));
      if (!name) continue;
      const text = `the config ${by ?? 'with no name'} took away a value that names ${showValue(name)}, and would put it back under that old name; list both configs in a Kptfile, or make them one`;
      report.add('warning', text, { resource, field: showAddress(at) });
    }
  }
}
