// A temporary folder and the programs that run with it. Neither outlives the work, even if it is interrupted.
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { diskFailure, errorCode, onDisk } from '../../io/errors.js';
import { checkSize, decode } from '../../io/read.js';
import { fail, KrmReplaceError, makeResult } from '../../report/report.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export class Interrupted extends KrmReplaceError {
  constructor(readonly signal: NodeJS.Signals) {
    super([makeResult('error', `interrupted by ${signal} before the build was done`)]);
  }
}

export interface Finished {
  readonly stdout: string;
  readonly stderr: string;
  /** How it ended, unless that was well. */
  readonly failure: string | undefined;
}

export class Workspace {
  private folders = 0;
  private readonly temporaryFiles: string;

  constructor(
    readonly root: string,
    private readonly stop: AbortSignal,
  ) {
    this.temporaryFiles = this.newFolder();
  }

  /** All lie directly in the root, so a relative path means the same from each. */
  newFolder(): string {
    const folder = join(this.root, String(this.folders++));
    onDisk('create', folder, () => mkdirSync(folder));
    return folder;
  }

  /** Where a relative path leads from such a folder. */
  resolve(path: string): string {
    return join(this.temporaryFiles, path);
  }

  /** Undefined if there is no such program. This is not execa, which takes longer to load than the rest of our work. */
  run(program: string, args: readonly string[], variables: NodeJS.ProcessEnv = {}): Promise<Finished | undefined> {
    this.stop.throwIfAborted();
    // A program that is killed leaves its own temporary files, such as kustomize's clones.
    const env = { ...process.env, ...variables, TMPDIR: this.temporaryFiles };
    const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    const kill = (): void => {
      child.kill('SIGKILL');
      // Its own children may hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
    };
    this.stop.addEventListener('abort', kill);
    return new Promise<string | undefined>((resolve, reject) => {
      child.on('error', reject);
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

export async function inWorkspace<T>(work: (workspace: Workspace) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => stop.abort(new Interrupted(signal));
  for (const signal of SIGNALS) process.on(signal, interrupt);
  let root: string | undefined;
  const cleanUp = async (): Promise<void> => {
    // A signal that came while we were busy is delivered by the next full turn of the event loop.
    for (const _ of [1, 2]) await new Promise(setImmediate);
    stop.abort();
    if (root !== undefined) rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (stop.signal.reason instanceof Interrupted) throw stop.signal.reason;
  };
  try {
    root = onDisk('create a folder in', tmpdir(), () => mkdtempSync(join(realpathSync(tmpdir()), 'krm-replace-')));
    return await work(new Workspace(root, stop.signal));
  } finally {
    await cleanUp();
  }
}

export function failureOf({ failure, stderr }: Finished, what: string): KrmReplaceError {
  return fail(`${what} (${failure})${stderr && `:\n${stderr.trimEnd()}`}`);
}
