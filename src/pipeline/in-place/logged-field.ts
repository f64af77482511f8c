// One target's edits at one field, with what the history has to say about them.
import type { FieldLog, Request } from '../../edit/journal.js';
import { Draft, type Edit } from '../../resource/draft.js';
import type { Report, Severity } from '../../report/report.js';
import { placeAt, routeKey, type Route } from '../../resource/paths/place.js';
import type { Resource } from '../../resource/resource.js';
import { applySplices } from '../../yaml/splice.js';
import { equal, textOf } from '../../yaml/value.js';
import { isNameOrNamespace, meets } from './address.js';
import { leavesPieceBehind } from './moved.js';
import { redoneEdit } from './redo.js';
import type { OwnRecord, UndoneWrites } from './undone-writes.js';
import { textBefore } from './unrecorded.js';
import type { FieldWrite, ResourceEdits } from './write-log.js';

/** One target's work on one resource. */
export interface Session {
  readonly resource: Resource;
  readonly draft: Draft;
  readonly log: ResourceEdits;
  readonly undone: UndoneWrites | undefined;
  /** The target's own records. */
  readonly own: readonly OwnRecord[];
  readonly report: Report;
  /** An earlier run may have written here, and left no record. */
  readonly mayLackRecords: boolean;
}

const TAKEN_AS_WRITTEN =
  'the value stands here already, and the history has no record of it, so it is taken as written by an earlier run';
const TYPED_BY_OLD =
  'the value takes the type of what stood here; if an earlier run created this field, a run on the original files gives another, so set options.type';
const MOVED =
  "an earlier write into this text has moved this one's place; if a run before this wrote the old place, that may still hold its value";

export class LoggedField implements FieldLog {
  private readonly firstEdit: number;

  constructor(
    private readonly session: Session,
    private readonly write: FieldWrite | undefined,
  ) {
    this.firstEdit = session.log.edits.length;
    if (write) session.log.writes.push(write);
  }

  apply(request: Request): boolean {
    const { write } = this;
    const { draft, log, own } = this.session;
    const { route: here } = request.edit;
    const records = own.filter(
      ({ record, route }) => meets(draft, here, record.at) || (route && routeKey(route) === routeKey(here)),
    );
    const edit = records.length > 0 ? redoneEdit(request, records, write!, draft) : this.withoutRecords(request);
    if (write && request.edit.op === 'splice') write.pieces += request.edit.splices.length;
    if (!edit) return false;
    draft.apply(edit);
    log.edits.push({ edit, write });
    if (write) {
      write.changes = true;
      write.needsRecord ||= request.byValue;
      write.removes ||= edit.op === 'remove';
      write.inserts ||=
        edit.op === 'insert' || (edit.op === 'splice' && edit.splices.every(({ start, end }) => start === end));
    }
    return true;
  }

  unfindablePieces(text: string): { start: number; end: number }[] {
    const { draft, own } = this.session;
    let end = 0;
    return own
      .filter(
        ({ record, route, redone }) =>
          record.op === 'text' && record.standIn && route && !redone && meets(draft, this.write!.route, record.at),
      )
      .flatMap(({ record }) => {
        const start = text.indexOf(record.was!, end);
        return start < 0 ? [] : { start, end: (end = start + record.was!.length) };
      });
  }

  /** An item that `create` has added may be one that stood at the end of the list already. */
  end(): void {
    const { write } = this;
    const { draft, log, own, mayLackRecords } = this.session;
    const first = log.edits[this.firstEdit]?.edit;
    if (first?.op !== 'insert' || write?.needsRecord !== false || own.length > 0 || !mayLackRecords) return;
    const { route } = first;
    const twin = route.with(-1, (route.at(-1) as number) - 1);
    if (!equal(draft.get(route), draft.get(twin)) || this.earlierEditsAt(twin).length > 0) return;
    const moved = (each: Route): Route => each.with(route.length - 1, twin.at(-1)!);
    draft.apply({ op: 'remove', route });
    for (const entry of log.edits.slice(this.firstEdit)) entry.edit = { ...entry.edit, route: moved(entry.edit.route) };
    log.edits.splice(this.firstEdit, 0, { edit: { op: 'remove', route: twin }, write: undefined });
    write.route = moved(write.route);
    this.adopt(twin);
  }

  private withoutRecords({ edit, changes, redo, ifAbsent }: Request): Edit | undefined {
    const { draft, log, mayLackRecords } = this.session;
    const { route } = edit;
    if (!changes) return undefined;
    // Ids have a history of their own.
    if (!this.write || !mayLackRecords || isNameOrNamespace(route)) return edit;
    if (edit.op === 'set' && ifAbsent !== undefined && !equal(ifAbsent, edit.value)) {
      this.say('info', TYPED_BY_OLD, route);
    }
    if (edit.op !== 'splice' || !redo || edit.splices.some((splice) => 'placeholder' in splice)) return edit;
    const text = textOf(draft.get(route));
    if (this.firstEdit > 0) this.checkPlace(edit, text, redo);
    const before = textBefore(text, edit.splices, redo.splices);
    // Only a field that is still as the run found it can hold an earlier run's write.
    if (before === undefined || this.earlierEditsAt(route).length > 0) return edit;
    const unwritten: Edit = { op: 'set', route, value: before };
    draft.apply(unwritten);
    log.edits.push({ edit: unwritten, write: undefined });
    this.adopt(route);
    const splices = redo.splices(before);
    return { ...edit, splices, value: redo.typed(applySplices(before, splices)) };
  }

  private checkPlace(
    { route, splices }: Edit & { op: 'splice' },
    text: string,
    redo: NonNullable<Request['redo']>,
  ): void {
    const { resource, draft, undone } = this.session;
    const asRead = new Draft(resource.asRead.object).get(route);
    if (
      typeof asRead !== 'string' ||
      asRead === text ||
      !leavesPieceBehind(asRead, redo.splices(asRead), text, splices)
    ) {
      return;
    }
    const earlier = this.earlierEditsAt(route);
    // A whole write starts the text afresh, and one that only adds would have left a record.
    const isFresh = earlier.some(({ edit, write }) => edit.op !== 'splice' || (write?.inserts && !undone));
    if (earlier.length > 0 && !isFresh && !undone?.awaitsRedoAt(route, draft)) {
      this.say(undone ? 'warning' : 'info', MOVED, route);
    }
  }

  /** This run's edits of the field or of what holds it. */
  private earlierEditsAt(route: Route): ResourceEdits['edits'] {
    const key = routeKey(route);
    return this.session.log.edits.slice(0, this.firstEdit).filter(({ edit }) => key.startsWith(routeKey(edit.route)));
  }

  private adopt(route: Route): void {
    this.write!.needsRecord = true;
    this.say('warning', TAKEN_AS_WRITTEN, route);
  }

  private say(severity: Severity, text: string, route: Route): void {
    const { report, resource } = this.session;
    report.add(severity, text, { at: this.write!.target.at, resource, field: placeAt(route).path });
  }
}
