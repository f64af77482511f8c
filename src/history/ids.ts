// The ids that a resource had before and between the renames of each config.
import { sameId, type Id } from '../resource/id.js';
import { textOf } from '../yaml/value.js';
import type { ConfigHistory } from './annotation.js';
import { mergeWords } from './undo/merge-words.js';

const ID_FIELDS = { kind: 'kind', 'metadata.namespace': 'namespace', 'metadata.name': 'name' } as const;

/** Oldest first, without `last`. */
function idsBefore(last: Id, { fields, via = [] }: ConfigHistory): Id[] {
  const first = { ...last };
  for (const { path, was, now } of fields) {
    if (!Object.hasOwn(ID_FIELDS, path)) continue;
    const field = ID_FIELDS[path as keyof typeof ID_FIELDS];
    const text = last[field];
    first[field] = text === textOf(now) ? textOf(was) : (mergeWords(textOf(was), textOf(now), text) ?? text);
  }
  return [...(sameId(first, last) ? [] : [first]), ...via.map((between) => ({ ...last, ...between }))];
}

/** For each config, the ids that it took away. */
export function idsByConfig(current: Id, configs: readonly ConfigHistory[]): Id[][] {
  let id = current;
  return configs
    .toReversed()
    .map((config) => {
      const ids = idsBefore(id, config);
      id = ids[0] ?? id;
      return ids;
    })
    .toReversed();
}

/** `ids` run from a config's first to its last. */
export function idsBetween(ids: readonly Id[]): Partial<Id>[] | undefined {
  const last = ids.at(-1)!;
  const between = ids.filter(
    (id, index) => !sameId(id, last) && ids.findIndex((each) => sameId(each, id)) === index && index > 0,
  );
  if (between.length === 0) return undefined;
  const fields = Object.values(ID_FIELDS);
  return between.map((id) =>
    Object.fromEntries(fields.flatMap((field) => (id[field] === last[field] ? [] : [[field, id[field]]]))),
  );
}
