import type { Plan } from '../pipeline/plan.js';
import type { Report } from '../report/report.js';
import type { Arguments } from './arguments.js';

function values(): typeof import('../config/values.js') {
  return require('../config/values.js') as typeof import('../config/values.js');
}

/** What --strict, --edits, --values and --set make of each config of the run. */
export function planAdapter({ flags, edits, valuesFiles, assignments }: Arguments): <P extends Plan>(plan: P) => P {
  const withValues =
    valuesFiles.length + assignments.length > 0 ? values().overridingValues(valuesFiles, assignments) : undefined;
  return (plan) => ({
    ...(withValues?.(plan) ?? plan),
    strict: plan.strict || flags.has('strict'),
    edits: edits ?? plan.edits,
  });
}

/** For when every config of the run has run. After a failure, what is unread says nothing. */
export function checkAssignmentsRead({ flags, assignments }: Arguments, report: Report, strict = false): void {
  if (assignments.length === 0 || report.count('error') > 0) return;
  values().warnOfUnreadAssignments(assignments, report, strict || flags.has('strict'));
}
