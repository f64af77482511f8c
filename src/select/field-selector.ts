// `fieldSelector`: conditions on a resource's own fields.
import { fail } from '../report/report.js';
import { noteFieldUsed } from '../report/repeated-keys.js';
import { Draft } from '../resource/draft.js';
import { parseFieldPath, type FieldPath } from '../resource/paths/field-path.js';
import type { Resource } from '../resource/resource.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import { isScalar, RawScalar, textOf, type Value } from '../yaml/value.js';
import type { Index, Lookup } from './catalog.js';
import { describeMiss } from './field-miss.js';
import { FieldWalk } from './field-walk.js';
import type { Miss } from './found.js';

export interface FieldTerm {
  readonly path: FieldPath;
  holdsFor(resource: Resource): boolean;
  /** Finds every resource for which it holds. */
  readonly lookup: Lookup | undefined;
}

/** An `=` or a comma in brackets belongs to the path. Brackets may hold a regex's own. */
const TERM =
  /\s*(!?)\s*((?:\\.|\[(?:\\.|\[[^\]]*\]|[^\]\\[])*\]|[^\s=!<>,[\\])+)\s*(?:(==?|!=)\s*(?:"([^"]*)"\s*|'([^']*)'\s*|([^,]*)))?(,|$)/y;

/** Keys of an index. Every other key starts with `=`. */
const [PRESENT, UNREADABLE] = ['present', 'unreadable'];

/** A null field counts as absent. `doubt` is a text on the way that cannot be read, and seems to hold the field. */
function fieldsAt(resource: Resource, path: FieldPath): { values: Value[]; doubt?: Miss } {
  const draft = resource.draft ?? new Draft(resource.object);
  const { found, unreadable } = new FieldWalk(draft.root, path, {});
  for (const { place } of found) noteFieldUsed(resource, place.path);
  return {
    values: found.map(({ place }) => draft.get(place.route)!).filter((value) => value !== null),
    doubt: unreadable.find(({ segment, value }) => segment.type !== 'key' || textOf(value).includes(segment.key)),
  };
}

/** `True` and `0x10` are also what Kubernetes reads them as. */
function spellingsOf(value: Value): string[] {
  return value instanceof RawScalar ? [value.text, value.json] : isScalar(value) ? [textOf(value)] : [];
}

const indexes = new Map<string, Index>();

/** Terms with the same path share an index. */
function byField(path: FieldPath): Index {
  const index: Index = (resource) => {
    const { values, doubt } = fieldsAt(resource, path);
    const texts = values.flatMap(spellingsOf).map((text) => `=${text}`);
    return [...texts, ...(values.length > 0 ? [PRESENT] : []), ...(doubt ? [UNREADABLE] : [])];
  };
  return indexes.get(path.text) ?? indexes.set(path.text, index).get(path.text)!;
}

function termOf(path: FieldPath, text: string | undefined, isNegated: boolean): FieldTerm {
  return {
    path,
    lookup: isNegated ? undefined : [byField(path), [text === undefined ? PRESENT : `=${text}`, UNREADABLE]],
    holdsFor(resource) {
      const { values, doubt } = fieldsAt(resource, path);
      const isFound = values.some((value) => text === undefined || spellingsOf(value).includes(text));
      if (doubt && !isFound) {
        const reason = describeMiss(doubt, path, resource.object);
        throw fail(`fieldSelector cannot test the field: ${reason}`, { resource, field: path.text });
      }
      return isFound !== isNegated;
    },
  };
}

export function parseFieldSelector(selector: string): FieldTerm[] {
  const terms: FieldTerm[] = [];
  for (let offset = 0, hasMore = selector.trim() !== ''; hasMore; offset = TERM.lastIndex) {
    TERM.lastIndex = offset;
    const [term, not, path, operator, doubleQuoted, singleQuoted, bare, comma] = TERM.exec(selector) ?? [];
    if (term === undefined || (not && operator)) {
      throw new SyntaxMistake(
        `${JSON.stringify(selector)} is not a valid field selector: at character ${offset + 1}, write PATH=TEXT, PATH!=TEXT, PATH or !PATH`,
      );
    }
    terms.push(
      termOf(parseFieldPath(path!), doubleQuoted ?? singleQuoted ?? bare?.trim(), not === '!' || operator === '!='),
    );
    hasMore = comma === ',';
  }
  return terms;
}
