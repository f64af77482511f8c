// What many builds share: a temporary folder, the signals that stop them, and a line on a terminal that counts them.
import type { Batch, Progress } from '../hosts/kustomize/repository/run-builds.js';
import { untilInterrupted } from '../hosts/kustomize/interrupts.js';
import { inTempFolder } from '../hosts/kustomize/temp-folder.js';
import type { Arguments } from './arguments.js';
import { tuneCompilerFor } from './compiler.js';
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
  // kustomize then collects its garbage less often, and takes a tenth less time.
  process.env.GOGC ??= '400';
  // The work is kustomize's, and it needs every core.
  tuneCompilerFor(0);
  show(first);
  try {
    return await untilInterrupted((stop) =>
      inTempFolder((tempFolder) => work({ explaining, stop, tempFolder, progress }), stop),
    );
  } finally {
    show('');
  }
}
