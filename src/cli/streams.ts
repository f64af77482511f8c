// The standard streams, without Node's stream machinery: that is slow to load, and can lose output at exit.
import { writeSync } from 'node:fs';
import { retryOnEagain } from '../io/errors.js';

export { readStandardInput, STDIN } from '../io/read.js';
export const STDOUT = 1;
export const STDERR = 2;

const BATCH_CHARACTERS = 1 << 16;

/** Pieces are written in batches, so that a long text is never in memory twice more. */
export function print(descriptor: number, text: string | readonly string[]): void {
  const name = descriptor === STDOUT ? 'standard output' : 'standard error';
  const [encoder, bytes] = [new TextEncoder(), Buffer.allocUnsafe(BATCH_CHARACTERS)];
  let batch = '';
  const flush = (): void => {
    while (batch !== '') {
      const { read, written: length } = encoder.encodeInto(batch, bytes);
      for (let sent = 0; sent < length;) {
        sent += retryOnEagain('write', name, () => writeSync(descriptor, bytes, sent, length - sent));
      }
      batch = batch.slice(read);
    }
  };
  for (const piece of typeof text === 'string' ? [text] : text) {
    if (batch.length + piece.length > BATCH_CHARACTERS) flush();
    batch += piece;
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
