// The keys and strings of a resource in which to look for placeholders.
import { describeMiss } from '../../select/field-miss.js';
import { fail, type Location } from '../../report/report.js';
import { Draft } from '../../resource/draft.js';
import type { FieldPath } from '../../resource/paths/field-path.js';
import { DECODED, isOpening, placeAt, routeKey, type Place, type Route } from '../../resource/paths/place.js';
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

/** The top field whose values are base64, if the kind has one. */
export function base64Section({ id }: Resource): string | undefined {
  return id.group !== ''
    ? undefined
    : id.kind === 'Secret'
      ? 'data'
      : id.kind === 'ConfigMap'
        ? 'binaryData'
        : undefined;
}

function textsBelow(value: Value, start: Route, test: Search['test'], decodes: (route: Route) => boolean): Text[] {
  return stringsIn(value, (text) => test(text) || decodes(start)).flatMap(({ path, text, isKey }) => {
    const route = start.length === 0 ? path : [...start, ...path];
    if (test(text)) return { place: placeAt(route), text, isKey };
    const decoded = isKey || !decodes(route) ? undefined : textIn(fromBase64(text));
    return decoded !== undefined && test(decoded) ? { place: placeAt([...route, DECODED]), text: decoded, isKey } : [];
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

function textsAlong(resource: Resource, path: FieldPath, { at, test, base64 = false }: Search): Text[] {
  const draft = new Draft(resource.object);
  const walk = new FieldWalk(draft.root, path, { base64 });
  const unreadable = walk.unreadable.find(({ value }) => test(textOf(value)));
  if (unreadable) throw fail(describeMiss(unreadable, path, draft.root), { at, resource, field: path.text });
  return walk.found.flatMap(({ place }) =>
    textsBelow(draft.get(place.route)!, place.route, test, () => base64 && !place.inside?.decoded),
  );
}

export function textsIn(resource: Resource, search: Search): Text[] {
  const { test, paths, base64 } = search;
  const section = base64 ? base64Section(resource) : undefined;
  const mayHideText = base64 && (paths !== undefined || section !== undefined);
  if (!mayHideText && !mayHaveText(resource, test)) return [];
  if (paths) return distinct(paths.flatMap((path) => textsAlong(resource, path, search)));
  return textsBelow(resource.object, [], test, ([first = section]) => section !== undefined && first === section);
}
