// One target's work on one resource. Every edit of every step passes through here, where it is limited, explained
// and kept out of print if it is secret.
import type { Kinds } from '../kubernetes/kinds.js';
import { containerListMerge, type ListMerge } from '../kubernetes/merge-keys.js';
import type { Draft, Edit, WrittenPath } from '../resource/draft.js';
import { fail, showPath, type Report, type Subject } from '../report/report.js';
import { isPublicField, isSecretField } from '../secrets/secret-fields.js';
import type { Secrets } from '../secrets/secrets.js';
import { describeMiss } from '../select/field-miss.js';
import type { FieldPath } from '../resource/paths/field-path.js';
import { FieldWalk } from '../select/field-walk.js';
import type { Creator, Found } from '../select/found.js';
import { placeAt, routeKey, type Place, type Route } from '../resource/paths/place.js';
import { noteFieldUsed } from '../report/repeated-keys.js';
import type { Resource } from '../resource/resource.js';
import { count, LIMITS } from '../yaml/limits.js';
import { measure } from '../yaml/measure.js';
import { equal, textOf, type Path, type Value } from '../yaml/value.js';
import { containerFor } from './create.js';
import { explainEdit, showField } from './explain.js';
import { Field } from './field.js';
import { fit, type Typing } from './fit.js';
import type { Carried, Target } from './target.js';
import { checkKeyValueEdit } from './key-value.js';
import type { Usage } from './usage.js';
import { Refusal, refusing } from './refusal.js';

export interface PathOptions {
  readonly create?: boolean;
  readonly optional?: boolean;
  readonly base64?: boolean;
}

/** Returned by a visitor for a field that has nothing for it, such as text that a pattern does not match. */
export interface Unmatched {
  readonly reason: string;
  /** What was looked in. */
  readonly value: Value;
  readonly isKey?: boolean;
}

export type Visitor = (field: Field) => Unmatched | void;

export interface EditorContext {
  readonly report: Report;
  readonly kinds: Kinds;
  readonly usage: Usage;
  /** What all editors of the run have written. */
  readonly total: { characters: number };
}

/** What a secret replaces is likely the one before it. */
function noteReplaced(edit: Edit, old: Value | undefined, secrets: Secrets): void {
  if (edit.op === 'set' && old !== undefined) secrets.addReplaced(old, edit.value);
  for (const splice of edit.op === 'splice' ? edit.splices : []) {
    if (!('placeholder' in splice)) secrets.addReplaced(textOf(old).slice(splice.start, splice.end), splice.text);
  }
}

/** What the path of a removal spells out is no secret, and must be there for the path to find it again. */
function noteSpelt({ segments }: FieldPath, secrets: Secrets): void {
  for (const segment of segments) {
    if (segment.type === 'key' || segment.type === 'match') secrets.addKey(segment.key);
    if (segment.type === 'match' && segment.literal) secrets.addMarker(segment.literal);
  }
}

export class ResourceEditor implements Typing {
  /** The fields that were written, also with what they held already. */
  readonly written: WrittenPath[] = [];
  /** The fields that were given the name of a resource which awaits its hash suffix. */
  readonly hashedNames: { readonly hashed: Resource; readonly path: Path }[] = [];
  changed = false;
  private readonly deferred = new Map<string, { place: Place; action: () => void }>();

  constructor(
    readonly resource: Resource,
    readonly draft: Draft,
    private readonly context: EditorContext,
    private readonly target: Target | undefined,
    private readonly carried: Carried | undefined,
  ) {}

  declared({ path, inside }: Place): ReturnType<Typing['declared']> {
    return inside ? undefined : this.context.kinds.fieldType(this.resource.id, path);
  }

  /** Undefined where no schema says. */
  listMerge({ path, inside }: Place): ListMerge | undefined {
    return (inside ? undefined : this.context.kinds.listMerge(this.resource.id, path)) ?? containerListMerge(path);
  }

  /** Visits each field that the path reaches. To reach none is an error, unless it is optional; then it gives false. */
  each(path: FieldPath, options: PathOptions, visit: Visitor): boolean {
    const { report } = this.context;
    const walk = new FieldWalk(this.draft.root, path, {
      base64: options.base64,
      create: options.create ? this.creator() : undefined,
    });
    if (walk.hasNoPod) {
      report.explain?.(3, 'skip', `${path.text}: skipped, as the resource has no pod template`);
      return false;
    }
    this.context.usage.paths.add(path);
    let reached = false;
    let unmatched: (Unmatched & Found) | undefined;
    for (const found of walk.found) {
      const verdict = this.visit(found, visit);
      if (verdict) unmatched = { ...verdict, ...found };
      else reached = true;
    }
    if (this.deferred.size > 0) noteSpelt(path, report.secrets);
    // Behind a wildcard, text of other formats is passed over, unless it seems to hold the field.
    const suspect = walk.unreadable.find(
      ({ segment, value }) => segment.type !== 'key' || textOf(value).includes(segment.key),
    );
    if (reached) {
      if (suspect) this.warn(`${describeMiss(suspect, path, this.draft.root)}, so it is left as it is`, path.text);
      return true;
    }
    const reason = (): string =>
      unmatched
        ? `${unmatched.reason} ${unmatched.isKey ? `the key ${showPath(unmatched.place.path, this.draft.root)}` : showField(this.draft, unmatched.value, unmatched.place)}`
        : `cannot ${options.create ? 'create' : 'find'} the field: ${describeMiss(walk.miss!, path, this.draft.root)}`;
    if (!options.optional || suspect) {
      const advice = `${unmatched ? '' : 'options.create adds a missing field; '}options.optional skips the resource`;
      throw fail(reason() + (suspect || options.create ? '' : ` (${advice})`), this.subject(path.text));
    }
    report.explain?.(3, 'skip', `${path.text}: skipped, as it is optional: ${reason()}`);
    return false;
  }

