import { execa } from 'execa';

export interface Tally {
  readonly passed: number;
  readonly failed: number;
  readonly output: string;
}

/** uvu exits 0 when a test's promise never settles, so a file passes only if its summary says that every test did. */
export async function runTestFile(file: string, timeout: number): Promise<Tally> {
  const { all, failed, timedOut } = await execa(process.execPath, ['--enable-source-maps', file], {
    all: true,
    reject: false,
    timeout,
    env: { NO_COLOR: '1' },
  });
  const figure = (name: string): number => Number(new RegExp(`^ +${name}: +(\\d+)$`, 'm').exec(all)?.[1] ?? 0);
  const passed = figure('Passed');
  const unfinished = figure('Total') === 0;
  return {
    passed,
    failed: Math.max(figure('Total') - passed + figure('Skipped'), failed || unfinished ? 1 : 0),
    output: all + (timedOut || unfinished ? '\nThe tests in this file did not finish.' : ''),
  };
}
