// Works out the ids that kustomize's own replacements took from resources, of which it keeps no record.
import { INTERNAL } from '../../../resource/bookkeeping.js';
import { namespaceOrDefault, type Id } from '../../../resource/id.js';
import type { UnrecordedIds } from '../../../resource/in-build.js';
import { textOf, type Mapping } from '../../../yaml/value.js';
import type { Kustomization } from '../kustomization.js';
import { listedBy } from './listings.js';
import { ID_FIELDS, renamingSelects, type RenamingSelect } from './renaming-selects.js';

export interface History {
  /** kustomize's record, oldest first, and last the current id without its hash. */
  readonly ids: readonly Id[];
  /** Its internal annotations, which list the prefixes and suffixes. */
  readonly internal: Mapping;
  /** The ids under which configs have had it. */
  readonly seenAs: readonly Id[];
}

type Named = Pick<Id, 'kind' | 'name' | 'namespace'>;

/** kustomize records `default` for an unset namespace, and none for a cluster-scoped resource. */
function keyOf(id: Named): string {
  return `${id.kind}\n${namespaceOrDefault(id)}\n${id.name}`;
}

function affixes({ internal }: History, key: 'prefixes' | 'suffixes'): string[] {
  return textOf(internal[INTERNAL + key])
    .split(',')
    .filter(Boolean);
}

/** Where a recorded name does not lead to the next, the one that a prefix or suffix made of it has been taken away. */
function betweenRecords(history: History): Id[] {
  const { ids } = history;
  const [prefixes, suffixes] = [affixes(history, 'prefixes'), affixes(history, 'suffixes')];
  return ids.slice(0, -1).flatMap((id, index) => {
    const made = [...prefixes.map((text) => text + id.name), ...suffixes.map((text) => id.name + text)];
    return [id.name, ...made].includes(ids[index + 1]!.name) ? [] : made.map((name) => ({ ...id, name }));
  });
}

/** For the resources that this kustomization has gathered. */
export function findUnrecordedIds(
  histories: readonly History[],
  lister: Kustomization,
  remotesMayRename = false,
): (UnrecordedIds | undefined)[] {
  const { all } = lister.owner;
  const selects = all.flatMap((each): RenamingSelect[] =>
    !each.file && remotesMayRename ? ID_FIELDS.map((field) => ({ field })) : renamingSelects(each),
  );
  if (selects.length === 0) return histories.map(({ seenAs }) => ({ certain: seenAs, possible: [] }));

  // A resource whose first id is in no file must be one of those that are in a file and not in the build.
  const left = new Map<string, Named[]>();
  for (const { id } of all.flatMap(listedBy)) left.set(keyOf(id), [...(left.get(keyOf(id)) ?? []), id]);
  const isListed = new Set(left.keys());
  const firstIds = histories.map(({ ids, seenAs }) => [ids[0]!, ...seenAs].find((id) => isListed.has(keyOf(id))));
  for (const id of firstIds) if (id) left.get(keyOf(id))!.pop();
  const vanished = [...left.values()].flat();
  const hasUnlisted = all.some((each) => each.hasUnlisted);

  return histories.map((history, index) => {
    const first = history.ids[0]!;
    const certain = [...history.seenAs, ...betweenRecords(history)];
    if (firstIds[index]) return { certain, possible: [] };
    const listed = vanished
      .filter(({ kind }) => kind === first.kind)
      .map(({ name, namespace }) => ({ ...first, name, namespace }));
    if (!hasUnlisted && new Set(listed.map(keyOf)).size === 1) {
      return { certain: [...certain, listed[0]!], possible: [] };
    }
    // Of what a chart brings, only the selector that renamed it can tell an old id.
    const own = hasUnlisted ? selects.filter(({ kind = first.kind }) => kind === first.kind) : [];
    const selected = own.flatMap(({ field, old }) => (old === undefined ? [] : { ...first, [field]: old }));
    const unknown = ID_FIELDS.filter((each) => own.some(({ field, old }) => field === each && old === undefined));
    return { certain, possible: [...listed, ...selected], unknown };
  });
}
