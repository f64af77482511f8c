// --write: all files or none, as far as a file system allows, and never over someone else's change.
import { accessSync, constants, lstatSync, realpathSync, rename, unlink } from 'node:fs';
import { dirname } from 'node:path';
import { diskFailure, onDisk } from '../io/errors.js';
import { hasChanged } from '../io/read.js';
import { Staging, type NewText } from '../io/staging.js';
import { fail, KrmReplaceError } from '../report/report.js';
import type { FileChange } from './changes.js';

const MOST_THREADS = 16;
const USER = process.geteuid?.();

interface Write extends NewText {
  readonly change: FileChange;
  /** The file behind any link. */
  readonly target: string;
}

/** Every new text is on disk beside its file before any file is replaced, and each is replaced in one step. */
export async function writeFiles(changes: readonly FileChange[]): Promise<void> {
  // With a listener, these wait for the writing to end.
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
  const failures = await commitAll(writes, staging);
  staging.discard([...writes.keys()].filter((index) => failures.has(index) || changes[index]!.action === 'delete'));
  if (failures.size === 0) return;
  const done = changes.filter((_, index) => !failures.has(index));
  throw new KrmReplaceError([...failures.values(), fail(describeProgress(done))].flatMap(({ results }) => results));
}

function planWrite(change: FileChange): Write {
  const { action, file, text, like } = change;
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
    action === 'create' ? lstatSync(file, { throwIfNoEntry: false }) : hasChanged(target, like),
  );
  if (changed) throw fail(`cannot write ${file}: it has changed since this run read its input; run again`, { file });
}

/** Gives the failures, by index. Replacing a file waits for the disk, so several go at once. */
function commitAll(writes: readonly Write[], staging: Staging): Promise<Map<number, KrmReplaceError>> {
  const failures = new Map<number, KrmReplaceError>();
  const threads = Math.min(writes.length, MOST_THREADS);
  // Nothing has started Node's thread pool yet.
  process.env.UV_THREADPOOL_SIZE ??= String(threads);
  const commit = (write: Write, index: number): Promise<void> =>
    new Promise((resolve, reject) => {
      // Again, as the files before it took time.
      checkUnchanged(write);
      const done = (error: Error | null): void => (error ? reject(error) : resolve());
      if (write.change.action === 'delete') unlink(write.target, done);
      else rename(staging.pathOf(index), write.target, done);
    });
  const queue = writes.entries();
  const work = async (): Promise<void> => {
    for (const [index, write] of queue) {
      try {
        await commit(write, index);
      } catch (error) {
        failures.set(index, error instanceof KrmReplaceError ? error : diskFailure(error, 'replace', write.file));
      }
    }
  };
  return Promise.all(Array.from({ length: threads }, work)).then(() => failures);
}

function describeProgress(done: readonly FileChange[]): string {
  if (done.length === 0) return 'no file was written';
  const lines = done.map(({ action, file }) => `\n  ${action === 'change' ? 'replaced' : `${action}d`} ${file}`);
  return `the write stopped halfway; once that is mended, run again on all the files. Already done:${lines.join('')}`;
}
