// Where images stand, and what one is made of.
import { stringsIn } from '../../resource/strings.js';
import { getIn, type Mapping, type Path } from '../../yaml/value.js';

/** `tag` starts with its colon, and `digest` with its `@`. Either may be empty. */
export interface Image {
  readonly name: string;
  readonly tag: string;
  readonly digest: string;
}

const CONTAINER_LISTS = new Set<unknown>(['containers', 'initContainers', 'ephemeralContainers']);

/** A colon before the last slash is a registry's port. */
export function splitImage(image: string): Image {
  const digest = /@[^/]*$/.exec(image)?.[0] ?? '';
  const rest = image.slice(0, image.length - digest.length);
  const colon = rest.indexOf(':', rest.lastIndexOf('/') + 1);
  return colon < 0 ? { name: rest, tag: '', digest } : { name: rest.slice(0, colon), tag: rest.slice(colon), digest };
}

/** Those of containers and of image volumes, at any depth. */
export function imageFields(object: Mapping): Path[] {
  return stringsIn(object, (text) => text === 'image').flatMap(({ path, isKey }): Path[] => {
    if (!isKey || typeof path.at(-2) !== 'number' || path[0] === 'status') return [];
    const field =
      path.at(-3) === 'volumes' ? [...path, 'reference'] : CONTAINER_LISTS.has(path.at(-3)) ? path : undefined;
    return field && typeof getIn(object, field) === 'string' ? [field] : [];
  });
}

/** One that holds a placeholder may yet become valid. */
export function isValidImage(image: string): boolean {
  const { name, tag, digest } = splitImage(image);
  return (
    /[${<]/.test(image) ||
    (/^[\w[][\w.:/[\]-]*$/.test(name) &&
      !name.includes('://') &&
      /^(?::\w[\w.-]{0,127})?$/.test(tag) &&
      /^(?:@[a-z\d+._-]+:[\w=-]+)?$/.test(digest))
  );
}
