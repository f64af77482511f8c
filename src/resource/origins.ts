// What an origin tells of files, for steps that make and remove resources.
import type { Value } from '../yaml/value.js';
import { Item, type InputText } from './document.js';
import { originInMemory, type Origin } from './resource.js';

interface MadeOrigin extends Origin {
  readonly wantedPath?: string;
}

/** For a resource that a step makes. `wantedPath` is its file, from the top of the folder that `from` was found in. */
export function madeOrigin(value: Value, from: Origin, wantedPath?: string): MadeOrigin {
  const origin = originInMemory(value, from.madeFrom ?? from);
  return wantedPath === undefined ? origin : { ...origin, wantedPath };
}

/** The folder or file that the user named, and so led to the resource. Undefined for a stream. */
export function inputOf(origin: Origin): string | undefined {
  const read = origin.madeFrom ?? origin;
  if (!(read instanceof Item)) return undefined;
  const { root, file, fromFolder }: InputText & { root?: string; fromFolder?: boolean } = read.source;
  return fromFolder ? root : file;
}

/** A name or kind as one part of a path. */
export function asFileName(text: string): string {
  return text.replace(/[^\w.-]|^\./g, '_');
}

export function wantedPathOf(origin: MadeOrigin): string | undefined {
  return origin.wantedPath;
}
