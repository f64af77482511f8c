// Bun lets the heap triple between collections, and a program cannot change that setting for itself. So for a large
// input, the loops over all resources ask it to collect young garbage, which costs no more than the fresh pages did.
const CALLS_PER_COLLECTION = 5000;

let collect: (() => void) | undefined;
let calls = 0;

export function collectGarbageWith(collector: () => void): void {
  collect = collector;
}

export function mayCollectGarbage(): void {
  if (collect && ++calls % CALLS_PER_COLLECTION === 0) collect();
}
