// A temporary folder and the programs that run with it. Neither outlives the work, even if it is interrupted.
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { diskFailure, errorCode, onDisk } from '../../io/errors.js';
import { checkSize, decode } from '../../io/read.js';
import { fail, type KrmReplaceError } from '../../report/report.js';
import { untilInterrupted } from './interrupts.js';

export interface Finished {
  readonly stdout: string;
  readonly stderr: string;
  /** How it ended, unless that was well. */
  readonly failure: string | undefined;
}

export class TempFolder {
  private folders = 0;
  private readonly temporaryFiles: string;

  constructor(
    readonly root: string,
    private readonly stop: AbortSignal,
  ) {
    this.temporaryFiles = this.newFolder();
  }

  /** All such folders lie directly in the root, so a relative path means the same from each. */
  newFolder(): string {
    const folder = join(this.root, String(this.folders++));
    onDisk('create', folder, () => mkdirSync(folder));
    return folder;
  }

  /** Where a relative path leads from such a folder. */
  resolve(path: string): string {
    return join(this.temporaryFiles, path);
  }

  /**
   * Undefined if there is no such program. With `onCall`, the program inherits descriptor 3, where each line that it
   * writes is answered with one once `onCall` is done. This is not execa, which takes longer to load than our work.
   */
  run(
    program: string,
    args: readonly string[],
    variables: NodeJS.ProcessEnv = {},
    onCall?: () => void,
  ): Promise<Finished | undefined> {
    this.stop.throwIfAborted();
    // A program that is killed leaves its own temporary files, such as kustomize's clones.
    const env = { ...process.env, ...variables, TMPDIR: this.temporaryFiles };
    const child = spawn(program, args, {
      env,
      stdio: ['ignore', 'pipe', 'pipe', ...(onCall ? ['pipe' as const] : [])],
    });
    const line = child.stdio[3] as Duplex | undefined;
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    child.stdout?.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr?.on('data', (chunk: Buffer) => stderr.push(chunk));
    const kill = (): void => {
      child.kill('SIGKILL');
      // Its own children may hold the pipes open.
      child.stdout?.destroy();
      child.stderr?.destroy();
      line?.destroy();
    };
    this.stop.addEventListener('abort', kill);
    return new Promise<string | undefined>((resolve, reject) => {
      child.on('error', reject);
      // A caller that is gone needs no answer, and the program reports that failure itself.
      line?.on('error', () => undefined);
      line?.on('data', () => {
        try {
          onCall!();
          line.write('\n');
        } catch (error) {
          kill();
          reject(error);
        }
      });
      child.on('exit', () => line?.destroy());
      child.on('close', (code, signal) => resolve(code === 0 ? undefined : (signal ?? `exit code ${code}`)));
    })
      .finally(() => this.stop.removeEventListener('abort', kill))
      .then(
        (failure) => {
          this.stop.throwIfAborted();
          const bytes = Buffer.concat(stdout);
          checkSize(bytes.length, `the output of ${program}`);
          return { stdout: decode(bytes, program), stderr: Buffer.concat(stderr).toString(), failure };
        },
        (error: unknown) => {
          if (errorCode(error) === 'ENOENT') return undefined;
          throw diskFailure(error, 'run', program);
        },
      );
  }
}

/** With no `stop`, the signals that end a process stop the work. */
export async function inTempFolder<T>(work: (tempFolder: TempFolder) => Promise<T>, stop?: AbortSignal): Promise<T> {
  if (!stop) return untilInterrupted((interrupt) => inTempFolder(work, interrupt));
  stop.throwIfAborted();
  const root = onDisk('create a folder in', tmpdir(), () => mkdtempSync(join(realpathSync(tmpdir()), 'krm-replace-')));
  const own = new AbortController();
  const passOn = (): void => own.abort(stop.reason);
  stop.addEventListener('abort', passOn);
  try {
    return await work(new TempFolder(root, own.signal));
  } finally {
    stop.removeEventListener('abort', passOn);
    own.abort();
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function failureOf({ failure, stderr }: Finished, what: string): KrmReplaceError {
  return fail(`${what} (${failure})${stderr && `:\n${stderr.trimEnd()}`}`);
}
