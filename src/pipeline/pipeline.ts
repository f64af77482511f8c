import { checkWrites } from './checks/writes.js';
import type { Report } from '../report/report.js';
import { plural } from '../report/wording.js';
import { warnOfRepeatedKeys } from '../report/repeated-keys.js';
import type { Resource } from '../resource/resource.js';
import type { Host } from './host.js';
import { Authorship } from './in-place/authorship.js';
import { runPass } from './pass.js';
import type { Plan } from './plan.js';

export interface Outcome {
  /** With their records of writes, if the host keeps the history. */
  readonly resources: readonly Resource[];
  /** The same with records, for a run that logged its edits. Throws if some write cannot be recorded. */
  recorded(): readonly Resource[];
}

/** Throws a KrmReplaceError for the first failure; steps that find several add them to the report. */
export function runPipeline(
  input: readonly Resource[],
  plan: Plan,
  host: Host,
  report: Report,
  logs: boolean,
): Outcome {
  const earlierWarnings = report.count('warning');
  const setting = { plan, host, logs, authorship: new Authorship(plan, host) };
  const pass = runPass(input, setting, report);
  report.secrets.addResources(pass.output);
  checkWrites(pass.output, pass.context);
  warnOfRepeatedKeys(pass.output, report);
  const recorded = (): readonly Resource[] =>
    (require('./in-place/settle.js') as typeof import('./in-place/settle.js')).settle(input, pass, setting, report);
  const resources = host.history === 'keep' && report.count('error') === 0 ? recorded() : pass.output;
  const warnings = report.count('warning') - earlierWarnings;
  if (plan.strict && warnings > 0) report.add('error', `${plural(warnings, 'warning')} in strict mode`);
  return { resources, recorded };
}
