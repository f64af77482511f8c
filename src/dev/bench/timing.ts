// Times whole processes, in turn, and checks what they print.
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { spawnSync } from 'node:child_process';
import YAML from 'yaml';

export const WORK = mkdtempSync(join(tmpdir(), 'krm-replace-bench-'));
export const BIN = resolve('bin/krm-replace.cjs');

export interface Contender {
  readonly command: readonly [string, ...string[]];
  readonly input?: string;
  /** Runs before each round, untimed. */
  readonly prepare?: () => void;
  /** Whether standard output is right. */
  readonly check: (output: string) => boolean;
}

export interface Timing {
  readonly seconds: number;
  readonly output: string;
}

export function file(name: string, content: string | object): string {
  const path = join(WORK, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    typeof content === 'string' ? content : YAML.stringify(content, { aliasDuplicateObjects: false }),
  );
  return path;
}

export function occurs(text: string, times: number): (output: string) => boolean {
  return (output) => times > 0 && output.split(text).length - 1 === times;
}

/** A plain synchronous spawn between files, as anything more would count towards a run of 40 ms. */
function runOnce({ command: [program, ...args], input, prepare }: Contender): number {
  prepare?.();
  const stdio = [input ? openSync(input, 'r') : 'ignore', openSync(join(WORK, 'output'), 'w'), 'pipe'] as const;
  // Extra certificates take Node longer to load than a small run takes.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, BENCH_VALUE: 'from-env' };
  const start = performance.now();
  const { status, stderr, error } = spawnSync(program, args, { stdio: [...stdio], env, cwd: WORK, maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - start) / 1000;
  for (const descriptor of stdio) if (typeof descriptor === 'number') closeSync(descriptor);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${error?.message ?? stderr}`);
  return seconds;
}

export function median(times: readonly number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1]!;
}

/** The median of each contender. Rounds go on for `budget` seconds, but there are at least three. */
export function race<const T extends readonly Contender[]>(contenders: T, budget = 6): { [K in keyof T]: Timing } {
  const times = contenders.map((): number[] => []);
  const outputs: string[] = [];
  for (
    let round = 0, start = performance.now();
    round < 3 || (round < 41 && performance.now() - start < budget * 1000);
    round++
  ) {
    for (const [index, contender] of contenders.entries()) {
      times[index]!.push(runOnce(contender));
      if (round > 0) continue;
      outputs[index] = readFileSync(join(WORK, 'output'), 'utf8');
      if (!contender.check(outputs[index])) throw new Error(`${contender.command.join(' ')} gave the wrong output`);
    }
  }
  return times.map((each, index) => ({ seconds: median(each), output: outputs[index]! })) as { [K in keyof T]: Timing };
}

/** The peak resident size of a Node process, in MB. */
export function peakMegabytes(contender: Contender): number {
  const record = join(WORK, 'peak');
  const probe = file(
    'probe.cjs',
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(record)}, String(process.resourceUsage().maxRSS)));`,
  );
  const [program, ...args] = contender.command;
  runOnce({ ...contender, command: [program, '--require', probe, ...args] });
  return (Number(readFileSync(record, 'utf8')) * 1024) / 1e6;
}

export function row(
  job: string,
  ours: string,
  other: string,
  result: string,
  goal: string,
  met: boolean | undefined,
): void {
  console.log(`| ${job} | ${ours} | ${other} | ${result} | ${goal}${met === false ? ' (missed)' : ''} |`);
}

export function showSeconds({ seconds }: Timing): string {
  return `${seconds.toPrecision(seconds < 0.1 ? 2 : 3)} s`;
}

export function faster(job: string, ours: Timing, peer: string, theirs: Timing, atLeast?: number): void {
  const ratio = theirs.seconds / ours.seconds;
  row(
    job,
    showSeconds(ours),
    `${peer} ${showSeconds(theirs)}`,
    `${ratio.toFixed(1)}x as fast`,
    atLeast ? `${atLeast}x` : '',
    atLeast ? ratio >= atLeast : undefined,
  );
}

export function within(job: string, ours: Timing, base: string, theirs: Timing, atMost?: number): void {
  const ratio = ours.seconds / theirs.seconds;
  row(
    job,
    showSeconds(ours),
    `${base} ${showSeconds(theirs)}`,
    `${ratio.toFixed(2)}x the time`,
    atMost ? `at most ${atMost}x` : '',
    atMost ? ratio <= atMost : undefined,
  );
}
