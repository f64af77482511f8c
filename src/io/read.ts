// Files and standard input, as bytes or as text.
import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync, statSync, type Stats } from 'node:fs';
import { fail } from '../report/report.js';
import { LIMITS } from '../yaml/limits.js';
import { onDisk, retryOnEagain } from './errors.js';

export const STDIN = 0;
/** Memory that is never written to costs nothing, so this is generous. */
const PIPE_BYTES = 16 * 2 ** 20;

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
  const isFile = stats.isFile();
  checkSize(stats.size, name);
  let buffer = Buffer.allocUnsafe(isFile ? stats.size + 1 : PIPE_BYTES);
  let length = 0;
  // A file that has given just its size is at its end.
  for (let read = 1; read > 0 && !(isFile && length > 0 && length === stats.size); length += read) {
    checkSize(length, name);
    if (length === buffer.length) buffer = Buffer.concat([buffer], length * 2);
    read = retryOnEagain('read', name, () => readSync(descriptor, buffer, length, buffer.length - length, null));
  }
  return { bytes: buffer.subarray(0, length), stats, readAtMs };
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
