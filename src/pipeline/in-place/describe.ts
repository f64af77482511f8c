// Turns an edit into the records from which it can be undone.
import type { Draft, Edit } from '../../resource/draft.js';
import type { Address, WriteRecord } from '../../history/write-record.js';
import { isOpening, routeKey, type Route } from '../../resource/paths/place.js';
import { renderFlow, YAML_FLOW } from '../../yaml/render.js';
import { typeOf } from '../../yaml/scalar.js';
import { applySplices } from '../../yaml/splice.js';
import { equal, isCollection, isList, isMapping, isScalar, textOf, type Value } from '../../yaml/value.js';
import { addressOf } from './address.js';
import { digestOfText, digestOfValue, labelBefore } from './fingerprint.js';
import { framed, isExact, locate, positionsOf, scoreOf, type Position } from './locate.js';
import { distinctionOf } from './twins.js';

export type Description = Omit<WriteRecord, 'by' | 'up' | 'target'>;

/** What may go into a record. */
export interface Discretion {
  /** `text` is at or in the field at `route`. `within` is the longer text that it was cut from. */
  isSecret(text: string, route: Route, within?: string): boolean;
  /** It is no secret, as the config spells it out. A piece of a text comes with the route of its field. */
  isLiteral(text: string, pieceOf?: Route): boolean;
  /** The longest old value that is stored. */
  readonly longest: number;
}

/** For descriptions that never leave memory. */
export const OPENLY: Discretion = { isSecret: () => false, isLiteral: () => true, longest: Infinity };

/** A pattern may not match it, so it must be one that can be searched for. */
const STAND_IN_PIECE = 'xstandinx';
const SIDE = 16;
/** A shape says less, so it takes more of one to tell places apart. */
const SHAPED_SIDE = 32;

/** Of the same type. A map or a list keeps what `isKept` allows, so that a path can still find it by its name. */
function standInFor(value: Value, isKept: (text: string) => boolean): Value {
  const inner = (item: Value): Value => (isScalar(item) && isKept(textOf(item)) ? item : standInFor(item, isKept));
  if (value === null || isList(value)) return value && value.map(inner);
  if (isMapping(value)) {
    return Object.fromEntries(
      Object.entries(value).flatMap(([key, item]) => (isKept(key) ? [[key, inner(item)]] : [])),
    );
  }
  return { string: 'x', integer: 0, number: 0.5, boolean: false }[typeOf(value)];
}

/** The keys of a Secret's data are not secret, but those inside one of its values are. */
function keyHolder(route: Route): Route {
  return route.some(isOpening) ? route : [];
}

function sidesOf(
  text: string,
  offset: number,
  length: number,
  byShape: boolean | undefined,
): Pick<WriteRecord, 'left' | 'right' | 'label'> {
  const frame = framed(text, byShape);
  const [side, end] = [byShape ? SHAPED_SIDE : SIDE, offset + 1 + length];
  return {
    left: frame.slice(Math.max(offset + 1 - side, 0), offset + 1),
    right: frame.slice(end, end + side),
    ...(byShape && { label: labelBefore(text, offset) }),
  };
}

/** Adds what tells this place from others that the description fits. */
function placed<T extends Description>(
  draft: Draft,
  description: T,
  route: Route,
  offset = 0,
  discretion?: Discretion,
): T {
  const record = { ...description, target: '' };
  const key = routeKey(route);
  const positions = positionsOf(draft, record);
  const own = positions.find((position) => position.offset === offset && routeKey(position.route) === key);
  if (!own) return description;
  const exact = positions.filter((position) => isExact(position, record));
  if (exact.length > 1) {
    const twins = exact.filter((position) => position !== own).map((position) => position.route);
    const distinction = discretion && distinctionOf(draft, description, route, twins, discretion.isSecret);
    return { ...description, nth: exact.indexOf(own), of: exact.length, ...distinction };
  }
  // With no digest, every offset is a place, and those within the piece would tell of what it holds.
  const isWithin = (position: Position): boolean =>
    position === own ||
    (description.digest === undefined &&
      position.route === own.route &&
      Math.abs(position.offset - offset) < description.length!);
  const rival = positions.reduce(
    (most, position) => (isWithin(position) ? most : Math.max(most, scoreOf(position))),
    -1,
  );
  return rival < 0 ? description : { ...description, rival };
}

class Describer {
  constructor(
    private readonly draft: Draft,
    private readonly discretion: Discretion,
  ) {}

  describe(edit: Edit): Description[] {
    const { draft } = this;
    const { route } = edit;
    const old = edit.op === 'insert' ? undefined : draft.get(route);
    if (edit.op === 'splice' && typeof old === 'string' && applySplices(old, edit.splices) === textOf(edit.value)) {
      return this.spliced(edit, old);
    }
    if (edit.op === 'remove') return [this.removed(edit)];
    draft.apply(edit);
    if (edit.op === 'insert') {
      const at = this.addressOf(route);
      return [this.placed({ op: 'insert', at, length: edit.items.length, ...this.digestOf(edit.items, route) }, route)];
    }
    if (edit.op === 'renameKey') {
      const at = [...this.addressOf(route).slice(0, -1), {}];
      const description = {
        op: 'key',
        at,
        ...this.was(route.at(-1) as string, keyHolder(route)),
        ...this.digestOf(edit.key, keyHolder(route)),
      } as const;
      return [this.placed(description, route.with(-1, edit.key))];
    }
    return [
      this.placed(
        { op: 'set', at: this.addressOf(route), ...this.was(old, route), ...this.digestOf(edit.value, route) },
        route,
      ),
    ];
  }

