// A source that names a list item by position means that item, wherever a later layer has moved it.
import type { FieldPath, Segment } from '../../../resource/paths/field-path.js';
import { FieldWalk } from '../../../select/field-walk.js';
import type { FieldSource } from '../../../sources/source.js';
import { child, equal, isList, listOf, type Key, type Mapping, type Path, type Value } from '../../../yaml/value.js';

/** The item is no longer in its list. */
export const GONE = 'gone';
/** The list has changed too much to tell. */
export const UNCLEAR = 'unclear';
type Lost = typeof GONE | typeof UNCLEAR;

/** Where the source's path leads in an object, if anywhere. */
export function fieldIn(object: Mapping, path: FieldPath, { options }: FieldSource): Path | undefined {
  return new FieldWalk(object, path, { reading: true, base64: options.encoding === 'base64' }).found[0]?.place.path;
}

function isPosition(segment: Segment): boolean {
  return segment.type === 'key' && /^(?:\d+|-)$/.test(segment.key);
}

function newIndex(before: readonly Value[], index: number, after: readonly Value[]): number | Lost {
  const [item, name] = [before[index], child(before[index], 'name')];
  if (equal(item, after[index])) return index;
  const hasName = (each: Value): boolean => name !== undefined && equal(child(each, 'name'), name);
  const namesakes = after.filter(hasName);
  if (namesakes.length === 1 && before.filter(hasName).length === 1) return after.indexOf(namesakes[0]!);
  const unchanged = after.findIndex((each) => equal(each, item));
  if (unchanged >= 0) return unchanged;
  const isOtherItem = (each: Value | undefined): boolean =>
    before.some(
      (old) =>
        equal(old, each) || (name !== undefined && old !== item && equal(child(old, 'name'), child(each, 'name'))),
    );
  if (after.length === before.length && !isOtherItem(after[index])) return index;
  return (name !== undefined && namesakes.length === 0) || after.every(isOtherItem) ? GONE : UNCLEAR;
}

function movedKeys(keys: Path, before: Value | undefined, after: Value | undefined): Key[] | Lost {
  const [key, ...rest] = keys;
  if (key === undefined) return [];
  const moved = isList(before) && typeof key === 'number' ? newIndex(before, key, listOf(after)) : key;
  if (typeof key === 'number' && typeof moved !== 'number') return moved as Lost;
  const below = movedKeys(rest, child(before, key), child(after, moved));
  return typeof below === 'string' ? below : [moved, ...below];
}

/** The path that leads in `after` to the field that the source read in `before`. */
export function movedPath(source: FieldSource, before: Mapping, after: Mapping): FieldPath | Lost {
  const { path } = source;
  const last = path.segments.findLastIndex(isPosition);
  const keys = last < 0 ? undefined : fieldIn(before, path, source);
  if (!keys) return path;
  // `$pod` and `**` stand for several keys, so segments and keys are paired from the end.
  const offset = keys.length - path.segments.length;
  const moved = movedKeys(keys.slice(0, last + offset + 1), before, after);
  if (typeof moved === 'string') return moved;
  const segments = path.segments.map((segment, index): Segment => {
    const key = moved[index + offset];
    return isPosition(segment) && typeof key === 'number' ? { type: 'key', key: String(key) } : segment;
  });
  return { ...path, segments };
}
