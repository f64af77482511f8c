// What an origin tells of files, for steps that make and remove resources.
import type { Value } from '../yaml/value.js';
import { FILE_INDEX, FILE_PATH, fileIndexIn, filePathIn } from './bookkeeping.js';
import { Item, type InputText } from './document.js';
import { originInMemory, type Origin, type Resource } from './resource.js';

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

export interface Gaps {
  /** The files and folders that the run's paths lead to, but that were excluded, ignored or unreadable. */
  readonly unread: readonly string[];
}

/** What was left out of the input that the resource came with. */
export function unreadBeside(origin: Origin): readonly string[] {
  const read = origin.madeFrom ?? origin;
  const source: (InputText & Partial<Gaps>) | undefined = read instanceof Item ? read.source : undefined;
  return source?.unread ?? [];
}

/** A name or kind as one part of a path. */
export function asFileName(text: string): string {
  return text.replace(/[^\w.-]|^\./g, '_');
}

export function wantedPathOf(origin: MadeOrigin): string | undefined {
  return origin.wantedPath;
}

/** Where the input's annotations name its files, a made resource that wants a file gets them too, with a free index. */
export function withFileAnnotations(made: readonly Resource[], input: readonly Resource[]): readonly Resource[] {
  if (!made.some(({ origin }) => wantedPathOf(origin))) return made;
  const lastIndexes = new Map<string, number>();
  for (const { bookkeeping } of input) {
    const [path, index] = [filePathIn(bookkeeping), fileIndexIn(bookkeeping)];
    if (path) lastIndexes.set(path, Math.max(lastIndexes.get(path) ?? 0, Number(index) || 0));
  }
  if (lastIndexes.size === 0) return made;
  return made.map((resource) => {
    const path = wantedPathOf(resource.origin);
    if (!path) return resource;
    const index = (lastIndexes.get(path) ?? -1) + 1;
    lastIndexes.set(path, index);
    return resource.with({ bookkeeping: { ...resource.bookkeeping, [FILE_PATH]: path, [FILE_INDEX]: `${index}` } });
  });
}
