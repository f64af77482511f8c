// --write and --out: all files or none, as far as a file system allows, and never over someone else's change.
import { accessSync, constants, lstatSync, realpathSync, rename, unlink } from 'node:fs';
import { dirname } from 'node:path';
import { diskFailure, onDisk } from '../io/errors.js';
import { hasChanged, type FileAsRead } from '../io/read.js';
import { Staging, type NewText } from '../io/staging.js';
import { fail, KrmReplaceError } from '../report/report.js';

const MOST_THREADS = 16;
const USER = process.geteuid?.();

export interface FileWrite {
  readonly action: 'change' | 'create' | 'delete';
  readonly file: string;
  readonly text: string;
  /** The file as it was read, or the one whose mode and owner a new file gets in place of the usual ones. */
  readonly like: (FileAsRead & { readonly isLink: boolean }) | undefined;
  /** It is written only once all the others are. */
  readonly isLast?: boolean;
}

interface Write extends NewText {
  readonly change: FileWrite;
  /** The file behind any link. */
  readonly target: string;
}

interface Progress {
  /** The indexes of the writes that have been made. */
  readonly done: Set<number>;
  readonly failures: KrmReplaceError[];
}

/** Every new text is on disk beside its file before any file is replaced, and each is replaced in one step. */
export async function writeFiles(changes: readonly FileWrite[]): Promise<void> {
  // A listener keeps these signals from ending the process with only some files written.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
  const writes = changes.map((change) => onDisk('write', change.file, () => planWrite(change)));
  const staging = new Staging(writes);
  try {
    staging.stageAll();
    writes.forEach(checkUnchanged);
  } catch (error) {
    staging.discard(writes.keys());
    throw error;
  }
  const { done, failures }: Progress = { done: new Set(), failures: [] };
  for (const isLast of [false, true]) {
    const due = [...writes.entries()].filter(([, { change }]) => Boolean(change.isLast) === isLast);
    if (due.length > 0 && failures.length === 0) await commitAll(due, staging, { done, failures });
  }
  staging.discard([...writes.keys()].filter((index) => !done.has(index) || changes[index]!.action === 'delete'));
  if (failures.length === 0) return;
  const progress = fail(describeProgress(changes.filter((_, index) => done.has(index))));
  throw new KrmReplaceError([...failures, progress].flatMap(({ results }) => results));
}

function planWrite(change: FileWrite): Write {
  const { action, file, text, like } = change;
  if (!like) return { change, target: file, file, folder: dirname(file), text, mode: 0o666 & ~process.umask() };
  const { stats } = like;
  if (action !== 'create') {
    // Root may write anything, but a read-only file says that it is not to be.
    if ((stats.mode & 0o222) === 0 || !stats.isFile()) {
      throw fail(`cannot write ${file}: it is ${stats.isFile() ? 'read-only' : 'not a regular file'}`, { file });
    }
    if (stats.uid !== USER || (stats.mode & 0o200) === 0) accessSync(file, constants.W_OK);
  }
  const target = action === 'change' && like.isLink ? realpathSync.native(file) : file;
  const mode = action === 'create' ? (stats.mode & 0o666) | 0o200 : stats.mode & 0o7777;
  return { change, target, file, folder: dirname(target), text, mode, owner: stats };
}

function checkUnchanged({ change: { action, file, like }, target }: Write): void {
  const changed = onDisk('write', file, () =>
    action === 'create' ? lstatSync(file, { throwIfNoEntry: false }) : hasChanged(target, like!),
  );
  if (changed) throw fail(`cannot write ${file}: it has changed since this run read its input; run again`, { file });
}

/** Replacing a file waits for the disk, so several go at once. */
async function commitAll(writes: readonly [number, Write][], staging: Staging, progress: Progress): Promise<void> {
  const threads = Math.min(writes.length, MOST_THREADS);
  // This takes effect only because nothing has started Node's thread pool yet.
  process.env.UV_THREADPOOL_SIZE ??= String(threads);
  const commit = (write: Write, index: number): Promise<void> =>
    new Promise((resolve, reject) => {
      // Checked again, as someone may have changed it while the files before it were written.
      checkUnchanged(write);
      const done = (error: Error | null): void => (error ? reject(error) : resolve());
      if (write.change.action === 'delete') unlink(write.target, done);
      else rename(staging.pathOf(index), write.target, done);
    });
  const queue = writes.values();
  const work = async (): Promise<void> => {
    for (const [index, write] of queue) {
      try {
        await commit(write, index);
        progress.done.add(index);
      } catch (error) {
        progress.failures.push(error instanceof KrmReplaceError ? error : diskFailure(error, 'replace', write.file));
      }
    }
  };
  await Promise.all(Array.from({ length: threads }, work));
}

function describeProgress(done: readonly FileWrite[]): string {
  if (done.length === 0) return 'no file was written';
  const lines = done.map(({ action, file }) => `\n  ${action === 'change' ? 'replaced' : `${action}d`} ${file}`);
  return `the write stopped halfway; once that is mended, run again on all the files. Already done:${lines.join('')}`;
}
