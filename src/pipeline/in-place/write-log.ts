// Watches the edits of one pass: it notes each, and holds back those where the history says that a user's edit wins.
import type { FieldLog, Journal, Request, ResourceLog, Target } from '../../edit/journal.js';
import type { Draft, Edit } from '../../resource/draft.js';
import type { Report } from '../../resource/messages/report.js';
import { placeAt, routeKey, type Route } from '../../resource/paths/place.js';
import type { Origin, Resource } from '../../resource/resource.js';
import { applySplices } from '../../yaml/splice.js';
import { equal, textOf, type Mapping } from '../../yaml/value.js';
import { meets } from './address.js';
import { digestOfText } from './fingerprint.js';
import type { OwnRecord, UndoneWrites } from './undone-writes.js';
import { textBefore } from './unrecorded.js';

/** What one target did at one field that its path reached. */
export interface FieldWrite {
  readonly target: Target;
  route: Route;
  /** How many pieces of text it wrote. */
  pieces: number;
  changes: boolean;
  /** Whatever a rehearsal shows: another value would not come back to the same place, or the text already held it. */
  needsRecord: boolean;
  /** It only added text, and overwrote none. */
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

const TAKEN_AS_WRITTEN =
  'the value stands here already, and the history has no record of it, so it is taken as written by an earlier run';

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
    const own =
      (target &&
        this.undone.get(resource.origin)?.own.filter(({ record }) => record.target === digestOfTarget(target))) ??
      [];
    const edits = log;
    return {
      explainsMiss: own.some(({ state }) => state !== 'undone'),
      field: (route) =>
        new LoggedField(
          resource,
          draft,
          edits,
          target && { target, route, pieces: 0, changes: false, needsRecord: false, inserts: false, removes: false },
          own,
          this.report,
          this.options,
        ),
      survives: () => (edits.failed = this.options.rehearses),
    };
  }
}

class LoggedField implements FieldLog {
  private readonly firstEdit: number;
  /** The target's records that concern this field. */
  private readonly records: readonly OwnRecord[];

  constructor(
    private readonly resource: Resource,
    private readonly draft: Draft,
    private readonly log: ResourceEdits,
    private readonly write: FieldWrite | undefined,
    own: readonly OwnRecord[],
    private readonly report: Report,
    private readonly options: LogOptions,
  ) {
    this.firstEdit = log.edits.length;
    this.records = own;
    if (write) log.writes.push(write);
  }

  apply(request: Request): boolean {
    const { write, draft } = this;
    const here = this.records.filter(
      ({ record, route }) =>
        meets(draft, request.edit.route, record.at) || (route && routeKey(route) === routeKey(request.edit.route)),
    );
    const edit = here.length > 0 ? this.withRecords(request, here) : this.withoutRecords(request);
    if (write && request.edit.op === 'splice') write.pieces += request.edit.splices.length;
    if (!edit) return false;
    draft.apply(edit);
    this.log.edits.push({ edit, write });
    if (write) {
      write.changes = true;
      write.needsRecord ||= request.byValue;
      write.removes ||= edit.op === 'remove';
      write.inserts ||= edit.op === 'splice' && edit.splices.every(({ start, end }) => start === end);
    }
    return true;
  }

  /** An item that `create` has added may be one that stood at the end of the list already. */
  end(): void {
    const { draft, log, write } = this;
    const own = log.edits.slice(this.firstEdit);
    const first = own[0]?.edit;
    if (
      first?.op !== 'insert' ||
      write?.needsRecord !== false ||
      this.records.length > 0 ||
      !this.mayAdopt(first.route)
    ) {
      return;
    }
    const { route } = first;
    const twin = route.with(-1, (route.at(-1) as number) - 1);
    if (!equal(draft.get(route), draft.get(twin))) return;
    draft.apply({ op: 'remove', route });
    for (const entry of own) {
      entry.edit = { ...entry.edit, route: entry.edit.route.with(route.length - 1, twin.at(-1)!) };
    }
    log.edits.splice(this.firstEdit, 0, { edit: { op: 'remove', route: twin }, write: undefined });
    write.route = write.route.with(route.length - 1, twin.at(-1)!);
    this.adopt(twin);
  }

