// The edits that a step can make: set, change text, append, remove, and rename a key.
import type { Edit } from '../resource/draft.js';
import { describeType } from '../report/wording.js';
import { isString, OpenString } from '../resource/paths/open-string.js';
import { below, DECODED, formatAt, isOpening, type Place } from '../resource/paths/place.js';
import { applySplices } from '../yaml/splice.js';
import { isCollection, isList, textOf, type Key, type Value } from '../yaml/value.js';
import type { ResourceEditor } from './editor.js';
import { fit } from './fit.js';
import type { TextEdit } from './target.js';
import { checkLength, splicesFor, type Part } from './part.js';
import { Refusal } from './refusal.js';

/** A pattern holds shorter texts by chance, as in `[a-z]`. */
const SHORTEST_MARKER = 2;
/** As `__TOKEN__`, `<TOKEN>`, `%TOKEN%` or `{{ token }}`. */
const MARKER = /^(?:(__|[@%])[A-Z][A-Z_]*\1|<[A-Za-z_ -]+>|\{\{ *[\w.]+ *\}\})$/;

/** A field of the resource that is being edited. It need not exist yet, but its holder must by the time it is set. */
export class Field {
  constructor(
    private readonly editor: ResourceEditor,
    readonly place: Place,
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

  below(key: Key): Field {
    return new Field(this.editor, below(this.place, key));
  }

  /** The text that the field's base64 stands for. */
  decoded(): Field {
    if (!OpenString.decoded(this.editor.draft.peek(this.place.route))) {
      throw new Refusal('the field does not hold base64 text');
    }
    return new Field(this.editor, below(this.place, DECODED));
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
        (_, index) => new Field(this.editor, below(this.place, open.stepTo(index))),
      )
    );
  }

  /** Writes the value as it is. */
  set(value: Value): void {
    this.replace(this.value, value);
  }

  /** Writes the value with the type that the field takes. */
  fill(value: Value): void {
    const old = this.value;
    this.replace(old, fit(value, old, this.place, this.editor, old === undefined));
  }

  /** Changes parts of a scalar's text. `typed` gives the result its type. False if there is no such part. */
  editText(splicesIn: TextEdit, typed: (text: string) => Value = String): boolean {
    const old = this.value;
    const text = textOf(old);
    const splices = isCollection(old) ? [] : splicesIn(text);
    if (splices.length === 0) return false;
    checkLength(splices.reduce((sum, splice) => sum + splice.text.length, text.length));
    const value = typed(applySplices(text, splices));
    this.apply({ op: 'splice', route: this.place.route, splices, value }, old, value);
    return true;
  }

  /** Puts one text in the place of a part. False if there is no such part. */
  writePart(part: Part, text: string, typed: (text: string) => Value): boolean {
    const pattern = 'pattern' in part ? part.pattern.pattern().replaceAll('\\', '') : '';
    return this.editText(
      (standing) =>
        splicesFor(standing, part, text).map((splice) => {
          const old = standing.slice(splice.start, splice.end);
          const isSpelt = old.length >= SHORTEST_MARKER && pattern.includes(old);
          if (!isSpelt && !MARKER.test(old)) return splice;
          this.editor.noteMarker(old);
          return { ...splice, placeholder: true };
        }),
      typed,
    );
  }

  /** Adds items to a list, by default at its end. */
  append(items: readonly Value[], position?: number): void {
    const list = this.editor.draft.peek(this.place.route) as Value;
    if (!isList(list)) throw new Refusal(`there is no list to add to, but ${describeType(list)}`);
    const route = [...this.place.route, position ?? list.length];
    if (items.length > 0) this.apply({ op: 'insert', route, items }, undefined, items.length === 1 ? items[0] : items);
  }

  /** Takes effect when the target is done with the resource, so that the positions of other fields hold until then. */
  remove(): void {
    const { route } = this.place;
    if (isOpening(route.at(-1))) throw new Refusal('a whole document of a string cannot be removed');
    this.editor.defer(this.place, () => {
      this.apply({ op: 'remove', route }, this.value, undefined);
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
      this.apply({ op: 'renameKey', route, key }, old, key);
    });
  }

  private replace(old: Value | undefined, value: Value): void {
    const { route } = this.place;
    const isNewItem = old === undefined && typeof route.at(-1) === 'number';
    this.apply(isNewItem ? { op: 'insert', route, items: [value] } : { op: 'set', route, value }, old, value);
  }

  private apply(edit: Edit, old: Value | undefined, value: Value | undefined): void {
    if (this.place.route.length === 0) throw new Refusal('a whole resource cannot be replaced or removed');
    this.editor.apply(edit, old, value);
  }
}