  private addressOf(route: Route): Address {
    const { isLiteral, isSecret } = this.discretion;
    return addressOf(this.draft, route, (text, here) => isLiteral(text) || !isSecret(text, keyHolder(here)));
  }

  private placed(description: Description, route: Route, offset = 0): Description {
    return placed(this.draft, description, route, offset, this.discretion);
  }

  /** Of several items, the description holds the first. */
  private removed(edit: Edit & { op: 'remove' }): Description {
    const { route } = edit;
    const last = route.at(-1);
    const was = this.was(this.draft.get(route), route);
    this.draft.apply(edit);
    const at = this.addressOf(route);
    if (typeof last === 'string' && at.at(-1) !== last) return { op: 'gone', at, standIn: true };
    return this.placed(
      { op: 'remove', at, ...was, ...(typeof last === 'number' && { index: last }) },
      route.slice(0, -1),
    );
  }

  /** One record for each piece, as if they had been written in turn. */
  private spliced({ route, splices, value }: Edit & { op: 'splice' }, old: string): Description[] {
    const { isSecret } = this.discretion;
    let text = old;
    const descriptions = splices.flatMap((splice): Description[] => {
      const was = old.slice(splice.start, splice.end);
      if (was === splice.text) return [];
      const offset = splice.start + text.length - old.length;
      const [head, tail] = [text.slice(0, offset), text.slice(offset + was.length)];
      text = head + splice.text + tail;
      this.draft.apply({ op: 'set', route, value: text });
      const shape = isSecret(head, route, text) || isSecret(tail, route, text);
      const isHidden = splice.text !== '' && isSecret(splice.text, route, text);
      const cut = isHidden ? was.lastIndexOf(splice.text) : -1;
      const placeholder = cut < 0 ? { was } : { was: was.slice(0, cut) + was.slice(cut + splice.text.length), cut };
      const description: Description = {
        op: 'text',
        at: this.addressOf(route),
        ...('placeholder' in splice || was === '' ? placeholder : this.wasPiece(was, route, old)),
        length: splice.text.length,
        ...(splice.text !== '' && !isHidden && { digest: digestOfText(splice.text) }),
        ...sidesOf(text, offset, splice.text.length, shape),
        ...(shape && { shape }),
      };
      return [this.placed(description, route, offset)];
    });
    this.draft.apply({ op: 'set', route, value });
    return descriptions;
  }

  private wasPiece(was: string, route: Route, within: string): Partial<Description> {
    const description = this.was(was, route, within);
    return description.standIn ? { ...description, was: STAND_IN_PIECE } : description;
  }

  private was(old: Value | undefined, route: Route, within?: string): Partial<Description> {
    if (old === undefined) return {};
    const { isLiteral, isSecret, longest } = this.discretion;
    const spelt = (value: Value): Partial<Description> =>
      typeof value === 'string' ? { was: value } : { wasYaml: renderFlow(value, YAML_FLOW) };
    const text = Object.values(spelt(old))[0] as string;
    const isKept = (each: string): boolean =>
      each.length <= longest &&
      (each === '' || isLiteral(each, within === undefined ? undefined : route) || !isSecret(each, route, within));
    const standIn = old === null || isKept(text) ? old : standInFor(old, isKept);
    return equal(standIn, old) && (isCollection(old) || isKept(text) || old === null)
      ? spelt(old)
      : { ...spelt(standIn), standIn: true };
  }

  private digestOf(value: Value, route: Route): Partial<Description> {
    const shape = this.discretion.isSecret(typeof value === 'string' ? value : renderFlow(value, YAML_FLOW), route);
    return { digest: digestOfValue(value, shape), ...(shape && { shape }) };
  }
}

/** Applies the edit to the draft. */
export function describeEdit(draft: Draft, edit: Edit, discretion: Discretion): Description[] {
  return new Describer(draft, discretion).describe(edit);
}

/** A record whose write has just been made again by `edit`, where what stands around it may have changed. */
export function relocated(draft: Draft, record: WriteRecord, edit: Edit): WriteRecord {
  const offset = edit.op === 'splice' ? edit.splices[0]!.start : 0;
  const route =
    edit.op === 'renameKey'
      ? edit.route.with(-1, edit.key)
      : edit.op === 'remove'
        ? edit.route.slice(0, -1)
        : edit.route;
  const found = locate(draft, record);
  if (typeof found === 'object' && found.offset === offset && routeKey(found.route) === routeKey(route)) return record;
  const { nth: _nth, of: _of, rival: _rival, ...rest } = record;
  const sides = edit.op === 'splice' && sidesOf(textOf(edit.value), offset, record.length!, record.shape);
  return placed(draft, { ...rest, ...sides }, route, offset);
}
