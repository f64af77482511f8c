// Reading files and folders, for inputs and for what a config names.
import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { fail, type KrmReplaceError } from '../resource/messages/report.js';
import { LIMITS } from '../yaml/limits.js';

export const MANIFEST_FILE = /\.(?:ya?ml|json)$/i;
/** Memory that is never written to costs nothing, so this is generous. */
const PIPE_BYTES = 16 * 2 ** 20;

/** Node's messages end with the call and the path, and begin with a code. */
export function diskFailure(error: unknown, action: string, file: string): KrmReplaceError {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === undefined) throw error;
  return fail(`cannot ${action} ${file}: ${/^\w+: ([^,]+)/.exec(message)?.[1] ?? message}`, { file });
}

export function onDisk<T>(action: string, file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw diskFailure(error, action, file);
  }
}

export function checkSize(bytes: number, name: string): void {
  if (bytes > LIMITS.inputBytes) throw fail(`${name} is larger than the limit of ${LIMITS.inputBytes / 2 ** 20} MiB`);
}

export function decode(bytes: Buffer, name: string): string {
  const text = bytes.toString();
  if (isUtf8(bytes)) return text;
  const line = text.slice(0, text.indexOf('\ufffd')).split('\n').length;
  throw fail('not UTF-8 text; save it as UTF-8, not as UTF-16 or Latin-1', { at: () => `${name}:${line}` });
}

export function statOf(path: string): Stats {
  return onDisk('read', path, () => statSync(path));
}

/** Waits while a pipe that was left non-blocking is empty or full. */
export function retryOnEagain(action: string, name: string, transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw diskFailure(error, action, name);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** Reads to the end, but not past the limit: a pipe does not say its size. */
export function readOpen(descriptor: number, name: string, stats: Stats): Buffer {
  checkSize(stats.size, name);
  let buffer = Buffer.allocUnsafe(stats.isFile() ? stats.size + 1 : PIPE_BYTES);
  let length = 0;
  // A file that has given just its size is at its end.
  for (let read = 1; read > 0 && !(length > 0 && length === stats.size && stats.isFile()); length += read) {
    checkSize(length, name);
    if (length === buffer.length) buffer = Buffer.concat([buffer], length * 2);
    read = retryOnEagain('read', name, () => readSync(descriptor, buffer, length, buffer.length - length, null));
  }
  return buffer.subarray(0, length);
}

export function readBytes(file: string, stats = statOf(file)): Buffer {
  const descriptor = onDisk('read', file, () => openSync(file, 'r'));
  try {
    return readOpen(descriptor, file, stats);
  } finally {
    closeSync(descriptor);
  }
}

export function readText(file: string): string {
  return decode(readBytes(file), file);
}

/** The files below a folder whose names `wanted` takes, in name order, leaving out hidden folders and node_modules. */
export function filesBelow(folder: string, wanted: RegExp, entered = new Set<string>()): string[] {
  const real = onDisk('read', folder, () => realpathSync.native(folder));
  if (entered.has(real)) return [];
  entered.add(real);
  const entries = onDisk('read', folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
      if (target?.isDirectory()) {
        return entry.name.startsWith('.') || entry.name === 'node_modules' ? [] : filesBelow(path, wanted, entered);
      }
      return wanted.test(entry.name) && target?.isFile() !== false ? [path] : [];
    });
}
