const LARGE_INPUT = 1_000_000;

/** Nearly all that a large run allocates stays alive, so frequent small collections only copy it about. */
export function tuneHeapFor(characters: number): void {
  if (characters > LARGE_INPUT && !process.env.NOTUNE) (require('node:v8') as typeof import('node:v8')).setFlagsFromString('--semi-space-growth-factor=16');
}
