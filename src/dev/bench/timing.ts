// Times whole processes between two pipes, in turn, and checks what they print.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { WORK } from './workspace.js';

export const RUNTIMES = ['executable', 'node'] as const;
export type Runtime = (typeof RUNTIMES)[number];

/** A figure that does not apply is absent, and that of a run that failed is NaN. Another program's is in both. */
export type Figures = Partial<Record<Runtime, number>>;

export const PROGRAMS = { executable: resolve('release/krm-replace'), node: resolve('bin/krm-replace.cjs') };

type Command = readonly string[];

export interface Contender {
  /** One command, or one for each runtime that can do the job. */
  readonly command: Command | Partial<Record<Runtime, Command>>;
  readonly input?: string;
  /** Runs before each round, untimed. */
  readonly prepare?: () => void;
  /** Whether standard output is right. */
  readonly check: (output: string) => boolean;
}

export interface Timing {
  readonly seconds: Figures;
  /** The peak resident size. */
  readonly megabytes: Figures;
  readonly output: string;
}

export function krmReplace(...args: string[]): Record<Runtime, Command> {
  return { executable: [PROGRAMS.executable, ...args], node: [process.execPath, PROGRAMS.node, ...args] };
}

export function occurs(text: string, times: number): (output: string) => boolean {
  return (output) => times > 0 && output.split(text).length - 1 === times;
}

/** The shell keeps the time, as starting anything from this large process takes longer than a small run. */
const TIMED_PIPE = `set -o pipefail; input=$1; shift; start=$EPOCHREALTIME
cat "$input" | "$@" | cat > output && echo $start $EPOCHREALTIME`;

function runOnce(command: Command, { input = '/dev/null', prepare }: Contender): number {
  prepare?.();
  // Extra certificates take Node longer to load than a small run takes.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, LC_NUMERIC: 'C', BENCH_VALUE: 'from-env' };
  const { status, stdout, stderr } = spawnSync('timeout', ['90', 'bash', '-c', TIMED_PIPE, 'bash', input, ...command], {
    env,
    cwd: WORK,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`exit ${status}: ${stderr?.slice(0, 500)}`);
  const [start, end] = stdout.split(' ').map(Number);
  return end! - start!;
}

export function reportFailure(what: string, error: unknown): void {
  console.error(`failed: ${what}: ${(error as Error).message}`);
  process.exitCode = 1;
}

export function median(times: readonly number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1]!;
}

/** One command of a contender, and what it has measured. */
interface Entry {
  readonly command: Command;
  readonly runtimes: readonly Runtime[];
  samples: number[];
  megabytes?: number;
}

function entriesOf({ command }: Contender): Entry[] {
  if (Array.isArray(command)) return [{ command, runtimes: RUNTIMES, samples: [] }];
  return Object.entries(command).map(([runtime, each]) => ({
    command: each,
    runtimes: [runtime as Runtime],
    samples: [],
  }));
}

/** After a failure, an entry is not run again. */
function sample(entry: Entry, measure: () => number): void {
  if (entry.samples.includes(NaN)) return;
  try {
    entry.samples.push(measure());
  } catch (error) {
    reportFailure(entry.command.join(' '), error);
    entry.samples = [NaN];
  }
}

function figuresOf(entries: readonly Entry[], figure: (entry: Entry) => number): Figures {
  return Object.fromEntries(entries.flatMap((entry) => entry.runtimes.map((each) => [each, figure(entry)])));
}

const MOST_ROUNDS = 21;

/**
 * The median of each contender. Rounds go on for `budget` seconds, but there are at least `fewestRounds`. The first also
 * checks the output, and takes the memory from GNU time.
 */
export function race<const T extends readonly Contender[]>(
  contenders: T,
  budget = 2,
  fewestRounds = 3,
): { [K in keyof T]: Timing } {
  const entries = contenders.map(entriesOf);
  const outputs: string[] = [];
  const checkOutput = (index: number): void => {
    const output = readFileSync(join(WORK, 'output'), 'utf8');
    if (!contenders[index]!.check(output)) throw new Error('the output is wrong');
    if ((outputs[index] ??= output) !== output) throw new Error("the output differs from the other runtime's");
  };
  const end = performance.now() + budget * 1000;
  for (let round = 0; round < fewestRounds || (round < MOST_ROUNDS && performance.now() < end); round++) {
    for (const [index, contender] of contenders.entries()) {
      for (const entry of entries[index]!) {
        sample(entry, () => {
          if (round > 0) return runOnce(entry.command, contender);
          const seconds = runOnce(['time', '--format=%M', '--output=peak', ...entry.command], contender);
          entry.megabytes = (Number(readFileSync(join(WORK, 'peak'), 'utf8')) * 1024) / 1e6;
          checkOutput(index);
          return seconds;
        });
      }
    }
  }
  const timings = entries.map((each, index): Timing => ({
    seconds: figuresOf(each, ({ samples }) => median(samples)),
    megabytes: figuresOf(each, ({ megabytes }) => megabytes ?? NaN),
    output: outputs[index] ?? '',
  }));
  return timings as { [K in keyof T]: Timing };
}
