// A line on a terminal that counts the builds, and is gone when they are done.
import type { Batch, Progress } from '../hosts/kustomize/repository/run-builds.js';
import { untilInterrupted } from '../hosts/kustomize/interrupts.js';
import type { Arguments } from './arguments.js';
import { isTerminal, print, STDERR } from './streams.js';

const CLEAR_LINE = '\r\x1b[K';

/** Runs builds until they are done or interrupted. `first` is shown until they are counted. */
export async function inBatch<T>(args: Arguments, first: string, work: (batch: Batch) => Promise<T>): Promise<T> {
  const isShown = process.env.TERM !== 'dumb' && isTerminal(STDERR);
  const show = (text: string): void => print(STDERR, isShown ? CLEAR_LINE + text : '');
  let [done, total] = [0, 0];
  const showCount = (): void => show(`built ${done} of ${total}`);
  const progress: Progress = {
    start(count) {
      total = count;
      showCount();
    },
    step() {
      done++;
      showCount();
    },
  };
  const explaining = args.explainOnly ?? args.flags.has('explain');
  show(first);
  try {
    return await untilInterrupted((stop) => work({ explaining, stop, progress }));
  } finally {
    show('');
  }
}