  /** Visits one field that the step has found by itself. Missing maps on the way to it are made. */
  at(path: Route, visit: (field: Field) => void): void {
    const needs: Found['needs'][number][] = [];
    for (let length = path.length - 1; length > 0; length--) {
      const holder = path.slice(0, length);
      if ((this.draft.peek(holder) ?? null) !== null) break;
      needs.unshift({ place: placeAt(holder), value: {} });
    }
    this.visit({ place: placeAt(path), needs }, visit);
  }

  warn(text: string, field: Place | string): void {
    this.context.report.add('warning', text, this.subject(field));
  }

  subject(field: Place | string): Subject {
    return { at: this.target?.at, resource: this.resource, field: typeof field === 'string' ? field : field.path };
  }

  /** For `Field`. */
  apply(edit: Edit, old: Value | undefined, value: Value | undefined): void {
    const changed = !equal(old, value);
    const { report, total } = this.context;
    const place = placeAt(edit.route);
    if (place.inside?.format) checkKeyValueEdit(edit, this.draft);
    if (changed && value !== undefined) {
      const { characters, depth } = measure(value);
      if ((total.characters += characters) > LIMITS.writtenCharacters) {
        throw new Refusal(
          `replacements would write more than the limit of ${count(LIMITS.writtenCharacters)} characters`,
        );
      }
      if (place.path.length + depth > LIMITS.depth) {
        throw new Refusal(`the result would be nested deeper than the limit of ${LIMITS.depth} levels`);
      }
    }
    if (changed) this.change(edit);
    if (!this.target || (old === undefined && value === undefined)) return;
    if (edit.op === 'splice') this.written.push(Object.assign([...place.path], { splices: edit.splices }));
    else if (edit.op === 'renameKey') this.written.push(place.path.with(-1, edit.key));
    else if (edit.op !== 'remove') this.written.push(place.path);
    this.noteWritten(this.carried, place);
    noteFieldUsed(this.resource, place.path);
    if (changed && !isPublicField(place.path)) noteReplaced(edit, old, report.secrets);
    if (report.explain) explainEdit(edit, { place, changed, old, value }, this.draft, report);
  }

  /** For `Field`. */
  noteMarker(text: string): void {
    this.context.report.secrets.addMarker(text);
  }

  /** For a step that writes several values in one edit: this one has gone into that field. */
  noteWritten(carried: Carried | undefined, { path }: Place): void {
    if (!carried) return;
    carried.onWrite?.(path);
    if (isSecretField(this.draft.root, path)) this.context.report.secrets.add(carried.value);
    if (carried.hashed) this.hashedNames.push({ hashed: carried.hashed, path });
  }

  /** For `Field`. */
  defer(place: Place, action: () => void): void {
    this.deferred.set(routeKey(place.route), { place, action });
  }

  /** Inner fields and later items go first, so that no edit moves the place of the next. */
  finish(): void {
    const position = ({ route }: Place): number => (typeof route.at(-1) === 'number' ? (route.at(-1) as number) : -1);
    if (this.deferred.size === 0) return;
    const waiting = [...this.deferred.values()].toSorted(
      (a, b) => b.place.route.length - a.place.route.length || position(b.place) - position(a.place),
    );
    for (const { place } of waiting) this.finishAt(place.route);
  }

  /** Makes the edit that waits at a field, if one does. */
  finishAt(route: Route): void {
    const waiting = this.deferred.get(routeKey(route));
    this.deferred.delete(routeKey(route));
    if (waiting) this.refusingAt(waiting.place, waiting.action);
  }

  private change(edit: Edit): void {
    this.draft.apply(edit);
    this.changed = true;
  }

  private visit({ place, needs }: Found, visit: Visitor): Unmatched | void {
    return this.refusingAt(place, () => {
      for (const {
        place: { route },
        value,
      } of needs) {
        const isNewItem = typeof route.at(-1) === 'number' && this.draft.peek(route) === undefined;
        this.change(isNewItem ? { op: 'insert', route, items: [value] } : { op: 'set', route, value });
      }
      return visit(new Field(this, place));
    });
  }

  private creator(): Creator {
    return {
      container: (place, next) => this.refusingAt(place, () => containerFor(place, next, this)),
      itemKey: (text, place) => this.refusingAt(place, () => fit(text, undefined, place, this, true)),
    };
  }

  private refusingAt<T>(place: Place, stage: () => T): T {
    return refusing(
      () => this.subject(place),
      stage,
      (value) => showField(this.draft, value, place),
    );
  }
}
