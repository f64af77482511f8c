// What is secret in a field that changes. Entries, explanations and diffs all go by this.
import { wordDifferences } from '../resource/text/differences.js';
import {
  child,
  getIn,
  isCollection,
  isList,
  textOf,
  type Key,
  type Mapping,
  type Path,
  type Value,
} from '../yaml/value.js';
import { mergeRanges, without, type Range } from './search/ranges.js';
import { isPublicField, isSecretField, isSecretObject, SECRET_KEYS } from './secret-fields.js';
import type { Secrets } from './secrets.js';

/** What a field's place says of its text. */
export interface Secrecy {
  readonly path: Path;
  /** `secret` is under a Secret's data, `named` has a name such as `password`, and `public` is an image, name or label. */
  readonly kind: 'secret' | 'named' | 'public' | 'other';
}

const SECRET_NAME = /passw(?:or)?d|passphrase|token|secret/i;
/** As in `secretName` or `tokenFile`, which only say where the secret is. */
const POINTER_NAME = /(?:name|namespace|ref|file|path|dir|url|store|class|type|ttl|seconds)s?$/i;
const SETTING = /([\w.-]+)["']?[ \t]*[=:][ \t]*/g;
const VALUE = /"((?:[^"\\\n]|\\.)*)|'([^'\n]*)|([^\r\n]*)/y;
const URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s/]+)(?=@)/g;
const PLACEHOLDER = /\$\([\w.-]+\)|(\$\{([\w.-]+)(?:\|[\w:]+)*(?::?[=-])?)((?:[^{}]|\{[^{}]*\})*)\}/g;
const PUNCTUATION = /(?<=^ *)- |[\s"'{}[\],:=]/gm;
const KEY_OF_LINE = /^[ \t]*["']?[A-Za-z_][\w.-]*["']?(?:[ \t]*=(?![=\n])|: )/;

function namesSecret(name: string): boolean {
  return SECRET_NAME.test(name) && !POINTER_NAME.test(name);
}

export function secrecyAt(object: Mapping, path: Path): Secrecy {
  const above = path.slice(0, -1);
  return secrecyBelow(
    { path: above, kind: isSecretField(object, above) ? 'secret' : 'other' },
    getIn(object, above),
    path.at(-1)!,
  );
}

/** Of one entry of a map or list. */
export function secrecyBelow(above: Secrecy, holder: Value | undefined, key: Key): Secrecy {
  const path = [...above.path, key];
  if (above.kind === 'secret' || (isSecretObject(holder) && SECRET_KEYS.includes(key))) return { path, kind: 'secret' };
  if (isPublicField(path)) return { path, kind: 'public' };
  const beside = (other: Key): string => textOf(child(holder, other));
  // A variable has its name beside its value, and an argument its flag before it.
  const name =
    key === 'value' ? beside('name') : typeof key === 'string' ? key : /^--?[\w.-]+$/.exec(beside(key - 1))?.[0];
  return { path, kind: namesSecret(name ?? '') ? 'named' : 'other' };
}

function rangeAt(start: number, text: string): Range {
  return { start, end: start + text.length };
}

/** Each placeholder, and its default. */
function placeholdersIn(text: string): { whole: Range; name: string; fallback: Range }[] {
  return Array.from(
    text.includes('$') ? text.matchAll(PLACEHOLDER) : [],
    ({ 0: whole, 1: head = '', 2: name = '', 3: rest = '', index }) => ({
      whole: rangeAt(index, whole),
      name,
      fallback: rangeAt(index + head.length, rest),
    }),
  );
}

function wholeLines(text: string): Range[] {
  return [{ start: 0, end: text.trimEnd().length }];
}

/** The old values that a key, a variable's name or a URL shows to be secret. */
function secretByName(text: string, { kind }: Secrecy): Range[] {
  if (kind === 'public' || /^(?:true|false)?$/.test(text)) return [];
  const ranges = kind === 'other' ? [] : wholeLines(text);
  for (const { 0: head, 1: key, index } of SECRET_NAME.test(text) ? text.matchAll(SETTING) : []) {
    if (!namesSecret(key!)) continue;
    VALUE.lastIndex = index + head.length;
    const [matched, ...forms] = VALUE.exec(text)!;
    const value = forms.find((form) => form !== undefined)!;
    if (!/^(?:true|false),?$/.test(value)) {
      ranges.push(rangeAt(VALUE.lastIndex - (forms[2] ?? matched.slice(1)).length, value));
    }
  }
  for (const { 0: url, 1: password, index } of text.includes('://') ? text.matchAll(URL_PASSWORD) : []) {
    ranges.push(rangeAt(index + url.length - password!.length, password!));
  }
  const placeholders = placeholdersIn(text);
  const syntax = placeholders.flatMap(({ whole, fallback }) => without([whole], [fallback]));
  return without(
    [...ranges, ...placeholders.flatMap(({ name, fallback }) => (namesSecret(name) ? fallback : []))],
    syntax,
  );
}

export function secretInNew(text: string, { path, kind }: Secrecy, secrets: Secrets): Range[] {
  if (kind === 'secret') return secrets.allows(text) ? [] : wholeLines(text);
  return secrets
    .findAt(text, path)
    .filter(
      ({ start, end, moved, byChance }) =>
        moved || (kind !== 'public' && !byChance) || secrets.belongsTo(path, text.slice(start, end)),
    );
}

/** In a document that has a key which a step removes: that key, and the punctuation that makes it a document. */
function structureOf(text: string, secrets: Secrets): Range[] {
  const keys = [...text.matchAll(SETTING)].flatMap(({ 1: key, index }) =>
    secrets.isKey(key!) ? rangeAt(index, key!) : [],
  );
  const punctuation = keys.length > 0 ? text.matchAll(PUNCTUATION) : [];
  return [...keys, ...Array.from(punctuation, ({ 0: found, index }) => rangeAt(index, found))];
}

/** `replaced` are the parts of the text that a secret took the place of. */
export function secretInOld(
  text: string,
  secrecy: Secrecy,
  secrets: Secrets,
  replaced: readonly Range[] = [],
): Range[] {
  if (secrecy.kind === 'public') return [];
  const placeholders = placeholdersIn(text).map(({ whole }) => whole);
  const found = secrecy.kind === 'secret' ? [] : secretInNew(text, secrecy, secrets);
  return without(
    [...secretByName(text, secrecy), ...without([...found, ...replaced], placeholders)],
    [...secrets.markersIn(text), ...(secrecy.kind === 'secret' ? structureOf(text, secrets) : [])],
  );
}

/** `isLine` says that both are lines of a longer text. Their key then stays readable, so that the line can be found. */
export function secretInChange(
  was: string,
  now: string,
  secrecy: Secrecy,
  secrets: Secrets,
  isLine = false,
): { was: Range[]; now: Range[] } {
  const inNow = mergeRanges(secretInNew(now, secrecy, secrets));
  // What a secret replaces is likely the one before it.
  const replaced = (inNow.length > 0 ? wordDifferences(was, now) : []).filter(({ newStart, newEnd }) =>
    inNow.some(({ start, end }) => start < newEnd && newStart < end),
  );
  const inWas = secretInOld(was, secrecy, secrets, replaced);
  const key = isLine && secrecy.kind === 'secret' ? KEY_OF_LINE.exec(now)?.[0] : undefined;
  const readable = key !== undefined && was.startsWith(key) ? [rangeAt(0, key)] : [];
  return { was: without(inWas, readable), now: without(inNow, readable) };
}

/** Makes secret, wherever else it stands, what names show to be secret in a value that a run takes away. */
export function noteOldValue(value: Value, secrecy: Secrecy, secrets: Secrets): void {
  if (secrecy.kind === 'secret') return;
  if (!isCollection(value)) {
    const text = textOf(value);
    for (const { start, end } of secretByName(text, secrecy)) secrets.addHidden(text.slice(start, end), secrecy.path);
    return;
  }
  for (const key of isList(value) ? value.keys() : Object.keys(value)) {
    noteOldValue(child(value, key)!, secrecyBelow(secrecy, value, key), secrets);
  }
}
