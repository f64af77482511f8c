// The standard streams, without Node's stream machinery: that is slow to load, and can lose output at exit.
import { readSync, writeSync } from 'node:fs';
import { checkSize, decode, diskFailure } from '../config/disk.js';

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

const CHUNK_BYTES = 1 << 20;

/** Waits while a pipe that was left non-blocking is empty or full. */
function patiently(action: string, name: string, transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw diskFailure(error, action, name);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

export function readStandardInput(): string {
  let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let length = 0;
  for (let read = 1; read > 0; length += read) {
    checkSize(length, 'the input');
    if (length === buffer.length) buffer = Buffer.concat([buffer], length * 2);
    read = patiently('read', 'standard input', () => readSync(STDIN, buffer, length, buffer.length - length, null));
  }
  return decode(buffer.subarray(0, length), 'input');
}

export function print(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) written += patiently('write', descriptor === STDOUT ? 'standard output' : 'standard error', () => writeSync(descriptor, bytes, written));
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
