import type { Plan } from '../pipeline/plan.js';
import type { Arguments } from './arguments.js';

/** What --strict, --values and --set make of each config of the run. */
export function planAdapter({ flags, valuesFiles, assignments }: Arguments): <P extends Plan>(plan: P) => P {
  const withValues =
    valuesFiles.length + assignments.length > 0
      ? (require('../config/values.js') as typeof import('../config/values.js')).overridingValues(
          valuesFiles,
          assignments,
        )
      : undefined;
  return (plan) => ({ ...(withValues?.(plan) ?? plan), strict: plan.strict || flags.has('strict') });
}
