// What an origin tells of files, for steps that make and remove resources.
import type { Value } from '../yaml/value.js';
import { originInMemory, type Origin } from './resource.js';

interface MadeOrigin extends Origin {
  readonly wantedPath?: string;
}

/** For a resource that a step makes. `wantedPath` is its file, from the top of the folder that `from` was found in. */
export function madeOrigin(value: Value, from: Origin, wantedPath?: string): MadeOrigin {
  const origin = originInMemory(value, from.madeFrom ?? from);
  return wantedPath === undefined ? origin : { ...origin, wantedPath };
}

export function wantedPathOf(origin: MadeOrigin): string | undefined {
  return origin.wantedPath;
}
