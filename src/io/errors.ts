// Failed system calls, as messages.
import { fail, type KrmReplaceError } from '../report/report.js';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** Node's messages end with the call and the path, and begin with a code. */
export function diskFailure(error: unknown, action: string, file: string): KrmReplaceError {
  if (errorCode(error) === undefined) throw error;
  const { message } = error as Error;
  return fail(`cannot ${action} ${file}: ${/^\w+: ([^,]+)/.exec(message)?.[1] ?? message}`, { file });
}

export function onDisk<T>(action: string, file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw diskFailure(error, action, file);
  }
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Waits while a pipe that was left non-blocking is empty or full. */
export function retryOnEagain(action: string, name: string, transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw diskFailure(error, action, name);
      sleep(2);
    }
  }
}
