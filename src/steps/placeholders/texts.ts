// The keys and strings of a resource in which to look for placeholders.
import { describeMiss } from '../../select/field-miss.js';
import { fail, type Location } from '../../report/report.js';
import { Draft } from '../../resource/draft.js';
import type { FieldPath } from '../../resource/paths/field-path.js';
import { below, DECODED, isOpening, placeAt, routeKey, type Place } from '../../resource/paths/place.js';
import type { Resource } from '../../resource/resource.js';
import { mayHaveText, stringsIn } from '../../resource/strings.js';
import { fromBase64, textIn } from '../../resource/text/base64.js';
import { FieldWalk } from '../../select/field-walk.js';
import { textOf, type Value } from '../../yaml/value.js';

export interface Text {
  readonly place: Place;
  readonly text: string;
  /** It is the key at the end of the place, and not that field's value. */
  readonly isKey: boolean;
  /** The field is to hold base64. A placeholder is none, so there it stands for the decoded value. */
  readonly encodes: boolean;
}

export interface Search {
  readonly at: Location;
  /** Whether a text may hold a placeholder. */
  readonly test: (text: string) => boolean;
  /** Looks only at and below these. */
  readonly paths?: readonly FieldPath[];
  /** Also looks inside base64: wherever the paths reach, or else in the fields that Kubernetes keeps so. */
  readonly base64?: boolean;
}

/** For the kinds that have both: the top field whose values are base64, and the one whose values are not. */
const SECTIONS = new Map([
  ['Secret', { base64: 'data', plain: 'stringData' }],
  ['ConfigMap', { base64: 'binaryData', plain: 'data' }],
]);

function sectionsOf({ id }: Resource): { base64?: string; plain?: string } {
  return (id.group === '' ? SECTIONS.get(id.kind) : undefined) ?? {};
}

/** `start` is the resource itself, or a field that a path has reached. */
function textsBelow(resource: Resource, value: Value, start: Place, { test, base64 }: Search): Text[] {
  const sections = sectionsOf(resource);
  const isReached = start.route.length > 0;
  const mayBeBase64 = base64 === true && !start.inside?.decoded && (isReached || sections.base64 !== undefined);
  return stringsIn(value, (text) => mayBeBase64 || test(text)).flatMap(({ path, text, isKey }): Text | [] => {
    const place = placeAt([...start.route, ...path]);
    const [top] = place.path;
    const decodes = mayBeBase64 && !isKey && (isReached || top === sections.base64);
    if (test(text)) {
      const encodes = decodes && (top === sections.base64 || (path.length === 0 && top !== sections.plain));
      return { place, text, isKey, encodes };
    }
    const decoded = decodes ? textIn(fromBase64(text)) : undefined;
    if (decoded === undefined || !test(decoded)) return [];
    return { place: below(place, DECODED), text: decoded, isKey, encodes: false };
  });
}

/** Paths may overlap, and one may go into a string that another takes whole. */
function distinct(texts: readonly Text[]): Text[] {
  const whole = new Set(texts.flatMap(({ place, isKey }) => (isKey ? [] : routeKey(place.route))));
  const liesInside = ({ route }: Place): boolean =>
    route.some((step, depth) => isOpening(step) && whole.has(routeKey(route.slice(0, depth))));
  const byPlace = new Map(texts.map((text) => [`${text.isKey}${routeKey(text.place.route)}`, text]));
  return [...byPlace.values()].filter(({ place }) => !liesInside(place));
}

function textsAlong(resource: Resource, path: FieldPath, search: Search): Text[] {
  const { at, test, base64 } = search;
  const draft = new Draft(resource.object);
  const walk = new FieldWalk(draft.root, path, { base64 });
  const unreadable = walk.unreadable.find(({ value }) => test(textOf(value)));
  if (unreadable) throw fail(describeMiss(unreadable, path, draft.root), { at, resource, field: path.text });
  return walk.found.flatMap(({ place }) => textsBelow(resource, draft.get(place.route)!, place, search));
}

export function textsIn(resource: Resource, search: Search): Text[] {
  const { test, paths, base64 } = search;
  const mayHideText = base64 && (paths !== undefined || sectionsOf(resource).base64 !== undefined);
  if (!mayHideText && !mayHaveText(resource, test)) return [];
  if (paths) return distinct(paths.flatMap((path) => textsAlong(resource, path, search)));
  return textsBelow(resource, resource.object, placeAt([]), search);
}
