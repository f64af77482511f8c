// The benchmark's tables, as Markdown on standard output. Goals are only for those who tune, and go to standard error.
import { RUNTIMES, type Figures, type Runtime, type Timing } from './timing.js';

/** One for both runtimes, or one for each. */
export type Goal = number | Figures;

type Show = (figure: number) => string;

const missed: string[] = [];

export function heading(title: string): void {
  console.log(`\n## ${title}\n`);
  console.log('| Input and job | Executable | Node | Against | Executable | Node |\n|---|--:|--:|--:|--:|--:|');
}

export function printMissedGoals(): void {
  console.error(missed.length > 0 ? `\nMissed goals:\n${missed.join('\n')}` : '\nNo goal was missed.');
}

const showSeconds: Show = (seconds) =>
  seconds < 1 ? `${Number((seconds * 1000).toPrecision(3))} ms` : `${seconds.toPrecision(3)} s`;
const showMegabytes: Show = (megabytes) => `${megabytes.toFixed(0)} MB`;

function cells(figures: Figures, show: Show): string[] {
  return RUNTIMES.map((runtime) => figures[runtime]).map((figure) =>
    figure === undefined ? '' : Number.isNaN(figure) ? 'failed' : show(figure),
  );
}

function holdTo(goal: Goal | undefined, bound: 'at least' | 'at most', what: string, figures: Figures): void {
  for (const runtime of RUNTIMES) {
    const [figure, limit] = [figures[runtime], typeof goal === 'object' ? goal[runtime] : goal];
    if (figure === undefined || limit === undefined || (bound === 'at least' ? figure >= limit : figure <= limit)) {
      continue;
    }
    missed.push(`${what}, ${runtime}: ${figure.toFixed(2)}, for a goal of ${bound} ${limit}`);
  }
}

function ratios(above: Figures, below: Figures): Figures {
  const shared = RUNTIMES.filter((runtime) => runtime in above && runtime in below);
  return Object.fromEntries(shared.map((runtime: Runtime) => [runtime, above[runtime]! / below[runtime]!]));
}

function compared(job: string, ours: Figures, name: string, theirs: Figures, show: Show, results: string[]): void {
  const others = cells(theirs, show).filter((_, index) => RUNTIMES[index]! in ours);
  const against = `${name} ${[...new Set(others)].filter(Boolean).join(', ')}`.trim();
  console.log(`| ${[job, ...cells(ours, show), against, ...results].join(' | ')} |`);
}

export function faster(job: string, ours: Timing, peer: string, theirs: Timing, atLeast?: Goal): void {
  const ratio = ratios(theirs.seconds, ours.seconds);
  compared(
    job,
    ours.seconds,
    peer,
    theirs.seconds,
    showSeconds,
    cells(ratio, (each) => `${each.toFixed(1)}x as fast`),
  );
  holdTo(atLeast, 'at least', `${job}, against ${peer}`, ratio);
}

export function within(job: string, ours: Timing, base: string, theirs: Timing, atMost?: Goal): void {
  const ratio = ratios(ours.seconds, theirs.seconds);
  compared(
    job,
    ours.seconds,
    base,
    theirs.seconds,
    showSeconds,
    cells(ratio, (each) => `${each.toFixed(2)}x the time`),
  );
  holdTo(atMost, 'at most', `${job}, against ${base}`, ratio);
}

export function memoryWithin(job: string, ours: Figures, base: string, theirs: Figures, atMost?: Goal): void {
  const ratio = ratios(ours, theirs);
  compared(
    job,
    ours,
    base,
    theirs,
    showMegabytes,
    cells(ratio, (each) => `${each.toFixed(1)}x the memory`),
  );
  holdTo(atMost, 'at most', `${job}, against ${base}`, ratio);
}

export function time(job: string, { seconds }: Timing, atMostSeconds?: Goal): void {
  compared(job, seconds, '', {}, showSeconds, ['', '']);
  holdTo(atMostSeconds, 'at most', job, seconds);
}

export function memory(job: string, megabytes: Figures, atMost?: Goal): void {
  compared(job, megabytes, '', {}, showMegabytes, ['', '']);
  holdTo(atMost, 'at most', job, megabytes);
}
