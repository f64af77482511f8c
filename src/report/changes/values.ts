// A changed field as lines, with its secrets hidden. Values are compared first, so a changed secret still shows as one.
import { formatPath } from '../../resource/paths/field-path.js';
import type { Occurrence } from '../../secrets/search/finder.js';
import { mergeRanges, rangeFinder, type Range } from '../../secrets/search/ranges.js';
import { isSecretObject, secretDepth, SECRET_KEYS } from '../../secrets/secret-fields.js';
import { blank, HIDDEN, type Secrets } from '../../secrets/secrets.js';
import { KUBECTL_BLOCK, renderAfterLead, renderDocument } from '../../yaml/render.js';
import {
  isCollection,
  isList,
  isMapping,
  mapValues,
  textOf,
  type Key,
  type Mapping,
  type Path,
  type Value,
} from '../../yaml/value.js';
import { align, type FieldChange, type Found } from './fields.js';
import { indented, linesOf, type Line } from './lines.js';

/** How many unchanged lines are shown around a changed one. */
const CONTEXT = 2;

/** Of a Secret's data, only the keys show. */
function withoutValues(data: Value, secrets: Secrets): Value {
  const hide = (value: Value): Value => (secrets.allows(textOf(value)) ? value : HIDDEN);
  return isMapping(data) ? mapValues(data, hide) : hide(data);
}

/** A short secret counts in its own fields, and in a text that may be its Secret. */
function secretsIn(text: string, path: Path, secrets: Secrets): Occurrence[] {
  return text.includes('Secret') ? secrets.find(text) : secrets.findAt(text, path);
}

export function safeText(text: string, path: Path, secrets: Secrets): string {
  return blank(text, secretsIn(text, path, secrets));
}

function withoutSecrets(value: Value, path: Path, secrets: Secrets): Value {
  if (isList(value)) return value.map((item, index) => withoutSecrets(item, [...path, index], secrets));
  if (!isMapping(value)) {
    const safe = safeText(textOf(value), path, secrets);
    return safe === textOf(value) ? value : safe;
  }
  const isData = (key: string): boolean => SECRET_KEYS.includes(key) && isSecretObject(value);
  const taken = new Set<string>();
  const entries = Object.entries(value).map(([key, each]): [string, Value] => {
    let shown = secrets.hideInKey(key);
    // Two keys that are hidden must stay two.
    while (taken.has(shown)) shown += "'";
    taken.add(shown);
    return [shown, isData(key) ? withoutValues(each, secrets) : withoutSecrets(each, [...path, key], secrets)];
  });
  return Object.fromEntries(entries);
}

/** The name and namespace stand in the title, so overlays that differ only in those share these lines. */
export function newResourceLines(object: Mapping, secrets: Secrets): Line[] {
  const shown = { ...(withoutSecrets(object, [], secrets) as Mapping) };
  if (isMapping(shown.metadata)) {
    const others = Object.entries(shown.metadata).filter(([key]) => key !== 'name' && key !== 'namespace');
    if (others.length > 0) shown.metadata = Object.fromEntries(others);
    else delete shown.metadata;
  }
  return linesOf('+', renderDocument(shown));
}

/** The lines of a text, each with what it has of a secret blanked. A secret may span lines. */
function safeLines(text: string, path: Path, secrets: Secrets): string[] {
  const rangeAt = rangeFinder(mergeRanges(secretsIn(text, path, secrets)));
  let start = 0;
  return text.split('\n').map((line) => {
    const within: Range[] = [];
    for (let range = rangeAt(start + line.length - 1); range && range.end > start; range = rangeAt(range.start - 1)) {
      within.push({ start: Math.max(range.start - start, 0), end: Math.min(range.end - start, line.length) });
    }
    start += line.length + 1;
    return blank(line, within);
  });
}

/** What a secret replaces is likely the secret's last value. */
function writesSecret({ value, path }: Found, secrets: Secrets): boolean {
  if (!isCollection(value)) return secrets.findAt(textOf(value), path).some(({ moved }) => moved);
  const entries: [Key, Value][] = isList(value) ? [...value.entries()] : Object.entries(value);
  return entries.some(([key, each]) => writesSecret({ value: each, path: [...path, key] }, secrets));
}

function textLines(before: string, after: string, path: Path, secrets: Secrets): Line[] {
  // A line break that both end with starts no line.
  const [oldText, newText] = [before, after].map((text) =>
    before.endsWith('\n') && after.endsWith('\n') ? text.slice(0, -1) : text,
  );
  const [oldLines, newLines] = [oldText!.split('\n'), newText!.split('\n')];
  const [oldShown, newShown] = [safeLines(oldText!, path, secrets), safeLines(newText!, path, secrets)];
  const stretches = align(oldLines, newLines);
  const added = (indexes: readonly number[], sign: Line['sign']): Line[] =>
    indexes.map((index) => ({ sign, text: newShown[index]! }));
  return stretches.flatMap((stretch, position): Line[] => {
    if (!stretch.isSame) {
      const isReplaced = writesSecret(
        { value: stretch.after.map((index) => newLines[index]).join('\n'), path },
        secrets,
      );
      const removed = stretch.before.map((index): Line => ({
        sign: '-',
        text: isReplaced ? HIDDEN : oldShown[index]!,
      }));
      return [...removed, ...added(stretch.after, '+')];
    }
    const [head, tail] = [position > 0 ? CONTEXT : 0, position < stretches.length - 1 ? CONTEXT : 0];
    const { after: same } = stretch;
    if (same.length <= head + tail + 1) return added(same, ' ');
    return [
      ...added(same.slice(0, head), ' '),
      { sign: ' ', text: '...' },
      ...added(same.slice(same.length - tail), ' '),
    ];
  });
}

export function fieldLines(change: FieldChange, oldObject: Mapping, newObject: Mapping, secrets: Secrets): Line[] {
  const { before, after } = change;
  const depths = [before && secretDepth(oldObject, before.path), after && secretDepth(newObject, after.path)];
  const depth = Math.max(...depths.map((each) => each ?? -1));
  // The keys inside a Secret's value are part of it.
  const label = (depth < 0 ? change.label : change.label.slice(0, depth + 2))
    .map((step) =>
      typeof step === 'object' ? `[name=${safeText(step.name, [], secrets)}]` : secrets.hideInKey(formatPath([step])),
    )
    .join('.');
  const texts = [before?.value, after?.value].filter((value) => typeof value === 'string');
  if (depth < 0 && texts.length === 2 && texts.some((text) => text.trimEnd().includes('\n'))) {
    return [{ sign: ' ', text: `${label}:` }, ...indented(textLines(texts[0]!, texts[1]!, after!.path, secrets))];
  }
  const safe = ({ value, path }: Found): Value => {
    if (depth < 0) return withoutSecrets(value, path, secrets);
    return path.length === depth + 1 || !isCollection(value) ? withoutValues(value, secrets) : HIDDEN;
  };
  const show = (sign: Line['sign'], value: Value): Line[] =>
    linesOf(sign, `${label}:${renderAfterLead(value, ':', 0, KUBECTL_BLOCK)}`);
  return [
    ...(before ? show('-', after && writesSecret(after, secrets) ? HIDDEN : safe(before)) : []),
    ...(after ? show('+', safe(after)) : []),
  ];
}
