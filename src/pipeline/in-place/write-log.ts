// Notes the edits of one pass, so that they can be compared with another pass's and recorded.
import type { Journal, ResourceLog, Target } from '../../edit/journal.js';
import type { Draft, Edit } from '../../resource/draft.js';
import type { Report } from '../../report/report.js';
import type { Route } from '../../resource/paths/place.js';
import type { Origin, Resource } from '../../resource/resource.js';
import type { Mapping } from '../../yaml/value.js';
import { digestOfText } from './fingerprint.js';
import { LoggedField } from './logged-field.js';
import type { UndoneWrites } from './undone-writes.js';

/** What one target did at one field that its path reached. */
export interface FieldWrite {
  readonly target: Target;
  route: Route;
  /** How many pieces of text it wrote. */
  pieces: number;
  changes: boolean;
  /** Whatever a rehearsal shows: another value would not come back to the same place, or the text already held it. */
  needsRecord: boolean;
  /** It added items or text, which no run does without a record. */
  inserts: boolean;
  removes: boolean;
}

export interface ResourceEdits {
  /** The object before the first edit. */
  readonly start: Mapping;
  readonly writes: FieldWrite[];
  /** All that changed it, in order. One with no write is nobody's to undo. */
  readonly edits: { edit: Edit; readonly write: FieldWrite | undefined }[];
  failed: boolean;
}

export interface LogOptions {
  /** A failure in one resource does not end the pass. */
  readonly rehearses: boolean;
  /** Whether release 0.1.0 may have written into the resource. */
  readonly mayLackRecords: (resource: Resource) => boolean;
}

const digests = new WeakMap<Target, string>();

export function digestOfTarget(target: Target): string {
  return digests.get(target) ?? digests.set(target, digestOfText(target.identity())).get(target)!;
}

export class WriteLog implements Journal {
  readonly resources = new Map<Origin, ResourceEdits>();
  /** What sources have read, each with how many writes its resource had by then. */
  readonly reads: { origin: Origin; route: Route; after: number }[] = [];

  constructor(
    private readonly undone: ReadonlyMap<Origin, UndoneWrites>,
    private readonly report: Report,
    private readonly options: LogOptions,
  ) {}

  read({ origin }: Resource, route: Route): void {
    this.reads.push({ origin, route, after: this.resources.get(origin)?.writes.length ?? 0 });
  }

  forget({ origin }: Resource): void {
    this.resources.delete(origin);
  }

  open(resource: Resource, draft: Draft, target: Target | undefined): ResourceLog {
    let log = this.resources.get(resource.origin);
    if (!log) {
      this.resources.set(resource.origin, (log = { start: draft.object, writes: [], edits: [], failed: false }));
    }
    const undone = this.undone.get(resource.origin);
    const own = (target && undone?.own.filter(({ record }) => record.target === digestOfTarget(target))) ?? [];
    for (const each of own) each.chosen = true;
    const { report, options } = this;
    const session = {
      resource,
      draft,
      log,
      undone,
      own,
      report,
      mayLackRecords: !options.rehearses && options.mayLackRecords(resource),
    };
    return {
      explainsMiss: own.some(({ state }) => state !== 'undone'),
      field: (route) =>
        new LoggedField(
          session,
          target && { target, route, pieces: 0, changes: false, needsRecord: false, inserts: false, removes: false },
        ),
      survives: () => (session.log.failed = options.rehearses),
    };
  }
}
