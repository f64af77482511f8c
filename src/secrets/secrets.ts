// The one place that decides what may be printed.
import { applySplices } from '../yaml/splice.js';
import { textOf, type Path, type Value } from '../yaml/value.js';
import { describeId } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import type { Fact, Finder, Occurrence } from './search/finder.js';
import { mergeRanges, type Range } from './search/ranges.js';
import { isPublicField } from './secret-fields.js';

export const HIDDEN = '(hidden)';
const NEVER_PUBLIC = { isPublic: false };
/** A shorter secret turns up by chance in all sorts of text. */
const SHORTEST_HIDDEN_EVERYWHERE = 4;

/** A field by its last two keys, which stay the same when a list changes or the resource is wrapped in another. */
function fieldName(path: Path): string {
  return path
    .filter((key) => typeof key === 'string')
    .slice(-2)
    .join('\0');
}

/** Ranges with only white space between them become one, so that a secret's lines cannot be counted. */
export function blank(text: string, ranges: readonly Range[]): string {
  const merged = mergeRanges(ranges);
  return applySplices(
    text,
    merged.map(({ start, end }, index) => {
      const before = merged[index - 1]?.end;
      const continues = before !== undefined && text.slice(before, start).trim() === '';
      return continues ? { start: before, end, text: '' } : { start, end, text: HIDDEN };
    }),
  );
}

/** The secret values of a run. Telling it of one costs nothing: they are looked at only when there is text to check. */
export class Secrets {
  private readonly parents: readonly Secrets[];
  private readonly facts: Fact[] = [];
  private readonly markers = new Set<string>();
  private readonly keys = new Set<string>();
  /** By field: the short secrets that were read from it or written to it, and what the history hides there. */
  private readonly inFields = new Map<string, Set<string>>();
  private movesAny = false;
  private finder: Finder | undefined;
  private readonly names = new Map<string, string[]>();
  private factsNamed = 0;
  /** For this and each ancestor, how many of its facts the finder has. */
  private readonly learnt = new Map<Secrets, number>();

  /** Knows all that the parents know, and never changes them. */
  constructor(...parents: readonly Secrets[]) {
    this.parents = parents;
  }

  /** Everything under `data` and `stringData` of every Secret among them, or nested in them. */
  addResources(resources: readonly Resource[]): void {
    this.facts.push({ type: 'resources', resources });
  }

  /** The same for the Secrets in any value or text. */
  addNested(value: Value | undefined): void {
    this.facts.push({ type: 'nested', value });
  }

  /** A secret that the run moves. */
  add(value: Value | undefined): void {
    this.movesAny = true;
    this.facts.push({ type: 'moved', value, state: NEVER_PUBLIC });
  }

  /** A text of this field that the history hides. */
  addHidden(text: string, path: Path): void {
    this.facts.push({ type: 'hidden', value: text });
    this.addTo(path, text);
  }

  /** If `by` turns out to be secret, so is the text that it replaced. */
  addReplaced(value: Value, by: Value): void {
    if (this.movesAny) this.facts.push({ type: 'replaced', value, by });
  }

  /** A text that a config's pattern spells out, such as `CHANGEME`. Like a placeholder, it is no secret. */
  addMarker(text: string): void {
    this.markers.add(text);
  }

  /** A key that a config's path spells out. */
  addKey(key: string): void {
    this.keys.add(key);
  }

  isKey(text: string): boolean {
    return this.keys.has(text);
  }

  /** A secret was read from this field, or written to it. The path may go on into a string. */
  noteField(value: Value | undefined, path: Path): void {
    const text = textOf(value);
    if (text === '' || text.length >= SHORTEST_HIDDEN_EVERYWHERE) return;
    for (let length = 1; length <= path.length; length++) this.addTo(path.slice(0, length), text);
  }

  /** Overrides everything else for this text. */
  allow(value: Value | undefined): void {
    this.facts.push({ type: 'allowed', value });
  }

  /** Call the result with each field that the value is written into. Only images, names and labels make it public. */
  addUnlessPublic(value: Value | undefined): (path: Path) => void {
    const state: { isPublic?: boolean } = {};
    this.movesAny = true;
    this.facts.push({ type: 'moved', value, state });
    return (path) => void (state.isPublic = state.isPublic !== false && isPublicField(path));
  }

  /** The names and namespaces, all public, that a resource has had. `oldestId` is as `describeId` gives it. */
  namesOf(oldestId: string): readonly string[] {
    for (; this.factsNamed < this.facts.length; this.factsNamed++) {
      const fact = this.facts[this.factsNamed]!;
      for (const { selectableIds: ids } of fact.type === 'resources' ? fact.resources : []) {
        const key = describeId(ids[0]!);
        this.names.set(key, [...(this.names.get(key) ?? []), ...ids.flatMap((id) => [id.name, id.namespace])]);
      }
    }
    return [oldestId, ...(this.names.get(oldestId) ?? [])];
  }

  get isEmpty(): boolean {
    return this.updatedFinder().isEmpty;
  }

  allows(text: string): boolean {
    return this.updatedFinder().allows(text);
  }

  find(text: string): Occurrence[] {
    return this.updatedFinder().find(text);
  }

  /** As `find`, but a short secret counts only in its own fields. */
  findAt(text: string, path: Path): Occurrence[] {
    return this.find(text).filter((found) => this.countsAt(text.slice(found.start, found.end), () => path));
  }

  countsAt(secret: string, path: () => Path): boolean {
    return secret.length >= SHORTEST_HIDDEN_EVERYWHERE || this.belongsTo(path(), secret);
  }

  belongsTo(path: Path, secret: string): boolean {
    return this.inFields.get(fieldName(path))?.has(secret) || this.parents.some((each) => each.belongsTo(path, secret));
  }

  markersIn(text: string): Range[] {
    return [...this.markers].flatMap((marker) => {
      const found: Range[] = [];
      for (let start = text.indexOf(marker); start >= 0; start = text.indexOf(marker, start + marker.length)) {
        const end = start + marker.length;
        // A short one may be part of a password by chance.
        const isInWord = /\w/.test(text.charAt(start - 1) + text.charAt(end));
        if (marker.length >= SHORTEST_HIDDEN_EVERYWHERE || !isInWord) found.push({ start, end });
      }
      return found;
    });
  }

  holds(text: string): boolean {
    return this.find(text).length > 0;
  }

  hide(text: string): string {
    return blank(text, this.find(text));
  }

  /** A password of "name" must not blank that key everywhere, which would also give it away. */
  hideInKey(text: string): string {
    return blank(
      text,
      this.find(text).filter(({ byChance }) => !byChance),
    );
  }

  private addTo(path: Path, secret: string): void {
    const name = fieldName(path);
    this.inFields.set(name, (this.inFields.get(name) ?? new Set<string>()).add(secret));
  }

  private updatedFinder(): Finder {
    if (!this.finder) {
      this.finder = new (require('./search/finder.js') as typeof import('./search/finder.js')).Finder();
      for (const each of [this, ...this.parents]) this.learnt.set(each, 0);
      for (const each of this.learnt.keys()) for (const parent of each.parents) this.learnt.set(parent, 0);
    }
    for (const [each, count] of this.learnt) {
      if (count === each.facts.length) continue;
      for (const fact of each.facts.slice(count)) this.finder.learn(fact);
      this.learnt.set(each, each.facts.length);
    }
    return this.finder;
  }
}
