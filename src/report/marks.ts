// Secrets become known as a run goes on, so a message carries the user's text in marks until it is printed.
import { renderFlow, YAML_FLOW } from '../yaml/render.js';
import { doubleQuoted } from '../yaml/scalar.js';
import { isCollection, textOf, type Value } from '../yaml/value.js';
import type { Secrecy } from '../secrets/changes.js';
import type { Range } from '../secrets/search/ranges.js';
import { blank, HIDDEN, type Secrets } from '../secrets/secrets.js';

const LONGEST_SHOWN = 120;
/** How many characters an excerpt has on each side of what it is about. */
const CONTEXT = 30;

/** No input can spell a mark, as it cannot know this. Marks are ASCII, so quoting a message does not break them. */
const TAG = `<${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}:`;
const MARK = new RegExp(`${TAG}(\\w+):([\\w-]*)>`, 'g');
const QUOTED = /(?<=^|[\s(=:])"(?:[^"\\\n]|\\.)*"/g;

/** A string stays one; anything else is held as flow YAML. */
type Kind = 'string' | 'flow' | 'text' | 'key' | 'suggestion' | 'excerpt' | 'change';

export function mark(kind: Kind, text: string): string {
  return `${TAG}${kind}:${Buffer.from(JSON.stringify(text)).toString('base64url')}>`;
}

export function markValue(value: Value): string {
  if (typeof value === 'string') return mark('string', value);
  return mark('flow', isCollection(value) || value === null ? renderFlow(value, YAML_FLOW) : textOf(value));
}

/** The mark holds all of the text, as a piece of a secret cannot be recognised once it is cut out. */
export function markExcerpt(text: string, about: Range): string {
  const fits = doubleQuoted(text).length <= LONGEST_SHOWN;
  return fits ? markValue(text) : mark('excerpt', JSON.stringify([text, about]));
}

/** One side of a change to a scalar. What is secret in the old text depends on the new. */
export function markChange(
  side: 'was' | 'now',
  was: Value | undefined,
  now: Value | undefined,
  secrecy: Secrecy,
): string {
  const isString = typeof (side === 'was' ? was : now) === 'string';
  const change: MarkedChange = { side, isString, was: textOf(was), now: textOf(now), secrecy };
  return mark('change', JSON.stringify(change));
}

interface MarkedChange {
  readonly side: 'was' | 'now';
  readonly isString: boolean;
  readonly was: string;
  readonly now: string;
  readonly secrecy: Secrecy;
}

export interface Rendering {
  readonly secrets?: Secrets;
  /** Values are not cut short. */
  readonly whole?: boolean;
}

function renderExcerpt(text: string, about: Range, rendering: Rendering): string {
  const [from, to] = [Math.max(about.start - CONTEXT, 0), Math.min(about.end + CONTEXT, text.length)];
  rendering.secrets?.addNested(text);
  const hidden = (rendering.secrets?.find(text) ?? [])
    .filter(({ start, end }) => start < to && end > from)
    .map(({ start, end }) => ({ start: Math.max(start, from) - from, end: Math.min(end, to) - from }));
  const safe = blank(text.slice(from, to), hidden);
  if (safe.trim() === HIDDEN) return HIDDEN;
  return renderMark('string', `${from > 0 ? '…' : ''}${safe}${to < text.length ? '…' : ''}`, {
    whole: rendering.whole,
  });
}

function renderChange(change: MarkedChange, { secrets, whole }: Rendering): string {
  const { secretInChange } = require('../secrets/changes.js') as typeof import('../secrets/changes.js');
  const { side, isString, was, now, secrecy } = change;
  const text = change[side];
  secrets?.addNested(text);
  const hidden = secrets
    ? [...secretInChange(was, now, secrecy, secrets)[side], ...secrets.findAt(text, secrecy.path)]
    : [];
  return renderMark(isString ? 'string' : 'flow', blank(text, hidden), { whole });
}

function renderMark(kind: Kind, text: string, rendering: Rendering): string {
  const { secrets, whole } = rendering;
  if (kind === 'excerpt') return renderExcerpt(...(JSON.parse(text) as [string, Range]), rendering);
  if (kind === 'change') return renderChange(JSON.parse(text) as MarkedChange, rendering);
  if (kind === 'key') return secrets?.hideInKey(text) ?? text;
  // A value may hold a Secret that is in neither the input nor, if the run failed, the output.
  if (kind === 'string' || kind === 'flow') secrets?.addNested(text);
  const safe = secrets?.hide(text) ?? text;
  if (kind === 'text') return safe;
  // That a secret is close to what the user wrote would give it away.
  if (kind === 'suggestion') return safe === text ? `; did you mean ${doubleQuoted(text)}?` : '';
  if (safe.trim() === HIDDEN) return HIDDEN;
  const shown = kind === 'string' ? doubleQuoted(safe) : safe;
  return shown.length > LONGEST_SHOWN && !whole ? `${shown.slice(0, LONGEST_SHOWN)}…` : shown;
}

/** A message as the user gets it. Quoted text that lacks a mark is mostly the user's too, and is searched as a key is. */
export function render(message: string, rendering: Rendering = {}): string {
  const guarded = message.replace(QUOTED, (quoted) =>
    quoted.includes(TAG) ? quoted : (rendering.secrets?.hideInKey(quoted) ?? quoted),
  );
  return renderMarks(guarded, rendering);
}

function renderMarks(message: string, rendering: Rendering): string {
  return message.replace(MARK, (_, kind: Kind, encoded: string) => {
    const text = JSON.parse(Buffer.from(encoded, 'base64url').toString()) as string;
    return renderMark(kind, renderMarks(text, rendering), rendering);
  });
}
