import type { Step } from '../step.js';
import type { Replacement } from './replacement.js';
import { writeTarget } from './target.js';

export function replaceStep(replacements: readonly Replacement[]): Step {
  return (run) => {
    for (const { at, from, targets } of replacements) {
      run.report.explain?.(1, 'plain', at());
      const payload = run.read(from, { at, targets });
      if (payload) for (const target of targets) writeTarget(target, () => payload, run);
    }
  };
}
