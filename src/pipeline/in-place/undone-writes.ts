// One resource's records at the start of a run: this config's and later ones' are undone, and the later ones made again
// at its end.
import { Draft, type Edit } from '../../resource/draft.js';
import type { AddressStep, WriteRecord } from '../../history/write-record.js';
import { fail, type Report } from '../../report/report.js';
import type { Route } from '../../resource/paths/place.js';
import type { Resource } from '../../resource/resource.js';
import { listOf, type Value } from '../../yaml/value.js';
import { meets, showAddress } from './address.js';
import type { Authorship } from './authorship.js';
import { describeEdit, OPENLY, relocated } from './describe.js';
import { reversalOf } from './revert.js';
import type { FieldWrite } from './write-log.js';

/** Where list items stood when their insertion was undone. */
interface RemovedItems {
  readonly values: readonly Value[];
  /** Their positions in the input, by which their comments follow them. */
  readonly positions: readonly number[];
  /** How many items a user has put after them. */
  readonly fromEnd: number;
}

/** Gives where the items stood, if the edit removes any. */
function applyUndoing(draft: Draft, edit: Edit): RemovedItems | undefined {
  const index = edit.route.at(-1);
  const list = typeof index === 'number' ? listOf(draft.get(edit.route.slice(0, -1))) : [];
  const positions = draft.apply(edit);
  if (!positions) return undefined;
  const end = (index as number) + positions.length;
  return { values: list.slice(index as number, end), positions, fromEnd: list.length - end };
}

/** The insertion, at the place from which those items were taken. */
export function reinserted(draft: Draft, edit: Edit & { op: 'insert' }, items: RemovedItems | undefined): Edit {
  if (!items) return edit;
  return {
    ...edit,
    route: edit.route.with(
      -1,
      Math.max((draft.peek(edit.route.slice(0, -1)) as readonly Value[]).length - items.fromEnd, 0),
    ),
    positions: items.positions,
  };
}

/** One of the running config's own records, and what became of it. */
export interface OwnRecord {
  readonly record: WriteRecord;
  /** `edited`: a user has changed what was written. `gone`: it cannot be undone. */
  state: 'undone' | 'edited' | 'gone';
  /** Where it was undone. */
  route?: Route;
  items?: RemovedItems;
  /** The write of this run that has come back to it. */
  redone?: FieldWrite;
  /** Its target has chosen the resource in this run. */
  chosen?: boolean;
}

interface LaterRecord {
  readonly record: WriteRecord;
  /** The undoing of it, as a record that can be undone in turn. Undefined if it was left in place. */
  undoing?: WriteRecord;
  items?: RemovedItems;
}

function sharesField({ at: a }: WriteRecord, { at: b }: WriteRecord): boolean {
  const isAny = (step: AddressStep): boolean => typeof step !== 'string' && Object.keys(step).length === 0;
  return a
    .slice(0, b.length)
    .every((step, depth) => isAny(step) || isAny(b[depth]!) || JSON.stringify(step) === JSON.stringify(b[depth]));
}

function removesKey({ op, index }: WriteRecord): boolean {
  return op === 'remove' && index === undefined;
}

export class UndoneWrites {
  /** Of configs that ran earlier, or of which nothing says when they run. They are left in place. */
  readonly others: WriteRecord[] = [];
  readonly own: OwnRecord[] = [];
  private readonly later: LaterRecord[] = [];
  /** Oldest first. */
  private readonly pending: (OwnRecord | LaterRecord)[] = [];

  constructor(
    resource: Resource,
    private readonly authorship: Authorship,
    isLater: (record: WriteRecord) => boolean,
  ) {
    for (const record of resource.writes) {
      const claim = authorship.claimOn(record, resource);
      if (claim === 'own') {
        this.own.push({ record, state: record.op === 'gone' ? 'gone' : 'edited' });
        if (record.op !== 'gone') this.pending.push(this.own.at(-1)!);
      } else if (claim === 'stale') continue;
      else if (isLater(record) || this.own.some((each) => sharesField(each.record, record))) {
        this.later.push({ record });
        // Only its own config can write over a stand-in.
        if (record.op !== 'gone' && !record.standIn) this.pending.push(this.later.at(-1)!);
      } else this.others.push(record);
    }
  }

