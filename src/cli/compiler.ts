const SMALL_INPUT = 60_000;
const HUGE_INPUT = 20_000_000;

/**
 * V8 optimises for programs that run long, and Node waits at exit for what it is still compiling.
 * A small run is over before any of that pays, and a middling one does better with less inlining.
 */
export function tuneCompilerFor(characters: number): void {
  if (characters > HUGE_INPUT) return;
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  setFlagsFromString(characters < SMALL_INPUT ? '--no-turbofan' : '--max-inlined-bytecode-size-cumulative=100');
}
