// Holds back the signals that end a process, so that work can clean up first.
import { setMaxListeners } from 'node:events';
import { KrmReplaceError, makeResult } from '../../report/report.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export class Interrupted extends KrmReplaceError {
  constructor(readonly signal: NodeJS.Signals) {
    super([makeResult('error', `interrupted by ${signal} before the build was done`)]);
  }
}

/** Throws Interrupted if a signal came, whatever the work gave. */
export async function untilInterrupted<T>(work: (stop: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  // Any number of builds may listen at once.
  setMaxListeners(0, stop.signal);
  const interrupt = (signal: NodeJS.Signals): void => stop.abort(new Interrupted(signal));
  for (const signal of SIGNALS) process.on(signal, interrupt);
  const finish = async (): Promise<void> => {
    // A signal that came while we were busy is delivered by the next full turn of the event loop.
    for (const _ of [1, 2]) await new Promise(setImmediate);
    for (const signal of SIGNALS) process.off(signal, interrupt);
    stop.signal.throwIfAborted();
  };
  try {
    return await work(stop.signal);
  } finally {
    await finish();
  }
}
