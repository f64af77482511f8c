// References and checksums, whose entries depend on resources other than their own.
import type { Dependency } from '../edit/usage.js';
import type { ReferenceContext } from '../references/context.js';
import { followUndoneRenames } from '../references/undone.js';
import { CHECKSUM_PATH } from '../resource/annotations.js';
import { describeId, idOf, sameId, type Id } from '../resource/id.js';
import { objectWithId } from '../resource/rename.js';
import type { Resource } from '../resource/resource.js';
import { mayHaveText } from '../resource/strings.js';
import { textOf, type Mapping, type Path } from '../yaml/value.js';
import { changesBetween, type Change } from './entries/compare.js';
import { isOfId } from './entries/conceal.js';
import { groupBy } from './entries/groups.js';
import { someText } from './entries/marks.js';
import { keyOf } from './entries/spots.js';
import type { Located } from './undo/locate.js';

/** A resource with and without what one config changed. */
export interface Versions {
  readonly resource: Resource;
  readonly changed: Mapping | undefined;
  readonly unchanged: Mapping | undefined;
}

export interface ReferenceChange extends Change {
  /** The new name is also this resource's original name. */
  readonly rival?: Resource;
}

/** More than this many are not worth looking for one by one. */
const MOST_NEW_WORDS = 16;

/** What each new name or namespace has that the old one had not, such as a prefix. */
function newWords(renames: readonly (readonly [Id, Id])[]): string[] {
  const words = new Set<string>();
  for (const [old, id] of renames) {
    for (const field of ['name', 'namespace', 'kind'] as const) {
      const at = old[field] === '' ? -1 : id[field].indexOf(old[field]);
      if (old[field] !== id[field]) {
        words.add(at < 0 ? id[field] : id[field].slice(0, at) || id[field].slice(old[field].length));
      }
    }
  }
  return words.size > MOST_NEW_WORDS ? [''] : [...words];
}

/**
 * By position: the references that name a resource as the config renamed it, even without the config's changes. Each
 * is given as a change from the old name. Undefined versions are those that the resource itself holds.
 */
export function referencesToNewNames(
  all: readonly Versions[],
  context: ReferenceContext,
): Map<number, ReferenceChange[]> {
  const ids = all.map(
    ({ resource, changed, unchanged }) =>
      [unchanged ? idOf(unchanged) : resource.id, changed ? idOf(changed) : resource.id] as const,
  );
  const words = newWords(ids.filter(([old, id]) => !sameId(old, id)));
  const found = new Map<number, ReferenceChange[]>();
  if (words.length === 0) return found;
  const hasWord = (text: string): boolean => words.some((word) => text.includes(word));
  const mayRefer = all.map(({ resource, unchanged }) => {
    const object = unchanged ?? (resource.pristine ? undefined : resource.object);
    // A Secret's data is base64.
    return resource.id.kind === 'Secret' || (object ? someText(object, hasWord) : mayHaveText(resource, hasWord));
  });
  if (!mayRefer.includes(true)) return found;
  const current = all.map(({ resource, changed }, position) =>
    resource.restarted({ id: ids[position]![1], content: changed }),
  );
  const undone = current.map((resource, position) => {
    const [id] = ids[position]!;
    return sameId(id, resource.id) ? resource : resource.restarted({ id, content: objectWithId(resource, id) });
  });
  const rivals = new Map<string, Resource>();
  const noteRival = (position: number, path: Path, rival: Resource): void =>
    void rivals.set(keyOf(path, position), rival);
  for (const [position, followed] of followUndoneRenames(
    current,
    undone,
    context,
    (at) => mayRefer[at]!,
    noteRival,
  ).entries()) {
    if (followed === undone[position]) continue;
    found.set(
      position,
      changesBetween(followed.object, current[position]!.object)
        .filter((change) => !isOfId(change) && change.now !== undefined)
        .map((change) => ({ ...change, rival: rivals.get(keyOf(change.path, position)) })),
    );
  }
  return found;
}

/** What the labels follow that `propagate` gives a Namespace. That step knows which to keep on a part of the input. */
export const HIERARCHY = 'hierarchy';

export function describeNamespace(name: string): string {
  return describeId({ kind: 'Namespace', name, namespace: '' });
}

/** Gives the resources that a change was derived from, each by its oldest id. */
export function followsAmong(dependencies: readonly Dependency[]): (change: Change) => string[] | undefined {
  const byField = groupBy(dependencies, ({ path }) => keyOf(path));
  const named = new Map<string, Map<string, Dependency[]>>();
  const nameOf = ({ on }: Dependency): string => (typeof on === 'string' ? on : on.id.name);
  return ({ path, of, was, now }) => {
    const key = keyOf(path);
    let found = byField.get(key);
    if (found && of === 'lines') {
      // One text may name thousands, and each line is about its own.
      if (!named.has(key)) named.set(key, groupBy(found, nameOf));
      const words = new Set(`${textOf(was)} ${textOf(now)}`.match(/[\w-]+/g));
      found = [...words].flatMap((word) => named.get(key)!.get(word) ?? []);
    }
    const ids = found?.map(({ on }) =>
      typeof on === 'string' ? describeNamespace(on) : describeId(on.selectableIds[0]!),
    );
    return ids?.length ? [...new Set(ids)].toSorted() : undefined;
  };
}

export function isOfChecksum({ spot }: Located): boolean {
  return spot?.path.at(-1) === CHECKSUM_PATH.at(-1);
}

/** The resources that an entry's text was derived from, and that are not in the input to derive it from again. */
export function missingFor(finding: Located, present: () => ReadonlySet<string>, original: Mapping): string[] {
  const missing =
    finding.state === 'intact'
      ? (finding.entry.follows ?? []).filter((id) => id !== HIERARCHY && !present().has(id))
      : [];
  // A pod that no longer reads some data needs a checksum without it.
  const isStillRead = (id: string): boolean => someText(original, (text) => text.includes(/[^ /]*$/.exec(id)![0]));
  return isOfChecksum(finding) ? missing.filter(isStillRead) : missing;
}
