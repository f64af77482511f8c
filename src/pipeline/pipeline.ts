import type { Report } from '../report/report.js';
import { plural } from '../report/wording.js';
import { HISTORY } from '../resource/bookkeeping.js';
import type { Resource } from '../resource/resource.js';
import { runPass, type Job } from './pass.js';

export interface RunResult {
  /** With their new histories, if the host keeps those. */
  readonly resources: readonly Resource[];
  /** The same with their new histories, whatever the host. Throws if the run cannot have one. */
  recorded(): readonly Resource[];
}

function withHistory(): typeof import('./with-history/run.js') {
  return require('./with-history/run.js') as typeof import('./with-history/run.js');
}

function run(input: readonly Resource[], job: Job, report: Report): RunResult {
  const { history, undoes } = job.host;
  const hasHistory = input.some(({ bookkeeping }) => HISTORY in bookkeeping);
  if (undoes && (hasHistory || history === 'keep')) return withHistory().runWithHistory(input, job, report);
  if (hasHistory) withHistory().learnSecrets(input, report);
  const pass = runPass(input, job, report);
  return { resources: pass.output, recorded: () => withHistory().runWithHistory(input, job, report, pass).recorded() };
}

/** Throws a KrmReplaceError for the first failure; steps that find several add them to the report. */
export function runPipeline(input: readonly Resource[], job: Job, report: Report): RunResult {
  const earlierWarnings = report.count('warning');
  const result = run(input, job, report);
  const warnings = report.count('warning') - earlierWarnings;
  if (job.plan.strict && warnings > 0) report.add('error', `${plural(warnings, 'warning')} in strict mode`);
  return result;
}
