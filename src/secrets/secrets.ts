// The one place that decides what may be printed.
import { applySplices } from '../yaml/splice.js';
import type { Path, Value } from '../yaml/value.js';
import type { Resource } from '../resource/resource.js';
import type { Fact, Finder, Occurrence } from './search/finder.js';
import { mergeRanges, type Range } from './search/ranges.js';
import { isPublicField } from './secret-fields.js';

export const HIDDEN = '(hidden)';
const NEVER_PUBLIC = { isPublic: false };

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
  private finder: Finder | undefined;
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

  /** A secret that the run moves. It is hidden however short it is. */
  add(value: Value | undefined): void {
    this.facts.push({ type: 'moved', value, state: NEVER_PUBLIC });
  }

  /** Overrides everything else for this text. */
  allow(value: Value | undefined): void {
    this.facts.push({ type: 'allowed', value });
  }

  /** Call the result with each field that the value is written into. Only images, names and labels make it public. */
  addUnlessPublic(value: Value | undefined): (path: Path) => void {
    const state: { isPublic?: boolean } = {};
    this.facts.push({ type: 'moved', value, state });
    return (path) => void (state.isPublic = state.isPublic !== false && isPublicField(path));
  }

  allows(text: string): boolean {
    return this.updatedFinder().allows(text);
  }

  find(text: string): Occurrence[] {
    return this.updatedFinder().find(text);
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