  /** Whether a write that comes later than this point of the run was undone in the field. */
  awaitsRedoAt(route: Route, draft: Draft): boolean {
    const waiting = [...this.own.filter(({ redone }) => !redone), ...this.later];
    return waiting.some(({ record }) => meets(draft, route, record.at));
  }

  /** A record whose old value this run needed, and did not have. */
  get lost(): OwnRecord | undefined {
    return this.own.find(({ record, state, route, redone, chosen }) =>
      state === 'gone' ? !chosen && (record.standIn || removesKey(record)) : record.standIn && route && !redone,
    );
  }

  get hasPending(): boolean {
    return this.pending.length > 0;
  }

  /** Undoes what it can find, newest first. What it cannot is tried again on the next call. */
  undo(resource: Resource): Resource {
    const draft = new Draft(resource.object);
    const left = this.pending
      .splice(0)
      .toReversed()
      .filter((entry) => {
        const reversal = reversalOf(draft, entry.record);
        if (reversal === 'ambiguous' && 'state' in entry && !removesKey(entry.record)) {
          throw fail(
            'what an earlier run wrote here now stands in more places, and the history cannot tell which is its own; put the old text or placeholder back in each',
            { resource, field: showAddress(entry.record.at) },
          );
        }
        if (reversal === 'edited' || reversal === 'ambiguous') return true;
        if ('state' in entry) {
          entry.state = 'undone';
          if (reversal !== 'undone') [entry.route, entry.items] = [reversal.route, applyUndoing(draft, reversal)];
        } else if (reversal !== 'undone') this.undoLater(draft, entry, reversal);
        return false;
      });
    this.pending.push(...left.toReversed());
    return draft.object === resource.object ? resource : resource.withObject(draft.object);
  }

  warnOfEdits(resource: Resource, report: Report): void {
    for (const entry of this.own.filter(({ state }) => state === 'edited')) {
      const { record } = entry;
      // A removed key leaves no text to edit. Only its way back is lost.
      if (removesKey(record)) {
        entry.state = 'gone';
        continue;
      }
      report.add(
        'warning',
        'what an earlier run wrote here has been edited or moved since, so it is left as it is. To have it written again, put the old text or placeholder back; to keep the edit, reject the resource in that target, or delete the target',
        { resource, field: showAddress(record.at) },
      );
    }
  }

  /** Makes the later configs' writes again, and gives their records. One that no longer fits is left to its config. */
  replay(resource: Resource, report: Report): { resource: Resource; records: WriteRecord[] } {
    if (!this.later.some(({ undoing }) => undoing)) {
      return { resource, records: this.later.map(({ record }) => record) };
    }
    const draft = new Draft(resource.object);
    const records = this.later.flatMap(({ record, undoing, items }) => {
      if (!undoing) return [record];
      const reversal = reversalOf(draft, undoing, true);
      if (typeof reversal === 'object') {
        const edit =
          reversal.op === 'insert' && items ? reinserted(draft, { ...reversal, items: items.values }, items) : reversal;
        draft.apply(edit);
        return [relocated(draft, record, edit)];
      }
      if (!this.authorship.isLater(record, resource)) {
        report.add(
          'warning',
          `this run has changed what a later config (${record.by ?? 'with no name'}) had written over; run that config again`,
          { resource, field: showAddress(record.at) },
        );
      }
      return [];
    });
    return { resource: resource.withObject(draft.object), records };
  }

  private undoLater(draft: Draft, entry: LaterRecord, reversal: Edit): void {
    if (reversal.op === 'remove') entry.items = applyUndoing(new Draft(draft.object), reversal);
    entry.undoing = describeEdit(draft, reversal, OPENLY).map((description) => ({ ...description, target: '' }))[0];
  }
}
