// Where a field is in a resource, also inside the strings that hold documents or base64.
import type { Key, Path } from '../../yaml/value.js';

export type KeyValueFormat = 'properties' | 'ini' | 'env';

/** A step into a string: to the text that its base64 stands for, or to one of the documents that it holds. */
export interface Opening {
  readonly open: 'base64' | 'document';
  readonly index: number;
  readonly json?: boolean;
  /** For a text of `key=value` lines, which is one document. */
  readonly format?: KeyValueFormat;
}

export type Route = readonly (Key | Opening)[];

export const DECODED: Opening = { open: 'base64', index: 0 };

/** The strings that a field lies inside. */
export interface Inside {
  /** How much of the path leads to the outermost one. */
  readonly depth: number;
  readonly json: boolean;
  readonly format: KeyValueFormat | undefined;
  /** One of them was base64. */
  readonly decoded: boolean;
}

export interface Place {
  readonly route: Route;
  /** The route's keys, as a user would write them. */
  readonly path: Path;
  readonly inside: Inside | undefined;
}

export function isOpening(step: Key | Opening | undefined): step is Opening {
  return typeof step === 'object';
}

export function placeAt(route: Route): Place {
  const depth = route.findIndex(isOpening);
  if (depth < 0) return { route, path: route as Path, inside: undefined };
  const openings = route.filter(isOpening);
  const { json = false, format } = openings.at(-1)!;
  return {
    route,
    path: route.filter((step): step is Key => !isOpening(step)),
    inside: { depth, json, format, decoded: openings.some(({ open }) => open === 'base64') },
  };
}

/** What the key of a string says of its format. */
export function formatAt({ path }: Place): KeyValueFormat | undefined {
  return /\.(properties|ini|env)$/.exec(String(path.at(-1)))?.[1] as KeyValueFormat | undefined;
}

export function below({ route }: Place, step: Key | Opening): Place {
  return placeAt([...route, step]);
}

/** The resource's own field: for a place inside a string, that string. */
export function outerPath({ path, inside }: Place): Path {
  return inside ? path.slice(0, inside.depth) : path;
}

/** Equal for equal routes, and the start of the key of every route that goes on from this one. */
export function routeKey(route: Route): string {
  return route.map((step) => `${isOpening(step) ? `\x01${step.open}${step.index}` : step}\0`).join('');
}
