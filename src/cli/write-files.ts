import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  mkdirSync,
  openSync,
  realpathSync,
  rename,
  rmSync,
  unlink,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { diskFailure, onDisk } from '../io/disk.js';
import { fail } from '../resource/messages/report.js';
import type { FileChange } from './changes.js';

const MOST_THREADS = 16;

interface Staged {
  readonly change: FileChange;
  readonly target: string;
  readonly temporary: string;
}

/** Every new text is on disk beside its file before any file is replaced, and each is replaced in one step. */
export async function writeFiles(changes: readonly FileChange[]): Promise<void> {
  // With a listener, these wait for the writing to end.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
  const staged = changes.map((change, index): Staged => {
    const target = onDisk('write', change.file, () => checkedTarget(change));
    return { change, target, temporary: join(dirname(target), `.krm-replace-${process.pid}-${index}.tmp`) };
  });
  const made: string[] = [];
  try {
    for (const folder of new Set(
      staged.filter(({ change }) => change.action === 'create').map(({ target }) => dirname(target)),
    )) {
      made.push(onDisk('create', folder, () => mkdirSync(folder, { recursive: true })) ?? '');
    }
    for (const { change, temporary } of staged) onDisk('write', change.file, () => stage(temporary, change));
  } catch (error) {
    discard([...staged.map(({ temporary }) => temporary), ...made]);
    throw error;
  }
  // Replacing a file waits for the disk, so many go at once. Nothing has started Node's thread pool yet.
  process.env.UV_THREADPOOL_SIZE ??= String(Math.min(staged.length, MOST_THREADS));
  const failures = await Promise.all(staged.map(commit));
  const failed = staged.filter((_, index) => failures[index]);
  discard(failed.map(({ temporary }) => temporary));
  if (failed[0]) throw diskFailure(failures.find(Boolean), 'replace', failed[0].change.file);
}

function commit({ change, target, temporary }: Staged): Promise<Error | null> {
  return new Promise((done) =>
    change.action === 'delete' ? unlink(change.file, done) : rename(temporary, target, done),
  );
}

function discard(paths: readonly string[]): void {
  for (const path of paths.filter(existsSync)) rmSync(path, { recursive: true });
}

/** The file behind any link. */
function checkedTarget({ action, file, like }: FileChange): string {
  if (action === 'create') return file;
  // Root may write anything, but a read-only file says that it is not to be.
  if ((like.stats.mode & 0o222) === 0 || !like.stats.isFile()) {
    throw fail(`cannot write ${file}: it is ${like.stats.isFile() ? 'read-only' : 'not a regular file'}`, { file });
  }
  accessSync(action === 'delete' ? dirname(file) : file, constants.W_OK);
  return like.isLink ? realpathSync.native(file) : file;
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
