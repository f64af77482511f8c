import { matchSegment, type FieldPath, type Segment } from '../../resource/paths/field-path.js';
import { FieldWalk } from '../../resource/paths/field-walk.js';
import { isScalar, textOf, type Mapping } from '../../yaml/value.js';
import { putPart } from './part.js';
import type { Write } from './write.js';

/** `[=old]` and `[name=old].name` overwrite what they match by, so a repeated run finds the new value there instead. */
export function isSettled(
  object: Mapping,
  { text, segments }: FieldPath,
  { payload: { value }, options, repeatable }: Write,
): boolean {
  const index = segments.findLastIndex(({ type }) => type === 'match');
  const [match, ...rest] = segments.slice(index);
  if (!repeatable || !isScalar(value) || match?.type !== 'match') return false;
  if (match.key === '' ? rest.length > 0 : rest.length !== 1 || rest[0]!.type !== 'key' || rest[0]!.key !== match.key) {
    return false;
  }
  const reaches = (path: readonly Segment[], counts: (found: string) => boolean): boolean => {
    const walk = new FieldWalk(
      { text, segments: path },
      { base64: options.encoding === 'base64', visit: (found) => (counts(textOf(found)) ? found : undefined) },
    );
    walk.over(object);
    return walk.reached > 0;
  };
  const holdsValue = (found: string): boolean =>
    found === (options.part ? putPart(found, options.part, textOf(value), true) : textOf(value));
  return !reaches(segments, () => true) && reaches(segments.with(index, matchSegment(match.key, '(?s).*')), holdsValue);
}
