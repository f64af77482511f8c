// The standard streams, without Node's stream machinery: that is slow to load, and can lose output at exit.
import { writeSync } from 'node:fs';
import { retryOnEagain } from '../io/errors.js';

export { readStandardInput, STDIN } from '../io/read.js';
export const STDOUT = 1;
export const STDERR = 2;

const BATCH_BYTES = 1 << 16;
/** UTF-8 takes at most three bytes for each UTF-16 unit, so a slice always fits in a batch. */
const SLICE_CHARACTERS = 1 << 13;

/** Pieces go through one small buffer, so that a long text is never copied whole. */
export function print(descriptor: number, text: string | readonly string[]): void {
  const name = descriptor === STDOUT ? 'standard output' : 'standard error';
  const batch = Buffer.allocUnsafe(BATCH_BYTES);
  let length = 0;
  const flush = (): void => {
    for (let sent = 0; sent < length;) {
      sent += retryOnEagain('write', name, () => writeSync(descriptor, batch, sent, length - sent));
    }
    length = 0;
  };
  for (const piece of typeof text === 'string' ? [text] : text) {
    for (let start = 0, end; start < piece.length; start = end) {
      end = Math.min(start + SLICE_CHARACTERS, piece.length);
      // The two halves of a character such as an emoji stay together.
      if (piece.codePointAt(end - 1)! > 0xffff) end++;
      if (length + 3 * (end - start) > BATCH_BYTES) flush();
      length += batch.write(piece.slice(start, end), length);
    }
  }
  flush();
}

export function isTerminal(descriptor: number): boolean {
  return (require('node:tty') as typeof import('node:tty')).isatty(descriptor);
}

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
export type Colour = keyof typeof COLOURS;
export type Paint = (colour: Colour | undefined, text: string) => string;

export function painterFor(descriptor: number): Paint {
  const plain = Boolean(process.env.NO_COLOR) || process.env.TERM === 'dumb' || !isTerminal(descriptor);
  return (colour, text) => (plain || colour === undefined ? text : `\x1b[${COLOURS[colour]}m${text}\x1b[0m`);
}
