// The recorded writes of all resources, through one pass.
import type { WriteRecord } from '../../history/write-record.js';
import { fail, type Report } from '../../report/report.js';
import type { Origin, Resource } from '../../resource/resource.js';
import { isOtherDocument } from '../../select/selector.js';
import { showAddress } from './address.js';
import type { Authorship } from './authorship.js';
import { UndoneWrites } from './undone-writes.js';
import { WriteLog, type LogOptions } from './write-log.js';

export class WriteHistory {
  readonly log: WriteLog;
  /** For the resources that came with records. */
  readonly undone = new Map<Origin, UndoneWrites>();
  /** The records of later configs that still hold after the pass. */
  readonly later = new Map<Origin, readonly WriteRecord[]>();
  private readonly rehearses: boolean;

  constructor(
    input: readonly Resource[],
    authorship: Authorship,
    isLater: (record: WriteRecord, resource: Resource) => boolean,
    private readonly report: Report,
    options: LogOptions,
  ) {
    for (const resource of input) {
      if (resource.writes.length === 0 || (resource.placement.locked && !isOtherDocument(resource))) continue;
      this.undone.set(resource.origin, new UndoneWrites(resource, authorship, (record) => isLater(record, resource)));
    }
    this.rehearses = options.rehearses;
    this.log = new WriteLog(this.undone, report, options);
  }

  undo(resources: readonly Resource[]): readonly Resource[] {
    return this.each(resources, (undone, resource) => (undone.hasPending ? undone.undo(resource) : resource));
  }

  /** The last try: what is not found now was edited by hand. */
  undoRest(resources: readonly Resource[]): readonly Resource[] {
    return this.each(this.undo(resources), (undone, resource) => (undone.warnOfEdits(resource, this.report), resource));
  }

  replay(resources: readonly Resource[]): readonly Resource[] {
    return this.each(resources, (undone, given) => {
      const { lost } = undone;
      if (lost) {
        throw fail(
          'the value that was removed or written over here is needed again, and the history cannot put it back, as it was secret or long, or its place has changed' +
            (this.rehearses
              ? ''
              : '; restore the field by hand, and remove its entry from "writes" in the krm-replace/history annotation'),
          { resource: given, field: showAddress(lost.record.at) },
        );
      }
      const { resource, records } = undone.replay(given, this.report);
      this.later.set(resource.origin, records);
      return resource;
    });
  }

  private each(
    resources: readonly Resource[],
    change: (undone: UndoneWrites, resource: Resource) => Resource,
  ): readonly Resource[] {
    if (this.undone.size === 0) return resources;
    return resources.map((resource) => {
      const undone = this.undone.get(resource.origin);
      return undone ? change(undone, resource) : resource;
    });
  }
}
