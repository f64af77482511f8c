// Which entry of a `reject` list takes a resource, without trying each.
import type { Kinds } from '../kubernetes/kinds.js';
import { fail, showId } from '../report/report.js';
import type { Id } from '../resource/id.js';
import { unrecordedIdsOf, type IdField } from '../resource/in-build.js';
import type { Resource } from '../resource/resource.js';
import { FEW, type Catalog, type Index, type Lookup } from './catalog.js';
import { dotsAsWildcards } from './id-pattern.js';
import { lookupsFor } from './lookups.js';
import { candidates, ID_FIELDS, isUnconditional, idMeeting, type Selector } from './selector.js';

export interface Rejection {
  readonly entry: Selector;
  readonly id: Id;
  /** It matches only if its dots stand for any character. */
  readonly asRegex: boolean;
}

interface Entry {
  readonly order: number;
  readonly literal: Selector;
  /** As kustomize reads it, if that differs. It takes all that `literal` does. */
  readonly regex: Selector | undefined;
}

function asKustomizeReads(selector: Selector): Selector | undefined {
  const changed = ID_FIELDS.flatMap((field) => {
    const pattern = selector[field] && dotsAsWildcards(selector[field]);
    return pattern ? [[field, pattern] as const] : [];
  });
  return changed.length > 0 ? { ...selector, ...Object.fromEntries(changed) } : undefined;
}

class RejectList {
  /** Whether some entry has a condition on a name or a namespace. */
  readonly usesNames: boolean;
  private readonly filed = new Map<Index, Map<string, Entry[]>>();
  private readonly unfiled: Entry[] = [];

  constructor(selectors: readonly Selector[]) {
    this.usesNames = selectors.some(({ name, nameGlob, namespace }) => name ?? nameGlob ?? namespace);
    const entries = selectors
      .filter((selector) => !isUnconditional(selector))
      .map((literal, order): Entry => ({ order, literal, regex: asKustomizeReads(literal) }));
    for (const entry of entries) {
      const lookups = entries.length > FEW ? [...lookupsFor(entry.regex ?? entry.literal)] : [];
      // Filed where the fewest others are, so that a condition that all of them share is not the one used.
      const [lookup] = lookups.toSorted((a, b) => this.entriesAt(a).length - this.entriesAt(b).length);
      if (lookup) this.file(entry, lookup);
      else this.unfiled.push(entry);
    }
  }

  /** In the order of the list. */
  entriesFor(resource: Resource): readonly Entry[] {
    if (this.filed.size === 0) return this.unfiled;
    const found = [...this.filed.keys()].flatMap((index) => this.entriesAt([index, index(resource)]));
    return found.length === 0 ? this.unfiled : [...this.unfiled, ...found].toSorted((a, b) => a.order - b.order);
  }

  private entriesAt([index, keys]: Lookup): readonly Entry[] {
    const byKey = this.filed.get(index);
    return keys.length === 1 ? (byKey?.get(keys[0]!) ?? []) : keys.flatMap((key) => byKey?.get(key) ?? []);
  }

  private file(entry: Entry, [index, keys]: Lookup): void {
    const byKey = this.filed.get(index) ?? new Map<string, Entry[]>();
    this.filed.set(index, byKey);
    for (const key of keys) {
      if (byKey.has(key)) byKey.get(key)!.push(entry);
      else byKey.set(key, [entry]);
    }
  }
}

const lists = new WeakMap<readonly Selector[], RejectList>();

function listOf(reject: readonly Selector[]): RejectList {
  if (!lists.has(reject)) lists.set(reject, new RejectList(reject));
  return lists.get(reject)!;
}

function namesAnyResource(selector: Selector, catalog: Catalog, kinds: Kinds): boolean {
  for (const position of candidates(selector, catalog)) {
    if (idMeeting(selector, catalog.resources[position]!, kinds)) return true;
  }
  return false;
}

/** Plain text with dots that names no resource may have been meant as a regex, and then kustomize would reject by it. */
export function findRejection(
  reject: readonly Selector[],
  resource: Resource,
  catalog: Catalog,
  kinds: Kinds,
): Rejection | undefined {
  for (const { literal, regex } of listOf(reject).entriesFor(resource)) {
    const id = idMeeting(literal, resource, kinds);
    if (id) return { entry: literal, id, asRegex: false };
    const idByRegex = regex && idMeeting(regex, resource, kinds);
    if (idByRegex && !namesAnyResource(literal, catalog, kinds)) {
      return { entry: literal, id: idByRegex, asRegex: true };
    }
  }
  return undefined;
}

/** By an id that one of kustomize's own replacements took away. Throws if it is not certain which resource had it. */
export function findUnrecordedRejection(
  reject: readonly Selector[],
  resource: Resource,
  catalog: Catalog,
  kinds: Kinds,
): Rejection | undefined {
  if (!listOf(reject).usesNames) return undefined;
  const { certain = [], possible = [], unknown = [] } = unrecordedIdsOf(resource) ?? {};
  const by = (settledIds: readonly Id[]): Rejection | undefined =>
    settledIds.length > 0 ? findRejection(reject, resource.restarted({ settledIds }), catalog, kinds) : undefined;
  const found = by(certain);
  if (found) return found;
  const unclear = (what: string, { at }: Selector): Error =>
    fail(
      `cannot tell whether this is what was ${what}, as kustomize keeps no record of what its replacements rename; reject by a label or an annotation instead`,
      { at, resource },
    );
  const doubt = by(possible);
  if (doubt) throw unclear(showId(doubt.id), doubt.entry);
  if (unknown.length === 0) return undefined;
  const withPossible = resource.restarted({ settledIds: [...resource.selectableIds, ...certain, ...possible] });
  const open = reject.find(
    (entry) => !isUnconditional(entry) && idMeeting(withoutConditionsOn(unknown, entry), withPossible, kinds),
  );
  if (open) throw unclear(open.describe(), open);
  return undefined;
}

function withoutConditionsOn(fields: readonly IdField[], selector: Selector): Selector {
  const { name, nameGlob, namespace, ...others } = selector;
  return {
    ...others,
    ...(!fields.includes('name') && { name, nameGlob }),
    ...(!fields.includes('namespace') && { namespace }),
  };
}
