import { collectGarbageWith } from '../yaml/garbage.js';

const SHORT_RUN_INPUT = 1_000_000;
const LONG_RUN_INPUT = 20_000_000;
const HUGE_INPUT = 60_000_000;

const INLINE_LESS = '--max-inlined-bytecode-size-cumulative=100';

/**
 * By V8's version, as it prints an error for a flag that it does not know. These are those of Node 20 and 22; later
 * ones have a quick compiler for code that is only warm.
 */
const OPTIMISE_LATER: Readonly<Record<string, readonly string[]>> = {
  '11.3': ['--interrupt-budget=1000000', '--max-bytecode-size-for-early-opt=0'],
  '12.4': ['--invocation-count-for-turbofan=30000', '--invocation-count-for-osr=5000'],
};

/**
 * V8 optimises for programs that run long, and Node waits at exit for what it is still compiling. A short run is over
 * before most of that pays. Optimising is put off, never turned off: a small input may come with a large config.
 */
function flagsFor(inputSize: number): readonly string[] {
  // Left to itself, V8 lets a large heap grow severalfold between collections. Collecting sooner costs time.
  if (inputSize > HUGE_INPUT) return ['--heap-growing-percent=4'];
  if (inputSize > LONG_RUN_INPUT) return [];
  const later = inputSize < SHORT_RUN_INPUT ? OPTIMISE_LATER[process.versions.v8.split('.', 2).join('.')] : undefined;
  return [INLINE_LESS, ...(later ?? [])];
}

export function tuneCompilerFor(inputSize: number): void {
  if (!process.versions.bun) {
    for (const flag of flagsFor(inputSize)) (require('node:v8') as typeof import('node:v8')).setFlagsFromString(flag);
  } else if (inputSize > LONG_RUN_INPUT) {
    collectGarbageWith((process.getBuiltinModule('bun:jsc') as { edenGC: () => void }).edenGC);
  }
}
