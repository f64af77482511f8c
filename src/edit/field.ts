// The edits that a step can make: set, change text, append, remove, and rename a key.
import type { Edit } from '../resource/draft.js';
import { describeType } from '../report/wording.js';
import { isString, OpenString } from '../resource/paths/open-string.js';
import { below, DECODED, formatAt, isOpening, type Place } from '../resource/paths/place.js';
import { typeOf } from '../yaml/scalar.js';
import { applySplices } from '../yaml/splice.js';
import { equal, isCollection, isList, isScalar, textOf, type Key, type Value } from '../yaml/value.js';
import type { ResourceEditor } from './editor.js';
import { fit, knownType } from './fit.js';
import type { FieldLog, Request, TextEdit } from './journal.js';
import { checkLength, splicesFor, type Part } from './part.js';
import { Refusal } from './refusal.js';

/** A field of the resource that is being edited. It need not exist yet, but its holder must by the time it is set. */
export class Field {
  constructor(
    private readonly editor: ResourceEditor,
    readonly place: Place,
    private readonly log: FieldLog | undefined,
    /** The value decides whether it is written, as below the field that the path reached. */
    private readonly byValue = false,
  ) {}

  /** Undefined if there is no such field. Of a large map or list, ask for `shape` or go `below` if you can. */
  get value(): Value | undefined {
    return this.editor.draft.get(this.place.route);
  }

  get shape(): 'absent' | 'null' | 'string' | 'scalar' | 'list' | 'map' {
    const found = this.editor.draft.peek(this.place.route);
    if (found === undefined || found === null) return found === null ? 'null' : 'absent';
    if (isString(found)) return 'string';
    return isList(found) ? 'list' : isCollection(found) ? 'map' : 'scalar';
  }

  /** Absent, or null. */
  get isBlank(): boolean {
    return (this.editor.draft.peek(this.place.route) ?? null) === null;
  }

  /** The same field, for a value that decides by itself whether it is set, removed or left alone. */
  asChosenByValue(): Field {
    return new Field(this.editor, this.place, this.log, true);
  }

  below(key: Key): Field {
    return new Field(this.editor, below(this.place, key), this.log, true);
  }

  /** The text that the field's base64 stands for. */
  decoded(): Field {
    if (!OpenString.decoded(this.editor.draft.peek(this.place.route))) {
      throw new Refusal('the field does not hold base64 text');
    }
    return new Field(this.editor, below(this.place, DECODED), this.log, this.byValue);
  }

  /** The JSON or YAML documents that a string holds, or the first that an empty one could. Undefined for other text. */
  documents(): Field[] | undefined {
    const open = OpenString.opened(this.editor.draft.peek(this.place.route), {
      open: 'document',
      format: formatAt(this.place),
    });
    return (
      open &&
      Array.from(
        { length: Math.max(open.parts.length, 1) },
        (_, index) => new Field(this.editor, below(this.place, open.stepTo(index)), this.log, this.byValue),
      )
    );
  }

  /** Writes the value as it is. */
  set(value: Value): void {
    this.replace(this.value, value, false);
  }

  /** Writes the value with the type that the field takes. `creates` says that the field would be made if it were missing. */
  fill(value: Value, creates = false): void {
    const { place, editor } = this;
    const old = this.value;
    const fitted = fit(value, old, place, editor, old === undefined);
    // Where only what stands there gives the type, a write that changes the type loses it.
    const isOpen = this.log !== undefined && old !== undefined && knownType(undefined, place, editor) === undefined;
    const retypes = isOpen && kindOf(old) !== kindOf(fitted);
    this.replace(old, fitted, retypes, isOpen && creates ? fit(value, undefined, place, editor, true) : undefined);
  }

  /** Changes parts of a scalar's text. `typed` gives the result its type. False if there is no such part. */
  editText(splicesIn: TextEdit, typed: (text: string) => Value = String): boolean {
    const old = this.value;
    const text = textOf(old);
    const splices = isCollection(old) ? [] : splicesIn(text);
    if (splices.length === 0) return false;
    checkLength(splices.reduce((sum, splice) => sum + splice.text.length, text.length));
    const value = typed(applySplices(text, splices));
    const { route } = this.place;
    if (old === undefined || old === null) {
      this.apply({ edit: { op: 'set', route, value: '' }, changes: true, byValue: false });
    }
    const edit: Edit = { op: 'splice', route, splices, value };
    this.apply(
      { edit, changes: !equal(old, value), byValue: this.byValue, redo: { splices: splicesIn, typed } },
      old,
      value,
    );
    return true;
  }

  /** Puts one text in the place of a part. False if there is no such part. */
  writePart(part: Part, text: string, typed: (text: string) => Value): boolean {
    return this.editText((standing) => {
      const found = splicesFor(standing, part, text);
      const pieces = this.log?.unfindablePieces(standing) ?? [];
      if (pieces.length === 0) return found;
      const apart = found.filter(({ start, end }) => pieces.every((piece) => end <= piece.start || start >= piece.end));
      return [...apart, ...pieces.map((piece) => ({ ...piece, text }))].toSorted((a, b) => a.start - b.start);
    }, typed);
  }

  /** Adds items to a list, by default at its end. */
  append(items: readonly Value[], position?: number): void {
    const list = this.editor.draft.peek(this.place.route) as Value;
    if (!isList(list)) throw new Refusal(`there is no list to add to, but ${describeType(list)}`);
    const edit: Edit = { op: 'insert', route: [...this.place.route, position ?? list.length], items };
    if (items.length > 0) {
      this.apply({ edit, changes: true, byValue: true }, undefined, items.length === 1 ? items[0] : items);
    }
  }

  /** Takes effect when the target is done with the resource, so that the positions of other fields hold until then. */
  remove(): void {
    const { route } = this.place;
    if (isOpening(route.at(-1))) throw new Refusal('a whole document of a string cannot be removed');
    this.editor.defer(this.place, () => {
      const old = this.value;
      this.apply({ edit: { op: 'remove', route }, changes: old !== undefined, byValue: this.byValue }, old, undefined);
    });
  }

  /** Takes effect as late as `remove`. The key keeps its place and its comment. */
  renameKey(key: string): void {
    const { route } = this.place;
    const old = route.at(-1);
    if (typeof old !== 'string') throw new Refusal('only an entry of a map has a key');
    this.editor.defer(this.place, () => {
      // The key that is in the way may be about to be renamed itself.
      this.editor.finishAt(route.with(-1, key));
      if (key !== old && this.editor.draft.peek(route.with(-1, key)) !== undefined) {
        throw new Refusal('the map has the new key already', key);
      }
      this.apply({ edit: { op: 'renameKey', route, key }, changes: key !== old, byValue: this.byValue }, old, key);
    });
  }

  private replace(old: Value | undefined, value: Value, retypes: boolean, ifAbsent?: Value): void {
    const { route } = this.place;
    const edit: Edit =
      old === undefined && typeof route.at(-1) === 'number'
        ? { op: 'insert', route, items: [value] }
        : { op: 'set', route, value };
    this.apply({ edit, changes: !equal(old, value), byValue: this.byValue || retypes, ifAbsent }, old, value);
  }

  private apply(request: Request, old?: Value, value?: Value): void {
    if (this.place.route.length === 0) throw new Refusal('a whole resource cannot be replaced or removed');
    this.editor.apply(request, this.log, old, value);
  }
}

function kindOf(value: Value): string {
  return isScalar(value) ? typeOf(value) : value === null ? 'null' : 'collection';
}
