// Places that a record describes equally well are counted. These digests tell them apart when their list is reordered.
import type { Draft } from '../../resource/draft.js';
import type { WriteRecord } from '../../history/write-record.js';
import type { Route } from '../../resource/paths/place.js';
import { isMapping, isScalar, textOf } from '../../yaml/value.js';
import { digestOfText } from './fingerprint.js';

type IsSecret = (text: string, route: Route) => boolean;

/** The other fields of the list items that the route passes through, each as a digest of its key and text. */
function fieldsBeside(draft: Draft, route: Route, isSecret?: IsSecret): string[] {
  return route.slice(0, -1).flatMap((step, depth) => {
    const here = route.slice(0, depth + 1);
    const item = typeof step === 'number' ? draft.get(here) : undefined;
    return Object.entries(isMapping(item) ? item : {}).flatMap(([key, value]) =>
      key !== route[depth + 1] && isScalar(value) && !isSecret?.(textOf(value), [...here, key])
        ? digestOfText(`${key}=${textOf(value)}`)
        : [],
    );
  });
}

/** `twins` are the other places. Those of a secret's record may be ordinary text, of the same length only. */
export function distinctionOf(
  draft: Draft,
  { digest, shape }: Pick<WriteRecord, 'digest' | 'shape'>,
  route: Route,
  twins: readonly Route[],
  isSecret: IsSecret,
): Pick<WriteRecord, 'beside' | 'unlike'> {
  const shared = new Set(twins.flatMap((twin) => fieldsBeside(draft, twin)));
  const beside = fieldsBeside(draft, route, isSecret).find((each) => !shared.has(each));
  if (beside !== undefined) return { beside };
  if (digest !== undefined && !shape) return {};
  const own = textOf(draft.get(route));
  const unlike = twins.flatMap((twin) => {
    const text = textOf(draft.get(twin));
    return text === own || isSecret(text, twin) ? [] : digestOfText(text);
  });
  return unlike.length > 0 ? { unlike: [...new Set(unlike)].join(' ') } : {};
}

/** The places that the record's digests leave. One that an edit has made useless leaves all. */
export function distinguished<T extends { readonly route: Route }>(
  draft: Draft,
  { beside, unlike }: WriteRecord,
  places: readonly T[],
): readonly T[] {
  if (beside === undefined && unlike === undefined) return places;
  const others = unlike?.split(' ') ?? [];
  const left = places.filter(({ route }) =>
    beside === undefined
      ? !others.includes(digestOfText(textOf(draft.get(route))))
      : fieldsBeside(draft, route).includes(beside),
  );
  return left.length > 0 ? left : places;
}
