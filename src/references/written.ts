import type { Resource } from '../resource/resource.js';
import { Embedded } from '../yaml/embedded.js';
import { YamlError } from '../yaml/error.js';
import { getIn, startsWith, textOf, type Path } from '../yaml/value.js';
import type { Reference } from './reference.js';

/** Whether a step of this run wrote the reference. A write inside a string counts only for the field that it wrote. */
export function wasWritten(referrer: Resource, { path, name, namespace }: Reference): boolean {
  return referrer.written.some(
    (written) =>
      startsWith(path, written) ||
      (startsWith(written, path) &&
        holdsInside(textOf(getIn(referrer.object, path)), written.slice(path.length), `${name}.${namespace}.svc`)),
  );
}

function holdsInside(text: string, path: Path, part: string): boolean {
  try {
    return new Embedded(text).documents.some((document) => JSON.stringify(getIn(document, path))?.includes(part));
  } catch (error) {
    if (error instanceof YamlError) return true;
    throw error;
  }
}
