// Files and standard input, as bytes or as text.
/// <reference lib="es2024.arraybuffer" />
import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync, statSync, type Stats } from 'node:fs';
import { fail } from '../report/report.js';
import { LIMITS } from '../yaml/limits.js';
import { onDisk, retryOnEagain } from './errors.js';

export const STDIN = 0;
const PIPE_STEP = 2 ** 20;

/** A file as it was at one time. */
export interface Snapshot {
  readonly bytes: Buffer;
  /** Taken before the bytes, so that a write between the two shows as a change. */
  readonly stats: Stats;
  readonly readAtMs: number;
}

/** Enough to tell later whether the file has changed. */
export interface FileAsRead extends Omit<Snapshot, 'bytes'> {
  readonly text: string;
}

export function checkSize(bytes: number, name: string): void {
  if (bytes > LIMITS.inputBytes) throw fail(`${name} is larger than the limit of ${LIMITS.inputBytes / 2 ** 20} MiB`);
}

/** Bytes that mean nothing in the encoding become U+FFFD. */
export function decodeLeniently(bytes: Buffer): string {
  type Encoding = typeof import('@exodus/bytes/encoding-lite.js');
  return (require('@exodus/bytes/encoding-lite.js') as Encoding).legacyHookDecode(bytes);
}

/** UTF-8, whose byte-order mark stays in the text, or UTF-16 with a byte-order mark. */
export function decode(bytes: Buffer, name: string): string {
  // The decoder takes as long to load as a small run takes.
  if (isUtf8(bytes)) return bytes.toString();
  const text = decodeLeniently(bytes);
  const flaw = text.indexOf('\ufffd');
  if (flaw < 0) return text;
  throw fail('not UTF-8 text, nor UTF-16 with a byte-order mark; save it as UTF-8', {
    at: () => `${name}:${text.slice(0, flaw).split('\n').length}`,
  });
}

export function statOf(path: string): Stats {
  return onDisk('read', path, () => statSync(path));
}

/** Reads to the end, but not past the limit: a pipe does not say its size. */
function readOpen(descriptor: number, name: string): Snapshot {
  const readAtMs = Date.now();
  const stats = onDisk('read', name, () => fstatSync(descriptor));
  const readInto = (buffer: Uint8Array): number =>
    retryOnEagain('read', name, () => readSync(descriptor, buffer, 0, buffer.length, null));
  checkSize(stats.size, name);
  const first = Buffer.allocUnsafe(stats.size + 1);
  let length = readInto(first);
  // A file that has given just its size is at its end.
  if (length === 0 || (stats.isFile() && length === stats.size)) {
    return { bytes: first.subarray(0, length), stats, readAtMs };
  }
  // This grows where it lies, so nothing is copied again.
  const memory = new ArrayBuffer(length, { maxByteLength: LIMITS.inputBytes + PIPE_STEP });
  first.copy(new Uint8Array(memory));
  for (let read = length; read > 0; length += read) {
    checkSize(length, name);
    if (length === memory.byteLength) memory.resize(length + PIPE_STEP);
    read = readInto(new Uint8Array(memory, length, memory.byteLength - length));
  }
  return { bytes: Buffer.from(memory, 0, length), stats, readAtMs };
}

export function readSnapshot(file: string): Snapshot {
  const descriptor = onDisk('read', file, () => openSync(file, 'r'));
  try {
    return readOpen(descriptor, file);
  } finally {
    closeSync(descriptor);
  }
}

export function readBytes(file: string): Buffer {
  return readSnapshot(file).bytes;
}

export function readText(file: string): string {
  return decode(readBytes(file), file);
}

/** A second write within one tick of the file system's clock leaves the times as they were. */
function timesCanHideWrite({ stats, readAtMs }: FileAsRead): boolean {
  const tickMs = stats.mtimeMs % 1000 === 0 ? 2000 : 20;
  return readAtMs - stats.ctimeMs <= tickMs;
}

export function hasChanged(file: string, asRead: FileAsRead): boolean {
  const [before, now] = [asRead.stats, statSync(file, { throwIfNoEntry: false })];
  if (now?.ino !== before.ino || now.mode !== before.mode || now.size !== before.size) return true;
  if (now.mtimeMs !== before.mtimeMs) return true;
  // The change time also moves when another hard link to the file is replaced.
  return (now.ctimeMs !== before.ctimeMs || timesCanHideWrite(asRead)) && readText(file) !== asRead.text;
}

export function readStandardInput(): string {
  return decode(readOpen(STDIN, 'standard input').bytes, 'input');
}