  private withoutRecords({ edit, changes, redo, ifAbsent }: Request): Edit | undefined {
    if (!changes) return undefined;
    if (edit.op === 'set' && ifAbsent !== undefined && !equal(ifAbsent, edit.value) && this.mayAdopt(edit.route)) {
      this.say(
        'info',
        'the value takes the type of what stood here; if an earlier run created this field, a run on the original files gives another, so set options.type',
        edit.route,
      );
    }
    if (
      edit.op !== 'splice' ||
      !redo ||
      edit.splices.some((splice) => 'placeholder' in splice) ||
      !this.mayAdopt(edit.route)
    ) {
      return edit;
    }
    const before = textBefore(textOf(this.draft.get(edit.route)), edit.splices, redo.splices);
    if (before === undefined) return edit;
    const unwritten: Edit = { op: 'set', route: edit.route, value: before };
    this.draft.apply(unwritten);
    this.log.edits.push({ edit: unwritten, write: undefined });
    this.adopt(edit.route);
    const splices = redo.splices(before);
    return { ...edit, splices, value: redo.typed(applySplices(before, splices)) };
  }

  /** Where some of the target's writes were edited by hand, only those that were undone are made again. */
  private withRecords({ edit, changes, redo }: Request, here: readonly OwnRecord[]): Edit | undefined {
    const open = here.filter(({ redone }) => !redone);
    const isContested = here.some(({ state }) => state === 'edited');
    if (edit.op === 'insert') {
      const record = open.find((each) => each.record.op === 'insert' && each.record.at.length === edit.route.length);
      if (!record) return edit;
      record.redone = this.write;
      if (record.state === 'edited') return undefined;
      // The items go back to where a user may have moved them, and keep their comments.
      const index = Math.min((record.route?.at(-1) as number | undefined) ?? Infinity, edit.route.at(-1) as number);
      return { ...edit, route: edit.route.with(-1, index), positions: record.positions };
    }
    const key = routeKey(edit.route);
    const undone = open.filter(
      ({ state, route }) => state === 'undone' && (!route || routeKey(route) === key || edit.op !== 'splice'),
    );
    if (edit.op !== 'splice') {
      const record = undone.find(
        (each) =>
          each.record.at.length === edit.route.length &&
          (!each.route || edit.op === 'renameKey' || routeKey(each.route) === key),
      );
      if (record) record.redone = this.write;
      for (const each of open) if (each.state === 'gone') each.redone = this.write;
      return changes && (record || !isContested) ? edit : undefined;
    }
    for (const each of open) if (each.state === 'gone') each.redone = this.write;
    const text = textOf(this.draft.get(edit.route));
    const splices = edit.splices.filter(({ start, end }) => {
      const record = undone.find(
        (each) => !each.redone && (each.record.op !== 'text' || each.record.was === text.slice(start, end)),
      );
      if (record) record.redone = this.write;
      return record !== undefined || !isContested;
    });
    if (splices.length === edit.splices.length) return changes ? edit : undefined;
    return splices.length > 0 ? { ...edit, splices, value: redo!.typed(applySplices(text, splices)) } : undefined;
  }

  /** Only a field that is still as the run found it can hold an earlier run's write. */
  private mayAdopt(route: Route): boolean {
    if (!this.write || this.options.rehearses || !this.options.mayLackRecords(this.resource)) return false;
    // Ids have a history of their own.
    if (route[0] === 'metadata' && (route[1] === 'name' || route[1] === 'namespace')) return false;
    const key = routeKey(route);
    return !this.log.edits.slice(0, this.firstEdit).some(({ edit }) => key.startsWith(routeKey(edit.route)));
  }

  private adopt(route: Route): void {
    this.write!.needsRecord = true;
    this.say('warning', TAKEN_AS_WRITTEN, route);
  }

  private say(severity: 'warning' | 'info', text: string, route: Route): void {
    this.report.add(severity, text, { at: this.write!.target.at, resource: this.resource, field: placeAt(route).path });
  }
}
