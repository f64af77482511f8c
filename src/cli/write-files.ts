import { accessSync, closeSync, constants, existsSync, fchmodSync, fchownSync, lstatSync, mkdirSync, openSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onDisk } from '../config/disk.js';
import { fail } from '../resource/report.js';
import type { FileChange } from './changes.js';

/** Every new text is on disk beside its file before any file is replaced, and each is replaced in one step. */
export function writeFiles(changes: readonly FileChange[]): void {
  // With a listener, these wait for the writing to end.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
  const staged = changes.map((change, index) => {
    const target = onDisk('write', change.file, () => checkedTarget(change));
    return { change, target, temporary: join(dirname(target), `.krm-replace-${process.pid}-${index}.tmp`) };
  });
  const folders = new Set<string>();
  const made: string[] = [];
  try {
    for (const { change, target, temporary } of staged) {
      onDisk('write', change.file, () => {
        if (change.action === 'create' && !folders.has(dirname(target))) made.push(mkdirSync(dirname(target), { recursive: true }) ?? '');
        folders.add(dirname(target));
        stage(temporary, change);
      });
    }
  } catch (error) {
    for (const path of [...staged.map(({ temporary }) => temporary), ...made.filter(Boolean)]) if (existsSync(path)) rmSync(path, { recursive: true });
    throw error;
  }
  for (const { change, target, temporary } of staged) {
    onDisk('write', change.file, () => (change.action === 'delete' ? rmSync(change.file) : renameSync(temporary, target)));
  }
}

/** The file behind any link. */
function checkedTarget({ action, file, like }: FileChange): string {
  if (action === 'create') return file;
  // Root may write anything, but a read-only file says that it is not to be.
  if ((like.stats.mode & 0o222) === 0 || !like.stats.isFile()) throw fail(`cannot write ${file}: it is ${like.stats.isFile() ? 'read-only' : 'not a regular file'}`, { file });
  accessSync(action === 'delete' ? dirname(file) : file, constants.W_OK);
  return lstatSync(file).isSymbolicLink() ? realpathSync.native(file) : file;
}

function stage(temporary: string, { action, text, like }: FileChange): void {
  if (action === 'delete') return;
  const { mode, uid, gid } = like.stats;
  const descriptor = openSync(temporary, 'wx', 0o600);
  try {
    writeFileSync(descriptor, text);
    if (uid !== process.geteuid?.() || gid !== process.getegid?.()) keepOwner(descriptor, uid, gid);
    fchmodSync(descriptor, action === 'create' ? (mode & 0o666) | 0o200 : mode);
  } finally {
    closeSync(descriptor);
  }
}

function keepOwner(descriptor: number, uid: number, gid: number): void {
  try {
    fchownSync(descriptor, process.geteuid?.() === 0 ? uid : -1, gid);
  } catch (error) {
    // Users can give a file only to a group that they are in.
    if ((error as NodeJS.ErrnoException).code !== 'EPERM') throw error;
  }
}
