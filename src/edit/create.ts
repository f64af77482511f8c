// What `create` puts on the way to a field.
import { withArticle } from '../report/wording.js';
import { isListPosition, type Segment } from '../resource/paths/field-path.js';
import type { Place } from '../resource/paths/place.js';
import type { Value } from '../yaml/value.js';
import { knownType, type Typing } from './fit.js';
import { Refusal } from './refusal.js';

const DOCUMENT_NAME = /\.(?:json|ya?ml|properties|ini|env)$/;

export function containerFor(place: Place, next: Segment, typing: Typing): Value {
  const known = knownType(undefined, place, typing);
  const indexes = next.type === 'match' || (next.type === 'key' && isListPosition(next.key));
  if (known === 'map' && next.type === 'key') return {};
  if (indexes && (known ?? 'list') === 'list') return [];
  if (known === undefined) return {};
  if (known === 'string' && DOCUMENT_NAME.test(String(place.path.at(-1)))) return '';
  const advice =
    known === 'list'
      ? 'go on with an index or "[key=value]"'
      : known === 'map'
        ? 'go on with a key'
        : 'if the rest is part of its key, write a key with dots as "[a.b]"';
  throw new Refusal(`cannot create the rest of the path in a field that takes ${withArticle(known)}; ${advice}`);
}
